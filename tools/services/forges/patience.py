"""When a forge's request is tried again."""

from typing import Any, Self

from urllib3 import BaseHTTPResponse, Retry
from urllib3.exceptions import MaxRetryError

LONGEST_WAIT_SECONDS = 60
_RATE_LIMITED = (403, 429)


class _Patience(Retry):
    def is_retry(self, method: str, status_code: int, has_retry_after: bool = False) -> bool:
        # A rate limit refuses a request unread, so even a POST is safe to repeat.
        limited = has_retry_after and status_code in _RATE_LIMITED
        return limited or super().is_retry(method, status_code, has_retry_after)

    def increment(
        self,
        method: str | None = None,
        url: str | None = None,
        response: BaseHTTPResponse | None = None,
        *arguments: Any,
        **options: Any,
    ) -> Self:
        if response and (self.get_retry_after(response) or 0) > LONGEST_WAIT_SECONDS:
            raise MaxRetryError(options["_pool"], url or "")
        return super().increment(method, url, response, *arguments, **options)


def patience() -> Retry:
    """Waits out short rate limits and repeats failed reads; then the last answer stands."""
    return _Patience(
        total=3,
        backoff_factor=0.2,
        status_forcelist=(500, 502, 503, 504),
        allowed_methods=("GET",),
        raise_on_status=False,
    )
