"""The one ReAct subgraph: think, act, and a conditional edge back."""

from collections.abc import Callable
from typing import Any, Literal

from langgraph.graph import START, StateGraph
from langgraph.graph.state import CompiledStateGraph

from ..nodes.loop import Role, act, begin, think
from ..state.loop import LoopState
from ..state.run import RunState, Update


def loop[State: LoopState](
    role: Role[State], schema: type[Any] = RunState
) -> CompiledStateGraph[Any]:
    """The role's loop, to be added as a node to a graph whose state is `schema`."""

    def node(step: Callable[[Role[State], State], Update]) -> Callable[..., Update]:
        return lambda state: step(role, state)

    builder = StateGraph(schema)
    builder.add_node("begin", node(begin))
    builder.add_node("think", node(think))
    builder.add_node("act", node(act))

    builder.add_edge(START, "begin")
    builder.add_conditional_edges("begin", think_or_end)
    builder.add_conditional_edges("think", act_or_end)
    builder.add_conditional_edges("act", think_or_end)
    return builder.compile(name=role.name)


def think_or_end(state: LoopState) -> Literal["think", "__end__"]:
    return "__end__" if state.loop.stop else "think"


def act_or_end(state: LoopState) -> Literal["act", "__end__"]:
    return "__end__" if state.loop.stop else "act"
