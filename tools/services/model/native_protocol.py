"""Tool calls as the API carries them."""

import re

from ....state import Step, ToolCall
from .wire import (
    Json,
    Reply,
    Request,
    exchange_without_calls,
    observations,
    own_thought,
    valid_arguments,
)

_CALL_IN_TEXT = re.compile(
    r"<\|?(?:tool_calls?|python_tag|function[= ])|\[TOOL_CALLS\]|to=functions\.|^Action: *\w+"
    r'|"name"\s*:\s*"[\w.-]+"\s*,\s*"(?:arguments|parameters)"\s*:',
    re.MULTILINE,
)
# The last fault is also what the user reads when the loop gives up.
PROSE = "Reply with a tool call, not prose. (Models without any need PARAMWRIGHT_PROTOCOL=text.)"
CALL_IN_TEXT = (
    "A tool call came as text, so it did not run. If this recurs, the server needs its tool parser"
    " (vLLM: --enable-auto-tool-choice --tool-call-parser; llama.cpp: --jinja), or the user must"
    " set PARAMWRIGHT_PROTOCOL=text."
)


def request(system: str, brief: str, steps: list[Step], tools: list[Json]) -> Request:
    messages: list[Json] = [
        {"role": "system", "content": system},
        {"role": "user", "content": brief},
    ]
    used_ids: set[str] = set()
    for step in steps:
        messages += _exchange(step, used_ids) if step.calls else exchange_without_calls(step)
    return Request(messages, [{"type": "function", "function": tool} for tool in tools])


def read(reply: Reply, text: str) -> Step:
    if reply.calls:
        return Step(thought=text, calls=reply.calls, provider=reply.provider)
    fault = CALL_IN_TEXT if _CALL_IN_TEXT.search(text) else PROSE
    return Step(thought=text, fault=fault)


def _exchange(step: Step, used_ids: set[str]) -> list[Json]:
    calls = [_sent_call(call, used_ids) for call in step.calls]
    said = {"role": "assistant", "content": own_thought(step), "tool_calls": calls}
    shown = (
        {"role": "tool", "tool_call_id": call["id"], "content": observation}
        for call, observation in zip(calls, observations(step), strict=True)
    )
    return [said | {"provider": step.provider}, *shown]


def _sent_call(call: ToolCall, used_ids: set[str]) -> Json:
    # Some servers give no id, or always the same. Nine letters and digits suit the strictest.
    call_id = call.id if call.id and call.id not in used_ids else f"own{len(used_ids):06}"
    used_ids.add(call_id)
    name = re.sub(r"[^A-Za-z0-9_-]", "_", call.name)[:64] or "unnamed"
    function = {"name": name, "arguments": valid_arguments(call)}
    return {"id": call_id, "type": "function", "function": function}
