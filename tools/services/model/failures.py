"""What a server's failure means: try again, stop the loop by name, or tell the user."""

import re
import time
from dataclasses import dataclass
from email.utils import mktime_tz, parsedate_tz

from ....state import ServiceError, Stop

_OVERFLOW = re.compile(
    r"context[_ ]?(?:length|window|size)[_ ]?exceeded|exceed_context_size|maximum context length"
    r"|exceeds? (?:the |this )?(?:model's )?(?:available |maximum |max )?context"
    r"|(?:prompt|input) (?:is )?too long|input tokens exceed|input token count .* exceeds"
    r"|maximum (?:model|prompt) length|context length is only|greater than the context length"
    r"|context size has been exceeded|reduce the length of the (?:messages|input)",
    re.IGNORECASE,
)
_SPENT = re.compile(r"insufficient_quota|credit balance", re.IGNORECASE)

# The first pattern that matches a failure's status and words gives the advice.
_ADVICE = (
    (r"^40[13] ", "Check OPENAI_API_KEY."),
    (r"^402 |insufficient_quota|credit balance", "The account has no credit left."),
    (r"v1/responses|responses api", "Set PARAMWRIGHT_ENDPOINT=responses."),
    (r"temperature", "Unset PARAMWRIGHT_TEMPERATURE."),
    (r"max_(completion_|output_)?tokens", "Lower or unset PARAMWRIGHT_MAX_OUTPUT_TOKENS."),
    (r"reasoning.effort", "Change or unset PARAMWRIGHT_REASONING_EFFORT."),
    (
        r"support tool|tool use|tool.call.parser|auto.tool.choice|--jinja",
        "Turn on the server's tool calls, or set PARAMWRIGHT_PROTOCOL=text.",
    ),
    (
        r"^40[45] |not a completion",
        "Check PARAMWRIGHT_MODEL, PARAMWRIGHT_ENDPOINT and OPENAI_BASE_URL (most end in /v1).",
    ),
    (r"^0 ", "Check that it is running, and check OPENAI_BASE_URL."),
    (r"", "Try again once the server works."),
)


class Halt(Exception):
    """The loop cannot go on, for a reason that has a name."""

    def __init__(self, stop: Stop, detail: str) -> None:
        super().__init__(detail)
        self.stop: Stop = stop
        self.detail = detail


@dataclass
class Failure(Exception):
    """One attempt that brought no reply."""

    status: int
    """The HTTP status, or 0 where there was no answer."""
    words: str
    code: str = ""
    retry_after: str = ""

    @property
    def is_overflow(self) -> bool:
        return self.status == 413 or bool(_OVERFLOW.search(f"{self.code} {self.words}"))

    @property
    def may_pass(self) -> bool:
        passing = self.status in (0, 408, 409, 429) or self.status >= 500
        return passing and not _SPENT.search(f"{self.code} {self.words}")

    @property
    def wait_asked(self) -> float | None:
        """`Retry-After` in seconds, whether it came as a number or as a date."""
        if re.fullmatch(r"\d+(\.\d+)?", self.retry_after):
            return float(self.retry_after)
        date = parsedate_tz(self.retry_after)
        return max(0.0, mktime_tz(date) - time.time()) if date else None

    def for_the_user(self, server: str) -> ServiceError:
        facts = f"{self.status} {self.code} {self.words}"
        advice = next(text for pattern, text in _ADVICE if re.search(pattern, facts, re.I))
        if wait := self.wait_asked:
            advice = f"It asks for a wait of {wait:.0f} s."
        outcome = f"answered {self.status}" if self.status else "could not be reached"
        return ServiceError(f"The model server at {server} {outcome}: {self.words}. {advice}")
