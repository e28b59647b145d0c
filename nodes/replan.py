"""Plan again after feedback or a deviation. The edits made so far are kept."""

from ..state import BadInput
from ..state.run import RunState, Update
from ..tools.agent import Done
from ..tools.services.model import model_is_set
from . import plan
from .clarify import amend
from .loop import Brief, Role
from .prompts import prompt


def start(state: RunState) -> Brief | Done:
    feedback = state.answer.text if state.answer and state.answer.decision == "feedback" else ""
    update: Update = {"answer": None, "replans": state.replans + (not feedback)}
    if model_is_set():
        earlier, trouble = plan.plan_text(state.plan), "\n".join(state.deviations)
        return Brief(plan.planning_brief(state, earlier_plan=earlier, deviations=trouble), update)
    try:
        return Done(update | amend(state, feedback))
    except BadInput as error:
        return Done(update | {"doubts": [f"{feedback}\n{error}"]})


role = Role("replan", prompt("plan", "changes", "replan"), [plan.finish], start)
