"""Calling a graph, in a Python process or on a server. Only the last call is timed."""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from .repositories import move_base

Send = Callable[..., dict[str, Any]]


def timed_call(send: Send, feature: str, run_input: dict[str, Any]) -> tuple[float, str]:
    """`send` takes an `input`, or an answer as `resume`."""
    last: dict[str, Any] = {"input": run_input}
    if feature == "resume":
        send(input=run_input | {"auto_approve": False})
        last = {"resume": "approve"}
    elif feature == "revise":
        send(input=run_input)
        move_base(Path(run_input["repo"]))
        last = {"input": run_input | {"revise": ""}}
    start = time.perf_counter()
    output = send(**last)
    return time.perf_counter() - start, output.get("status", "needs_input")


def in_process(feature: str) -> Send:
    from langgraph.checkpoint.memory import InMemorySaver
    from langgraph.types import Command

    from paramwright.graph import ask, hybrid
    from paramwright.graph.serializer import serializer

    graph: Any = ask.graph if feature == "ask" else hybrid.graph
    if feature in ("resume", "revise"):
        graph = hybrid.build(InMemorySaver(serde=serializer()))

    def send(input: Any = None, resume: str = "") -> dict[str, Any]:
        config = {"configurable": {"thread_id": "benchmark"}}
        return graph.invoke(input or Command(resume=resume), config)

    return send


if __name__ == "__main__":
    print(*timed_call(in_process(sys.argv[1]), sys.argv[1], json.loads(sys.argv[2])))
