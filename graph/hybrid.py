"""The hybrid pattern: the model plans and judges, and code does everything that code can."""

from typing import Literal

from langgraph.types import Checkpointer

from ..nodes import edit, plan, replan, requirements
from ..nodes.clarify import clarify
from ..nodes.draft import draft, leave_open
from ..nodes.impact import impact
from ..state.run import RunState
from .frame import Graph, frame
from .routes import (
    after_check_deviation,
    after_clarify,
    after_plan,
    after_rebase,
    after_review,
    can_repair,
    halted,
    has_feedback,
    to_checks,
)


def build(checkpointer: Checkpointer = None, with_draft: bool = True) -> Graph:
    """With a checkpointer, a run can pause for a person and be resumed."""
    builder = frame(plan.role, requirements.role, edit.role, replan.role)
    builder.add_node(clarify)
    builder.add_node(impact)
    builder.add_node("draft", draft if with_draft else leave_open)

    builder.add_edge("load_ticket", "plan")
    builder.add_conditional_edges("plan", after_plan)
    builder.add_conditional_edges("requirements", after_requirements)
    builder.add_conditional_edges("clarify", after_clarify)
    builder.add_edge("impact", "draft")
    builder.add_conditional_edges("draft", after_draft)
    builder.add_conditional_edges("approve", after_approve)
    builder.add_conditional_edges("edit", after_edit)
    builder.add_conditional_edges("review", after_review)
    builder.add_conditional_edges("verify", after_verify)
    builder.add_conditional_edges("check_deviation", after_check_deviation)
    builder.add_conditional_edges("replan", after_plan)
    builder.add_conditional_edges("rebase", after_rebase)
    return builder.compile(checkpointer, name="hybrid")


def after_requirements(state: RunState) -> Literal["impact", "clarify", "extend", "stop"]:
    return halted(state) or ("clarify" if state.doubts else "impact")


def after_draft(state: RunState) -> Literal["approve", "stop"]:
    return "stop" if halted(state) else "approve"


def after_approve(
    state: RunState,
) -> Literal["edit", "review", "verify", "approve", "replan", "stop"]:
    if halted(state):
        return "stop"
    if has_feedback(state):
        return "replan"
    if edit.is_due(state):
        return "edit"
    return "approve" if state.open_sites else to_checks(state)


def after_edit(state: RunState) -> Literal["review", "verify", "extend", "stop"]:
    return halted(state) or to_checks(state)


def after_verify(state: RunState) -> Literal["check_deviation", "edit", "approve", "stop"]:
    if halted(state):
        return "stop"
    if state.report.outcome != "failed":
        return "check_deviation"
    if can_repair(state):
        return "edit"
    return "approve" if state.open_sites else "stop"


graph = build()
