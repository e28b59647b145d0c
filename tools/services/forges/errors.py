"""A forge's failures, as sentences."""

from ....state import ServiceError
from ..secrets import redact


class ForgeError(ServiceError):
    """`status` is None where no answer came."""

    def __init__(self, host: str, status: int | None, words: str, variable: str) -> None:
        self.status = status
        self.words = redact(" ".join(words.split()))[:300].rstrip(".")
        if status == 429 or "rate limit" in self.words.lower():
            advice = "wait for the rate limit to pass"
        elif status in (401, 403, 404):
            advice = f"check that {variable} is valid and has write access to the repository"
        elif status in (301, 302, 307, 308):
            advice = "the repository has moved, so update the remote's address"
        else:
            advice = "try again once it works"
        answer = f"answered {status}" if status else "could not be reached"
        super().__init__(f"{host} {answer} ({self.words}): {advice}.")
