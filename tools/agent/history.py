"""Reading a loop's steps: what to send back to the model, and when to give up on it."""

from collections import Counter

from ...state import Limits, Step, Stop, ToolCall, Usage

KEPT_CHARACTERS = 24_000
TRIMMED_TO = 200
MOST_MALFORMED_IN_A_ROW = 3
MOST_MALFORMED = 5
MOST_REPEATS = 3


def trimmed(steps: list[Step]) -> list[Step]:
    """The history with old observations cut, once newer ones fill the allowance."""
    kept, size = list[Step](), 0
    for step in reversed(steps):
        if size > KEPT_CHARACTERS:
            step = step.but(calls=[_cut(call) for call in step.calls])
        size += sum(len(call.observation or "") for call in step.calls)
        kept.append(step)
    return kept[::-1]


def spent_budget(usage: Usage, limits: Limits) -> Stop | None:
    if usage["calls"] >= limits.steps:
        return "step limit"
    if usage["tokens"] >= limits.tokens:
        return "token limit"
    return "time limit" if usage["seconds"] >= limits.seconds else None


def dead_end(steps: list[Step]) -> Stop | None:
    malformed = [bool(step.fault) or any(c.malformed for c in step.calls) for step in steps]
    in_a_row = sum(malformed[-MOST_MALFORMED_IN_A_ROW:])
    if in_a_row >= MOST_MALFORMED_IN_A_ROW or sum(malformed) >= MOST_MALFORMED:
        return "malformed replies"
    seen = Counter(tuple(map(_outcome, step.calls)) for step in steps if step.calls)
    return "repeating" if max(seen.values(), default=0) >= MOST_REPEATS else None


def last_trouble(step: Step) -> str:
    failed = (call.observation for call in step.calls if call.failed)
    return step.fault or next(failed, None) or ""


def _outcome(call: ToolCall) -> tuple[str, str, str]:
    """What makes two calls the same. Where the observation tells, rewording changes nothing."""
    observation = call.observation or ""
    telling = call.failed or len(observation.split()) > 2
    return call.name, "" if telling else call.arguments, observation


def _cut(call: ToolCall) -> ToolCall:
    if len(call.observation or "") <= TRIMMED_TO:
        return call
    return call.but(observation=f"{(call.observation or '')[:TRIMMED_TO]}… (cut; ask again)")
