"""Code checks the plan against ticket and repository; the model looks only while that fails."""

from collections.abc import Sequence

from ..state import Change, Expectation, Plan
from ..state.run import RunState, Update
from ..tools import planning
from ..tools.agent import READING, Done, Refusal, tool
from ..tools.grounding import ungrounded
from ..tools.services.model import model_is_set
from . import plan
from .common import told, tree_of
from .loop import Brief, Role
from .prompts import prompt


def examine(state: RunState, proposed: Plan) -> tuple[Plan, list[str]]:
    """The plan with its siblings chosen, and every doubt that code has about it."""
    checked, doubts = planning.confirmed(tree_of(state).base(), proposed)
    by_model = model_is_set() and proposed.changes != state.source.changes
    invented = ungrounded(proposed.changes, told(state)) if by_model else []
    return checked, [*invented, *(doubt for found in doubts.values() for doubt in found)]


@tool
def finish(
    state: RunState,
    changes: Sequence[Change] = (),
    steps: Sequence[str] = (),
    files: Sequence[str] = (),
    expect: Sequence[Expectation] = (),
    question: str = "",
) -> Done:
    """Give the corrected plan, or the question that only the ticket's author can answer."""
    if question:
        return Done(_outcome(state.plan, [question]))
    checked, doubts = examine(state, plan.proposal(changes, steps, files, expect))
    if doubts:
        raise Refusal(" ".join(doubts))
    return Done(_outcome(checked, []))


def start(state: RunState) -> Brief | Done:
    checked, doubts = examine(state, state.plan)
    # The plan step has no tools, so its `files` for such an addition are a guess.
    alone = (change.parameter for change in planning.without_sibling(checked))
    if not (doubts or state.approval):
        doubts = [f"No parameter resembles {name}: find where it belongs." for name in alone]
    doubts = [*state.doubts, *doubts]
    if not doubts or not model_is_set():
        return Done(_outcome(checked, doubts))
    candidates = planning.candidates(tree_of(state).base(), checked)
    asked = {"plan": plan.plan_text(state.plan), "doubts": "\n".join(doubts)}
    return Brief(plan.planning_brief(state, candidates, **asked))


def _outcome(checked: Plan, doubts: list[str]) -> Update:
    return {"plan": checked, "doubts": doubts, "message": " ".join(doubts)}


role = Role("requirements", prompt("plan", "changes", "requirements"), [*READING, finish], start)
