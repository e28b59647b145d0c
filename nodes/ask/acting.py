"""The strategies with tools, ReAct and Act, as roles of the one loop."""

import functools
import inspect
from collections.abc import Callable, Sequence
from typing import Any, Literal

from ...state import BadInput
from ...state.ask import AskState
from ...tools.agent import READING, Desk, Done, Refusal, Tool, tool
from ...tools.agent.reading import clip
from ...tools.citations import check_citations, problems
from ...tools.code.ledger import Ledger
from ..loop import Brief, Role
from ..prompts import prompt
from .question import tree_of

AnyTool = Tool | Callable[..., object]

LONGEST_OBSERVATION = 20_000
UNCONFIRMED = "Read these lines, or correct their citations"


def acting_role(name: Literal["react", "act"], tools: Sequence[AnyTool]) -> Role[AskState]:
    offered = [*(given if isinstance(given, Tool) else _own(given) for given in tools), finish]
    if len({each.name for each in offered}) < len(offered):
        raise BadInput("Each tool needs a name of its own, and `finish` is taken.")
    rules = [prompt(f"ask_{name}"), *([prompt("ask_citing")] if reads_repository(tools) else [])]
    return Role(
        name=name,
        prompt=" ".join(rules),
        tools=offered if name == "react" else [_Thoughtless(each.function) for each in offered],
        start=_start,
        desk=lambda state: Desk(Ledger(tree_of(state), []), state.settings),
        thoughts=name == "react",
    )


def reads_repository(tools: Sequence[AnyTool]) -> bool:
    return any(given in READING for given in tools)


@tool
def finish(state: AskState, answer: str) -> Done:
    """Give the answer."""
    if not answer.strip():
        raise Refusal("The answer is empty.")
    calls = [call for step in state.steps for call in step.calls]
    if any(call.name != "finish" for call in state.steps[-1].calls):
        raise Refusal("Read the observations first, then call finish alone.")
    # One chance to mend its citations. After that, the reader is told which ones failed.
    warned = any((call.observation or "").startswith(UNCONFIRMED) for call in calls)
    if state.base and not warned:
        citations = check_citations(answer, tree_of(state), state.steps)
        if wrong := problems(citations):
            raise Refusal(f"{UNCONFIRMED}: {wrong}.")
    return Done({"answer": answer.strip(), "answered_by": state.loop.role})


def _start(state: AskState) -> Brief:
    # Samples that came first do not count against the loop's steps.
    limits = state.limits.but(steps=state.limits.steps + state.usage["calls"])
    return Brief(state.brief, {"limits": limits})


def _own(function: Callable[..., object]) -> Tool:
    """A caller's function as a tool. Its failure, too, is something for the model to observe."""
    if not inspect.isroutine(function) or inspect.iscoroutinefunction(function):
        raise BadInput(f"A tool has to be a plain function or method, which {function!r} is not.")

    @functools.wraps(function)
    def observed(**arguments: Any) -> str:
        try:
            return clip(str(function(**arguments)), LONGEST_OBSERVATION)
        except Exception as error:
            raise Refusal(clip(f"{type(error).__name__}: {error}")) from None

    return tool(observed)


class _Thoughtless(Tool):
    """A tool offered without `why`, the argument in which a call carries its thought."""

    @functools.cached_property
    def schema(self) -> dict[str, Any]:
        schema = Tool(self.function).schema
        if "why" not in schema["parameters"].get("required", []):
            schema["parameters"]["properties"].pop("why", None)
        return schema
