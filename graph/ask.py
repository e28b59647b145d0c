"""`ask`: a read-only graph that answers a question by one of the ReAct paper's strategies."""

from collections.abc import Sequence
from functools import partial
from typing import Any, Literal

from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Checkpointer

from ..nodes import ask
from ..nodes.ask.acting import AnyTool
from ..state import BUDGET_STOPS
from ..state.ask import AskInput, AskOutput, AskState
from ..tools.agent import READING
from .loop import loop


def build(
    checkpointer: Checkpointer = None, tools: Sequence[AnyTool] = READING
) -> CompiledStateGraph[Any, None, Any, Any]:
    """`tools` are typed functions with a docstring. Put `READING` among them to keep ours."""
    load = partial(ask.load_question, with_repository=ask.reads_repository(tools))

    builder = StateGraph(AskState, input_schema=AskInput, output_schema=AskOutput)
    builder.add_node("load_question", load)
    builder.add_node("react", loop(ask.acting_role("react", tools), AskState))
    builder.add_node("act_only", loop(ask.acting_role("act", tools), AskState))
    builder.add_node(ask.sample)
    builder.add_node(ask.vote)
    builder.add_node(ask.report)
    builder.add_node(ask.stop)

    builder.add_edge(START, "load_question")
    builder.add_conditional_edges("load_question", route_by_strategy)
    builder.add_conditional_edges("react", route_after_react)
    builder.add_conditional_edges("act_only", route_after_act)
    builder.add_conditional_edges("sample", route_after_sample)
    builder.add_conditional_edges("vote", route_after_vote)
    builder.add_edge("report", END)
    builder.add_edge("stop", END)
    return builder.compile(checkpointer, name="ask")


def route_by_strategy(state: AskState) -> Literal["react", "act_only", "sample"]:
    if state.strategy.startswith("cot"):
        return "sample"
    return "act_only" if state.strategy == "act" else "react"


def route_after_react(state: AskState) -> Literal["report", "sample", "stop"]:
    if state.strategy == "react-then-cot-sc" and state.loop.stop == "step limit":
        return "sample"
    return route_after_act(state)


def route_after_act(state: AskState) -> Literal["report", "stop"]:
    return "report" if state.loop.stop == "finished" else "stop"


def route_after_sample(state: AskState) -> Literal["sample", "vote"]:
    return "vote" if state.loop.stop or ask.enough_samples(state) else "sample"


def route_after_vote(state: AskState) -> Literal["report", "react", "stop"]:
    unsure = state.votes.get(state.answer, 0) < state.samples / 2
    if state.strategy == "cot-sc-then-react" and unsure:
        return "stop" if state.loop.stop in BUDGET_STOPS else "react"
    return "report" if state.answer else "stop"


graph = build()
