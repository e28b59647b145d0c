"""What every pattern is built on: the same state, the same safeguards, the same way out."""

from typing import Any

from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph

from ..nodes.approve import approve, review
from ..nodes.check_deviation import check_deviation
from ..nodes.confirm import confirm
from ..nodes.extend import extend
from ..nodes.load_ticket import load_ticket, load_ticket_for_model
from ..nodes.loop import Role
from ..nodes.open_pr import open_pr
from ..nodes.rebase import rebase
from ..nodes.revise import revise
from ..nodes.stop import stop
from ..nodes.verify import verify
from ..state.run import RunInput, RunOutput, RunState
from . import routes
from .loop import loop

Builder = StateGraph[RunState, None, RunInput, RunOutput]
Graph = CompiledStateGraph[RunState, None, Any, RunOutput]


def frame(*roles: Role[Any], needs_model: bool = False) -> Builder:
    """The shared nodes, a ReAct loop for each role, and the edges that no pattern changes."""
    builder = StateGraph(RunState, input_schema=RunInput, output_schema=RunOutput)
    builder.add_node("load_ticket", load_ticket_for_model if needs_model else load_ticket)
    for role in roles:
        builder.add_node(role.name, loop(role))
    for node in (approve, review, verify, check_deviation, open_pr, confirm):
        builder.add_node(node)
    for node in (revise, rebase, extend, stop):
        builder.add_node(node)

    builder.add_conditional_edges(START, routes.at_start)
    builder.add_conditional_edges("revise", routes.after_revise)
    builder.add_conditional_edges("extend", routes.after_extend, [*(r.name for r in roles), "stop"])
    builder.add_conditional_edges("open_pr", routes.after_open_pr)
    builder.add_edge("confirm", END)
    builder.add_edge("stop", END)
    return builder
