"""The Plan-and-Execute pattern: a planner, an executor for each step, a retry and a replan."""

from typing import Literal

from langgraph.types import Checkpointer

from ..nodes import execute, requirements
from ..nodes.clarify import clarify
from ..nodes.impact import survey
from ..state.run import RunState
from . import routes
from .frame import Graph, frame
from .routes import can_repair, can_replan, halted, has_feedback, to_checks


def build(checkpointer: Checkpointer = None) -> Graph:
    roles = (execute.planner, requirements.role, execute.role, execute.replanner)
    builder = frame(*roles, needs_model=True)
    builder.add_node(clarify)
    builder.add_node(survey)
    builder.add_node(execute.retry)

    builder.add_edge("load_ticket", "plan")
    builder.add_conditional_edges("plan", routes.after_plan)
    builder.add_conditional_edges("requirements", after_requirements)
    builder.add_conditional_edges("clarify", routes.after_clarify)
    builder.add_edge("survey", "approve")
    builder.add_conditional_edges("approve", after_approve)
    builder.add_conditional_edges("execute", after_execute)
    builder.add_conditional_edges("retry", after_retry)
    builder.add_conditional_edges("review", routes.after_review)
    builder.add_conditional_edges("verify", after_verify)
    builder.add_conditional_edges("check_deviation", routes.after_check_deviation)
    builder.add_conditional_edges("replan", routes.after_plan)
    builder.add_conditional_edges("rebase", routes.after_rebase)
    return builder.compile(checkpointer, name="plan_execute")


def after_requirements(state: RunState) -> Literal["survey", "clarify", "extend", "stop"]:
    return halted(state) or ("clarify" if state.doubts else "survey")


def after_approve(state: RunState) -> Literal["execute", "review", "verify", "replan", "stop"]:
    if halted(state):
        return "stop"
    if has_feedback(state):
        return "replan"
    return to_checks(state) if state.summary else "execute"


def after_execute(
    state: RunState,
) -> Literal["execute", "retry", "review", "verify", "extend", "stop"]:
    halt = halted(state)
    if halt == "stop" and not state.progress.failures:
        return "retry"
    if halt:
        return halt
    if state.summary:
        return to_checks(state)
    return "retry" if state.progress.failures else "execute"


def after_retry(state: RunState) -> Literal["execute", "replan", "stop"]:
    if len(state.progress.failures) < execute.TRIES_PER_STEP:
        return "execute"
    return "replan" if can_replan(state) else "stop"


def after_verify(state: RunState) -> Literal["check_deviation", "execute", "stop"]:
    if halted(state):
        return "stop"
    if state.report.outcome != "failed":
        return "check_deviation"
    return "execute" if can_repair(state) else "stop"


graph = build()
