"""The pure ReAct pattern: one loop with every tool, behind the same safeguards."""

from typing import Literal

from langgraph.types import Checkpointer

from ..nodes import react
from ..nodes.clarify import clarify
from ..state.run import RunState
from .frame import Graph, frame
from .routes import can_repair, can_replan, halted, has_feedback, to_checks


def build(checkpointer: Checkpointer = None) -> Graph:
    builder = frame(react.role, needs_model=True)
    builder.add_node(clarify)

    builder.add_edge("load_ticket", "react")
    builder.add_conditional_edges("react", after_react)
    builder.add_conditional_edges("clarify", after_clarify)
    builder.add_conditional_edges("approve", after_approve)
    builder.add_conditional_edges("review", after_review)
    builder.add_conditional_edges("verify", after_verify)
    builder.add_conditional_edges("check_deviation", after_check_deviation)
    builder.add_conditional_edges("rebase", after_rebase)
    return builder.compile(checkpointer, name="react")


def after_react(state: RunState) -> Literal["approve", "clarify", "extend", "stop"]:
    return halted(state) or ("clarify" if state.doubts else "approve")


def after_clarify(state: RunState) -> Literal["react", "stop"]:
    return "stop" if halted(state) else "react"


def after_approve(state: RunState) -> Literal["review", "verify", "react", "stop"]:
    return _back(state) or to_checks(state)


def after_review(state: RunState) -> Literal["verify", "react", "stop"]:
    return _back(state) or "verify"


def after_verify(state: RunState) -> Literal["check_deviation", "react", "stop"]:
    if halted(state):
        return "stop"
    if state.report.outcome != "failed":
        return "check_deviation"
    return "react" if can_repair(state) else "stop"


def after_check_deviation(state: RunState) -> Literal["open_pr", "react", "stop"]:
    if not state.deviations:
        return "open_pr"
    return "react" if can_replan(state) else "stop"


def after_rebase(state: RunState) -> Literal["approve", "react", "stop", "__end__"]:
    return "__end__" if state.status == "done" else _back(state) or "approve"


def _back(state: RunState) -> Literal["react", "stop"] | None:
    if halted(state):
        return "stop"
    return "react" if has_feedback(state) else None


graph = build()
