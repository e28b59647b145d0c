"""What goes to a server and what comes back, whichever endpoint and protocol carry it."""

import json
from dataclasses import dataclass, field
from typing import Any

from ....state import Step, ToolCall

Json = dict[str, Any]

FAULTY_TEXT_KEPT = 300
SILENT: Json = {"silent": True}
"""In a step's `provider`: the model wrote no thought, whatever the loop has recorded since."""


@dataclass(frozen=True)
class Request:
    messages: list[Json]
    """In the Chat Completions form. An assistant's may also hold its `provider` fields."""
    tools: list[Json] = field(default_factory=list)


@dataclass(frozen=True)
class Reply:
    text: str
    calls: list[ToolCall]
    provider: Json
    cut: bool
    """The server stopped the reply at its output limit."""
    prompt_tokens: int
    """Zero where the server gives no figures."""
    cached_tokens: int
    total_tokens: int


def encodable(text: str) -> str:
    """Without lone surrogates, which can be neither sent nor saved."""
    return text.encode(errors="replace").decode()


def compact(value: Any) -> str:
    return encodable(json.dumps(value, ensure_ascii=False, separators=(",", ":")))


def own_thought(step: Step) -> str:
    return "" if step.provider.get("silent") else step.thought


def valid_arguments(call: ToolCall) -> str:
    """Strict servers refuse a history that holds broken JSON, even though their model wrote it."""
    try:
        arguments = json.loads(call.arguments, strict=False)
    except ValueError, RecursionError:
        return "{}"
    return compact(arguments) if isinstance(arguments, dict) else "{}"


def observations(step: Step) -> list[str]:
    """An answer for each call, none of them empty, since servers insist on both."""
    answers = [
        "Not run." if call.observation is None else call.observation or "(empty)"
        for call in step.calls
    ]
    if step.fault:
        answers[-1] += f"\n{step.fault}"
    return answers


def exchange_without_calls(step: Step) -> list[Json]:
    """A reply that could not be used, and why. Repeating it whole would only cost tokens."""
    return [
        {"role": "assistant", "content": step.thought[:FAULTY_TEXT_KEPT] or "(empty)"},
        {"role": "user", "content": step.fault or "Go on."},
    ]
