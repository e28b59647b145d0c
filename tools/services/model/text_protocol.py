"""The ReAct paper's Thought, Action and Observation lines, for models with no tool calls."""

import json
import re
from pathlib import Path

from ....state import Step, ToolCall
from .wire import (
    Json,
    Reply,
    Request,
    compact,
    exchange_without_calls,
    observations,
    own_thought,
    valid_arguments,
)

NO_ACTION = 'Reply with a line of the form Action: tool_name {"argument":"value"}'


def _label(word: str) -> str:
    """A line's label as models write it: `Action:`, `Action 2:`, `**Action:**`."""
    return rf"^[ \t>*#`-]*{word}(?: ?\d+)?\**:\**[ \t]*"


_FLAGS = re.MULTILINE | re.IGNORECASE
_THOUGHT = re.compile(_label("Thought"), _FLAGS)
_NEXT = re.compile(rf"{_label('Observation')}|{_label('Action')}`*(?P<name>\w[\w.-]*)`*", _FLAGS)
_BEFORE_JSON = re.compile(r"[\s:(\[`*]*(?:Action Input\**:[\s`*]*)?(?:json\s*)?(?=\{)")
_BRACKETED = re.compile(r" *\[(.*)\]")


def request(
    system: str, brief: str, steps: list[Step], tools: list[Json], thoughts: bool
) -> Request:
    listing = "\n".join(
        f"{tool['name']}: {tool['description']} {compact(tool['parameters'])}" for tool in tools
    )
    lines = Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines()
    rules = "\n".join(line for line in lines if thoughts or "Thought" not in line)
    messages: list[Json] = [
        {"role": "system", "content": f"{system}\n\nTools:\n{listing}\n\n{rules}"},
        {"role": "user", "content": brief},
    ]
    for step in steps:
        messages += _exchange(step) if step.calls else exchange_without_calls(step)
    return Request(messages)


def read(reply: Reply, text: str, tools: list[Json]) -> Step:
    """The actions up to the first observation, which the model can only have invented."""
    found = _NEXT.search(text)
    thought = (
        _THOUGHT.sub("", text[: found.start()] if found else text)
        .strip()
        .removeprefix("```")
        .strip()
    )
    calls: list[ToolCall] = []
    while found and found["name"]:
        call, end = _call(found["name"], text, found.end(), tools)
        calls.append(call)
        found = _NEXT.search(text, end)
    # A server may turn an action into a native call of its own accord.
    calls = calls or reply.calls
    return Step(thought=thought, calls=calls, fault=None if calls else NO_ACTION)


def invents_observation(text: str) -> bool:
    """Whether the model ran on past its actions, which are then whole even in a cut reply."""
    return any(not found["name"] for found in _NEXT.finditer(text))


def _call(name: str, text: str, start: int, tools: list[Json]) -> tuple[ToolCall, int]:
    """The call whose arguments begin at `start`, and where they end."""
    tool = next((tool for tool in tools if tool["name"].lower() == name.lower()), None)
    name = tool["name"] if tool else name
    if opening := _BEFORE_JSON.match(text, start):
        try:
            arguments, end = json.JSONDecoder(strict=False).raw_decode(text, opening.end())
            return ToolCall(name=name, arguments=compact(arguments)), end
        except ValueError, RecursionError:
            pass
    elif (bracketed := _BRACKETED.match(text, start)) and tool:
        # The paper's own form, `search[Paris]`, fills the first parameter.
        first = list(tool["parameters"].get("properties", {}))[:1]
        return ToolCall(name=name, arguments=compact(dict.fromkeys(first, bracketed[1]))), start
    rest_of_line = text[opening.end() if opening else start :].partition("\n")[0].strip(" `()\r")
    return ToolCall(name=name, arguments=rest_of_line or "{}"), start


def _exchange(step: Step) -> list[Json]:
    said = [f"Thought: {step.thought}"] if own_thought(step) else []
    said += [f"Action: {call.name} {valid_arguments(call)}" for call in step.calls]
    shown = (f"Observation: {observation}" for observation in observations(step))
    return [
        {"role": "assistant", "content": "\n".join(said)},
        {"role": "user", "content": "\n".join(shown)},
    ]
