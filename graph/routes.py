"""Decisions that every pattern shares. A router only reads the state."""

from typing import Literal

from ..nodes.common import tree_of
from ..state import BUDGET_STOPS
from ..state.run import RunState
from ..tools.services.checks import needs_review
from ..tools.services.model import model_is_set

Halted = Literal["extend", "stop"]


def halted(state: RunState) -> Halted | None:
    """Where a run goes when a node failed or a loop was stopped."""
    if state.status == "failed":
        return "stop"
    if state.loop.stop in (None, "finished"):
        return None
    return "extend" if state.loop.stop in BUDGET_STOPS else "stop"


def has_feedback(state: RunState) -> bool:
    return state.answer is not None and state.answer.decision == "feedback"


def can_repair(state: RunState) -> bool:
    return model_is_set() and state.repairs < state.limits.repairs


def can_replan(state: RunState) -> bool:
    return model_is_set() and state.replans < state.limits.replans


def to_checks(state: RunState) -> Literal["review", "verify"]:
    return "review" if needs_review(state, tree_of(state)) else "verify"


def at_start(state: RunState) -> Literal["load_ticket", "revise"]:
    """Studio's form sends an empty `revise` for a new thread too."""
    return "revise" if state.revise is not None and state.base else "load_ticket"


def after_plan(state: RunState) -> Literal["requirements", "extend", "stop"]:
    return halted(state) or "requirements"


def after_clarify(state: RunState) -> Literal["requirements", "stop"]:
    return "stop" if halted(state) else "requirements"


def after_review(state: RunState) -> Literal["verify", "replan", "stop"]:
    if halted(state):
        return "stop"
    return "replan" if has_feedback(state) else "verify"


def after_check_deviation(state: RunState) -> Literal["open_pr", "replan", "stop"]:
    if not state.deviations:
        return "open_pr"
    return "replan" if can_replan(state) else "stop"


def after_rebase(state: RunState) -> Literal["approve", "replan", "stop", "__end__"]:
    if halted(state):
        return "stop"
    if state.status == "done":
        return "__end__"
    return "replan" if has_feedback(state) else "approve"


def after_extend(state: RunState) -> str:
    """Back to the loop that ran out."""
    return "stop" if state.status == "failed" else state.loop.role


def after_open_pr(state: RunState) -> Literal["confirm", "rebase", "stop"]:
    if state.status == "failed":
        return "stop"
    return "rebase" if state.publication.moved else "confirm"


def after_revise(state: RunState) -> Literal["rebase", "stop"]:
    return "stop" if state.status == "failed" else "rebase"
