"""GitLab, hosted or self-managed. Its merge requests are our pull requests."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any
from urllib.parse import quote

from gitlab import Gitlab, GitlabError
from gitlab.exceptions import RedirectError
from requests import PreparedRequest, RequestException, Response, Session
from requests.adapters import HTTPAdapter

from ....state import ServiceError
from .accounts import Account
from .errors import ForgeError
from .forge import TIMEOUT_SECONDS, PullRequest, ReviewComment
from .patience import patience

DRAFT_PREFIX = "Draft: "
DEVELOPER = 30

Json = dict[str, Any]


class _OneHostSession(Session):
    def rebuild_auth(self, prepared_request: PreparedRequest, response: Response) -> None:
        """On a redirect elsewhere, requests drops `Authorization` but not GitLab's own header."""
        if self.should_strip_auth(response.url, prepared_request.url or ""):
            prepared_request.headers.pop("PRIVATE-TOKEN", None)


class GitLab:
    def __init__(self, account: Account, project: str) -> None:
        self.account, self.project = account, project
        session = _OneHostSession()
        session.mount(account.api, HTTPAdapter(max_retries=patience()))
        self._client = Gitlab(account.api, account.token, timeout=TIMEOUT_SECONDS, session=session)
        self._root = f"/projects/{quote(project, safe='')}"

    def find(self, branch: str, base: str) -> PullRequest | None:
        rows = self._list(f"{self._root}/merge_requests", source_branch=branch, state="all")
        ours = [row for row in rows if row["source_project_id"] == row["target_project_id"]]
        pulls = map(_pull_request, ours)
        return max(pulls, key=lambda pull: (pull.state == "open", pull.number), default=None)

    def create(self, branch: str, base: str, title: str, body: str) -> PullRequest:
        fields = {"source_branch": branch, "target_branch": base, "description": body}
        row = self._send("post", "/merge_requests", {**fields, "title": DRAFT_PREFIX + title})
        return _pull_request(row)

    def describe(self, number: int, body: str) -> None:
        self._send("put", f"/merge_requests/{number}", {"description": body})

    def label(self, number: int, labels: list[str]) -> None:
        self._send("put", f"/merge_requests/{number}", {"add_labels": ",".join(labels)})

    def request_review(self, number: int, reviewers: list[str]) -> None:
        ids = {name: self._user_id(name) for name in reviewers}
        if known := [id for id in ids.values() if id]:
            self._send("put", f"/merge_requests/{number}", {"reviewer_ids": known})
        if unknown := [name for name, id in ids.items() if not id]:
            raise ServiceError(f"{self.account.host} has no user {', '.join(unknown)}.")

    def comments(self, number: int) -> list[ReviewComment]:
        return [
            ReviewComment(
                id=f"note-{row['id']}",
                author=row["author"]["username"],
                body=row["body"],
                written=row["created_at"],
                path=(row.get("position") or {}).get("new_path"),
                line=(row.get("position") or {}).get("new_line"),
            )
            for row in self._list(f"{self._root}/merge_requests/{number}/notes", sort="asc")
            if not (row.get("system") or row.get("resolved") or row.get("internal"))
            and not _is_bot(row["author"]["username"])
        ]

    def may_write(self, author: str) -> bool:
        members = self._list(f"{self._root}/members/all", query=author)
        return any(m["username"] == author and m["access_level"] >= DEVELOPER for m in members)

    def check(self) -> str:
        self._send("get", "")
        return f"GITLAB_TOKEN reaches {self.project} on {self.account.host}."

    def _user_id(self, name: str) -> int | None:
        return next((user["id"] for user in self._list("/users", username=name)), None)

    def _send(self, verb: str, path: str, fields: Json | None = None) -> Any:
        with self._errors():
            return self._request(verb, self._root + path, post_data=fields).json()

    def _list(self, path: str, **filters: str) -> list[Json]:
        """Pages go by number: the client would send the token to whatever host a link names."""
        rows = list[Json]()
        with self._errors():
            for page in count(1):
                query = {**filters, "per_page": 100, "page": page}
                answer = self._request("get", path, query_data=query)
                rows += answer.json()
                if not answer.headers.get("X-Next-Page"):
                    break
        return rows

    def _request(self, verb: str, path: str, **data: Any) -> Response:
        # The client's own wait for a rate limit has no cap.
        return self._client.http_request(verb, path, obey_rate_limit=False, **data)

    @contextmanager
    def _errors(self) -> Iterator[None]:
        host, variable = self.account.host, self.account.variable
        try:
            yield
        except GitlabError as error:
            status = None if isinstance(error, RedirectError) else error.response_code
            raise ForgeError(host, status, str(error.error_message), variable) from None
        except RequestException as error:
            raise ForgeError(host, None, str(error), variable) from None


def _pull_request(row: Json) -> PullRequest:
    state = row["state"] if row["state"] in ("merged", "closed") else "open"
    body = row.get("description") or ""
    return PullRequest(row["iid"], row["web_url"], state, row["target_branch"], body)


def _is_bot(username: str) -> bool:
    """The users behind project and group access tokens are named `project_12_bot_…`."""
    return username.startswith(("project_", "group_")) and "_bot" in username
