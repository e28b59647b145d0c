"""Carrying out the calls of one reply. Every failure comes back as an observation."""

import json
from collections.abc import Callable, Sequence

from pydantic import ValidationError

from ...state import BadInput, Step, ToolCall
from ..services.secrets import redact
from .tool import Done, Tool

_THOUGHT_ARGUMENTS = ("why", "summary", "result", "question", "title")


def carry_out(
    calls: list[ToolCall], tools: Sequence[Tool], **supplied: Callable[[], object]
) -> tuple[list[ToolCall], Done | None]:
    """The calls with their observations, and the result if one of them finished the loop."""
    by_name = {tool.name: tool for tool in tools}
    observed, done = list[ToolCall](), None
    for call in calls:
        if done:
            observed.append(call.but(observation="Not run: you had finished.", failed=True))
            continue
        call, done = _observe(call, by_name, supplied)
        if done and any(earlier.failed for earlier in observed):
            call, done = call.but(observation="Not finished: a call failed.", failed=True), None
        observed.append(call)
    return observed, done


def thought_of(step: Step) -> str:
    """A native tool call often comes with no text, so fall back on the reason in its arguments."""
    if step.thought.strip() or not step.calls:
        return step.thought
    for call in step.calls:
        try:
            arguments = dict(json.loads(call.arguments))
        except ValueError, TypeError:
            continue
        for name in _THOUGHT_ARGUMENTS:
            if arguments.get(name):
                return str(arguments[name])
    return f"(No thought given.) Next: {', '.join(dict.fromkeys(c.name for c in step.calls))}."


def _observe(
    call: ToolCall, tools: dict[str, Tool], supplied: dict[str, Callable[[], object]]
) -> tuple[ToolCall, Done | None]:
    if call.name not in tools:
        return _malformed(call, f"There is no such tool. Use one of: {', '.join(tools)}."), None
    tool = tools[call.name]
    try:
        arguments = tool.arguments.model_validate_json(call.arguments or "{}")
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, e['loc']))} {e['msg']}".strip() for e in error.errors())
        return _malformed(call, f"Bad arguments: {'; '.join(faults)}."), None
    try:
        result = tool.run(arguments, **supplied)
    except BadInput as error:
        return call.but(observation=redact(str(error)), failed=True), None
    if isinstance(result, Done):
        return call.but(observation="Accepted."), result
    return call.but(observation=redact(result)), None


def _malformed(call: ToolCall, observation: str) -> ToolCall:
    return call.but(observation=observation, failed=True, malformed=True)
