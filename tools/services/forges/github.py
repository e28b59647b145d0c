"""GitHub and GitHub Enterprise."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any
from urllib.parse import quote, urlsplit

from github import Auth, Github, GithubException
from requests import RequestException

from .accounts import Account
from .errors import ForgeError
from .forge import TIMEOUT_SECONDS, PullRequest, ReviewComment
from .patience import patience

Json = dict[str, Any]


def client(api: str, token: str | None) -> Github:
    return Github(
        base_url=api,
        auth=Auth.Token(token) if token else None,
        timeout=TIMEOUT_SECONDS,
        per_page=100,
        retry=patience(),
        # A run makes a handful of requests, and obeys `Retry-After` when told to slow down.
        seconds_between_requests=None,
        seconds_between_writes=None,
        lazy=True,
    )


@contextmanager
def github_errors(url: str) -> Iterator[None]:
    """Turn the client's failures into `ForgeError`."""
    host = urlsplit(url).netloc
    try:
        yield
    except GithubException as error:
        data = error.data if isinstance(error.data, dict) else {}
        details = [
            e.get("message", e) if isinstance(e, dict) else e for e in data.get("errors") or []
        ]
        words = "; ".join(map(str, [data.get("message") or "no reason given", *details]))
        raise ForgeError(host, error.status, words, "GITHUB_TOKEN") from None
    # The client raises RuntimeError rather than follow a redirect to another host.
    except (RequestException, RuntimeError, ValueError) as error:
        raise ForgeError(host, None, str(error), "GITHUB_TOKEN") from None


class GitHub:
    """Routes are named outright: the client's objects follow links that Gitea fills otherwise."""

    page_size = "per_page"

    def __init__(self, account: Account, project: str) -> None:
        self.account, self.project = account, project
        self._requester = client(account.api, account.token).requester

    def find(self, branch: str, base: str) -> PullRequest | None:
        head = f"{self.project.partition('/')[0]}:{branch}"
        return self._choose(self._list("/pulls", state="all", head=head), branch)

    def create(self, branch: str, base: str, title: str, body: str) -> PullRequest:
        fields = {"head": branch, "base": base, "title": title, "body": body}
        try:
            row = self._send("POST", "/pulls", {**fields, "draft": True})
        except ForgeError as error:
            # Some plans have no drafts in private repositories.
            if error.status != 422 or "draft" not in error.words.lower():
                raise
            row = self._send("POST", "/pulls", fields)
        return PullRequest(row["number"], row["html_url"], "open", base, body)

    def describe(self, number: int, body: str) -> None:
        self._send("PATCH", f"/pulls/{number}", {"body": body})

    def label(self, number: int, labels: list[str]) -> None:
        self._send("POST", f"/issues/{number}/labels", {"labels": labels})

    def request_review(self, number: int, reviewers: list[str]) -> None:
        people = [name for name in reviewers if "/" not in name]
        teams = [name.partition("/")[2] for name in reviewers if "/" in name]
        fields = {"reviewers": people, "team_reviewers": teams}
        self._send("POST", f"/pulls/{number}/requested_reviewers", fields)

    def comments(self, number: int) -> list[ReviewComment]:
        reviews = self._list(f"/pulls/{number}/reviews")
        sent = [review for review in reviews if review["state"] not in ("PENDING", "DISMISSED")]
        kinds = {
            "comment": self._list(f"/issues/{number}/comments"),
            "review": [review for review in sent if review["state"] != "APPROVED"],
            "line": self._line_comments(number, reviews),
        }
        return [
            ReviewComment(
                id=f"{kind}-{row['id']}",
                author=row["user"]["login"],
                body=row["body"],
                written=row.get("created_at") or row.get("submitted_at") or "",
                path=row.get("path"),
                line=row.get("line") or row.get("original_line"),
            )
            for kind, rows in kinds.items()
            for row in rows
            if row.get("body") and row.get("user") and row["user"].get("type") != "Bot"
        ]

    def may_write(self, author: str) -> bool:
        try:
            row = self._send("GET", f"/collaborators/{quote(author, safe='')}/permission")
        except ForgeError as error:
            if error.status == 404:
                return False
            raise
        return row["permission"] in ("write", "admin", "owner")

    def check(self) -> str:
        # An installation's token is given no `permissions`, or false ones, though it may push.
        reads_only = (self._send("GET", "").get("permissions") or {}).get("push") is False
        doubt = ", but reports no write access" if reads_only else ""
        return f"GITHUB_TOKEN reaches {self.project} on {self.account.host}{doubt}."

    def _line_comments(self, number: int, reviews: list[Json]) -> list[Json]:
        unsent = {review["id"] for review in reviews if review["state"] == "PENDING"}
        rows = self._list(f"/pulls/{number}/comments")
        return [row for row in rows if row.get("pull_request_review_id") not in unsent]

    def _choose(self, rows: list[Json], branch: str) -> PullRequest | None:
        ours = [row for row in rows if self._is_from(row["head"], branch)]
        if not ours:
            return None
        row = max(ours, key=lambda row: (row.get("state") != "closed", row["number"]))
        ended = "merged" if row.get("merged_at") else "closed"
        state = ended if row.get("state") == "closed" else "open"
        base = row.get("base", {}).get("ref", "")
        return PullRequest(row["number"], row["html_url"], state, base, row.get("body") or "")

    def _is_from(self, head: Json, branch: str) -> bool:
        return head["ref"] == branch

    def _send(self, verb: str, path: str, fields: Json | None = None) -> Any:
        return self._request(verb, path, None, fields)[1]

    def _list(self, path: str, **filters: str) -> list[Json]:
        rows = list[Json]()
        for page in count(1):
            query = {**filters, self.page_size: 100, "page": page}
            headers, more = self._request("GET", path, query, None)
            rows += more or []
            unread = int(headers.get("x-total-count", 0)) > len(rows)
            if not more or not (unread or 'rel="next"' in headers.get("link", "")):
                break
        return rows

    def _request(
        self, verb: str, path: str, query: Json | None, fields: Json | None
    ) -> tuple[Json, Any]:
        url = f"/repos/{quote(self.project)}{path}"
        with github_errors(self.account.api):
            status, headers, text = self._requester.requestJson(verb, url, query, input=fields)
            data = json.loads(text or "null") if status < 300 or text.startswith("{") else None
            # The client's own check would take a redirect that it did not follow for a success.
            if status >= 300:
                raise GithubException(status, data)
            return headers, data
