"""The pure ReAct pattern's one loop, which has every tool."""

from ..state.run import RunState
from ..tools.agent import EDITING, Done, tool
from ..tools.briefing.house_rules import house_rules
from .common import told, tree_of
from .edit import counting_repair, trouble
from .loop import Brief, Role
from .plan import planning_brief
from .prompts import prompt
from .pull_request_tool import create_pr


@tool
def finish(question: str) -> Done:
    """Stop and ask the ticket's author what neither ticket nor repository settles."""
    return Done({"doubts": [question], "message": question})


def start(state: RunState) -> Brief:
    if not state.steps:
        return Brief(planning_brief(state, house_rules=house_rules(tree_of(state))))
    if state.doubts or (state.answer and state.answer.decision == "feedback"):
        reply = state.answers[-1] if state.answers else told(state)
        return Brief(reply, {"doubts": [], "answer": None}, continues=True)
    update = counting_repair(state) or {"replans": state.replans + 1}
    return Brief(f"Not published. {trouble(state)}", update, continues=True)


role = Role("react", prompt("react", "changes"), [*EDITING, create_pr, finish], start)
