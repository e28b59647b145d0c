"""One step of a loop: the history goes out, and a thought with its actions comes back."""

import logging
import re
from functools import cache

from ....state import Step
from ..secrets import redact
from . import native_protocol, text_protocol
from .sending import send
from .settings import ModelSettings
from .tokens import check_prompt_was_read, receipt, tokens_used
from .wire import SILENT, Json, encodable

EMPTY = "Your reply was empty."
CUT = "Your reply was cut at the output limit, so none of it was used. Send less at once."
REASONING_IN_TEXT = (
    "The reasoning of %s (</think>) came inside its text, and was dropped. Turn on the server's "
    "reasoning parser (vLLM: --reasoning-parser; llama.cpp: --reasoning-format deepseek)."
)

# Some templates write the opening tag into the prompt. A closing tag in backticks, or in an
# action's arguments, is only being quoted.
_REASONING = re.compile(
    r"\s*<think>.*?(?:</think>|\Z)|(?:(?!^Action:).)*?(?<!`)</think>", re.DOTALL | re.MULTILINE
)


def complete(
    system: str,
    brief: str,
    steps: list[Step],
    tools: list[Json],
    *,
    seconds: float,
    temperature: float | None = None,
    thoughts: bool = True,
) -> Step:
    """The model's next step. With no tools, its text is the step's thought.

    A reply that cannot be used comes back with a `fault`, and still counts its tokens.
    Raises `Halt` where the loop has to stop, and `ServiceError` for an outage.
    """
    settings = ModelSettings.read()
    model, as_text = settings.paramwright_model, tools and settings.paramwright_protocol == "text"
    system, brief, steps = _safe(system), _safe(brief), [_safe_step(step) for step in steps]
    if as_text:
        request = text_protocol.request(system, brief, steps, tools, thoughts)
    else:
        request = native_protocol.request(system, brief, steps, tools)
    reply = send(settings, request, seconds, temperature)
    check_prompt_was_read(model, request, reply, steps)

    text = _without_reasoning(reply.text, model)
    if as_text:
        step = text_protocol.read(reply, text, tools)
    else:
        step = native_protocol.read(reply, text) if tools else Step(thought=text)
    if reply.cut and not (as_text and step.calls and text_protocol.invents_observation(text)):
        step = Step(thought=step.thought, fault=CUT)
    elif not text and not step.calls:
        step = Step(fault=EMPTY)
    elif step.calls and not (thoughts and step.thought):
        step = step.but(thought="", provider=step.provider | SILENT)
    # Arguments stay as the model wrote them, because they become code.
    return step.but(
        thought=redact(step.thought),
        provider=step.provider | receipt(model, request, reply),
        tokens=tokens_used(request, reply),
    )


def _without_reasoning(text: str, model: str) -> str:
    reasoning = _REASONING.match(text)
    if reasoning:
        _warn_once(model)
    return text[reasoning.end() if reasoning else 0 :].strip()


@cache
def _warn_once(model: str) -> None:
    logging.getLogger(__name__).warning(REASONING_IN_TEXT, model)


def _safe(text: str) -> str:
    return redact(encodable(text))


def _safe_step(step: Step) -> Step:
    calls = [
        call.but(
            arguments=_safe(call.arguments),
            observation=call.observation and _safe(call.observation),
        )
        for call in step.calls
    ]
    return step.but(
        thought=_safe(step.thought), calls=calls, fault=step.fault and _safe(step.fault)
    )
