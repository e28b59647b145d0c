"""A signed-in connection to the Jira that `JIRA_URL` names, and to no other host."""

import time
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from pydantic import SecretStr

from ....state import BadInput, ServiceError
from ....state.environment import Environment
from ..secrets import redact
from .characters import legible

if TYPE_CHECKING:
    from requests import Response

_RETRIES = 3
_MAX_WAIT = 60
_TIMEOUT = 30
_BAD_TOKEN = (
    "Jira did not accept JIRA_API_TOKEN, which may have expired; Cloud also needs JIRA_EMAIL, a "
    "personal access token needs it unset, and a scoped token needs "
    "JIRA_URL=https://api.atlassian.com/ex/jira/CLOUD_ID."
)


class JiraVariables(Environment):
    jira_url: str = ""
    jira_email: str = ""
    jira_api_token: SecretStr = SecretStr("")


class Refused(ServiceError):
    """Jira understood the request and would not do it."""

    def __init__(self, message: str, status: int = 0) -> None:
        super().__init__(message)
        self.status = status


class JiraClient:
    def __init__(self) -> None:
        variables = JiraVariables()
        self.url = _checked(variables.jira_url.strip().rstrip("/"))
        email, token = (
            variables.jira_email.strip(),
            variables.jira_api_token.get_secret_value().strip(),
        )
        if not (token and token.isascii() and token.isprintable()):
            raise BadInput("Set JIRA_API_TOKEN to a Jira token, and for Jira Cloud JIRA_EMAIL too.")
        from atlassian import Jira

        login: dict[str, Any] = (
            {"username": email, "password": token} if email else {"token": token}
        )
        self._api = Jira(self.url, timeout=_TIMEOUT, retry_with_header=False, **login)
        # Other resources take a bad token for an anonymous caller, and answer 404 or an empty 200.
        try:
            self.me: dict[str, Any] = self.call("GET", "myself")
        except Refused as error:
            wrong_url = "JIRA_URL does not lead to Jira's API; set it to the site's address."
            raise ServiceError(wrong_url if error.status == 404 else _BAD_TOKEN) from None
        self.is_cloud = "accountId" in self.me
        if self.is_cloud:
            # Version 2 would turn Cloud's documents into wiki markup, which mangles names.
            self._api.api_version = 3

    def site(self) -> str:
        """Where people browse, which for a scoped token is not where the API is."""
        if "/ex/jira/" not in self.url:
            return self.url
        return self.call("GET", "serverInfo")["baseUrl"].rstrip("/")

    def call(self, method: str, resource: str, data: Any = None, **params: Any) -> Any:
        response = self._send(method, resource, data, params)
        for attempt in range(_RETRIES):
            if (wait := _wait_after(response, method, attempt)) is None:
                break
            if wait > _MAX_WAIT:
                raise ServiceError(f"Jira asks for a pause of {wait:.0f} seconds; try again then.")
            time.sleep(wait)
            response = self._send(method, resource, data, params)
        return _answer(response)

    def _send(self, method: str, resource: str, data: Any, params: dict[str, Any]) -> Response:
        from requests import RequestException

        path = self._api.resource_url(resource)
        try:
            return self._api.request(
                method, path, data, params=params, advanced_mode=True, allow_redirects=False
            )
        except RequestException as error:
            raise ServiceError(
                f"Cannot reach Jira at {self.url} ({type(error).__name__}); "
                "check JIRA_URL and the network."
            ) from None


def _checked(url: str) -> str:
    if not url:
        raise BadInput("Set JIRA_URL and JIRA_API_TOKEN, and for Cloud JIRA_EMAIL, to use Jira.")
    if not url.startswith(("https://", "http://")) or "@" in urlsplit(url).netloc:
        raise BadInput("JIRA_URL must look like https://example.atlassian.net, with no password.")
    return url


def _wait_after(response: Response, method: str, attempt: int) -> float | None:
    """Seconds until the request may be repeated, or None where it should not be."""
    asked = response.headers.get("Retry-After", "").strip()
    throttled = response.status_code == 429 or (response.status_code in (403, 503) and asked)
    # A POST that met a failing gateway may have been stored all the same.
    if not throttled and (method == "POST" or response.status_code not in (502, 503, 504)):
        return None
    return float(asked) if asked.isdecimal() else 0.5 * 2**attempt


def _answer(response: Response) -> Any:
    status = response.status_code
    if status == 401 or "FAILED" in response.headers.get("X-Seraph-LoginReason", ""):
        raise ServiceError(_BAD_TOKEN)
    if status == 429 or status >= 500 or (status == 403 and "Retry-After" in response.headers):
        raise ServiceError(f"Jira is busy or down (HTTP {status}); try again later.")
    try:
        data = response.json() if response.content else {}
    except ValueError:
        data = None
    if status >= 400:
        faults = data if isinstance(data, dict) else {}
        reasons = [*faults.get("errorMessages", []), *dict(faults.get("errors") or {}).values()]
        reason = redact(legible(" ".join(map(str, reasons))))[:300] or "no reason given."
        raise Refused(f"Jira refused the request (HTTP {status}): {reason}", status)
    if data is None or status >= 300:
        raise ServiceError(
            "Jira answered with a login page or a redirect; check JIRA_API_TOKEN, and that "
            "JIRA_URL is the site's exact address."
        )
    return data
