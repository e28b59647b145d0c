"""Trying the model on the smallest job that takes a tool call and its result."""

import secrets

from ....state import ServiceError, Step
from .completion import complete
from .failures import Halt
from .settings import HOW_TO_SET_A_MODEL, ModelSettings, model_is_set

_SYSTEM = "Answer only by calling tools."
_BRIEF = "Call read_code. When you have seen the code, call report with it."
_TOOLS = [
    {
        "name": "read_code",
        "description": "The code.",
        "parameters": {"type": "object", "properties": {}},
    },
    {
        "name": "report",
        "description": "Report the code.",
        "parameters": {
            "type": "object",
            "properties": {"code": {"type": "string"}},
            "required": ["code"],
        },
    },
]


def check_model() -> str:
    """Two turns, because many servers fail only once a tool's result is sent back to them."""
    if not model_is_set():
        return f"not set up, so only changes that are stated work. {HOW_TO_SET_A_MODEL}"
    settings, code = ModelSettings.read(), secrets.token_hex(3)
    first = _turn(settings, [])
    if not any(call.name == "read_code" for call in first.calls):
        raise _unfit(settings, "did not make the tool call that it was asked for", first)
    seen = first.but(calls=[call.but(observation=f"The code is {code}") for call in first.calls])
    second = _turn(settings, [seen])
    if not any(call.name == "report" and code in call.arguments for call in second.calls):
        raise _unfit(settings, "made a tool call, but did not use its result", second)
    return (
        f"{settings.paramwright_model} at {settings.server} made a tool call and used its result "
        f"({settings.paramwright_protocol} protocol, {first.tokens + second.tokens:,} tokens)"
    )


def _turn(settings: ModelSettings, steps: list[Step]) -> Step:
    try:
        return complete(_SYSTEM, _BRIEF, steps, _TOOLS, seconds=settings.paramwright_model_timeout)
    except Halt as halt:
        raise ServiceError(halt.detail) from None


def _unfit(settings: ModelSettings, failing: str, step: Step) -> ServiceError:
    native = settings.paramwright_protocol == "native"
    advice = (
        "PARAMWRIGHT_PROTOCOL=text, or a more capable model" if native else "a more capable model"
    )
    fault = f" (it was told: {step.fault})" if step.fault else ""
    return ServiceError(f"{settings.paramwright_model} {failing}{fault}. Try {advice}.")
