"""What Paramwright needs of a forge."""

from typing import Literal, NamedTuple, Protocol

TIMEOUT_SECONDS = 30


class PullRequest(NamedTuple):
    number: int
    url: str
    state: Literal["open", "merged", "closed"]
    base: str
    body: str


class ReviewComment(NamedTuple):
    id: str
    """Unique within its pull request."""
    author: str
    body: str
    written: str
    """An ISO time, which orders comments of different kinds."""
    path: str | None = None
    line: int | None = None


class Forge(Protocol):
    """One repository on a forge. A failure raises `ServiceError`."""

    def find(self, branch: str, base: str) -> PullRequest | None:
        """The branch's open pull request, or else its latest one."""
        ...

    def create(self, branch: str, base: str, title: str, body: str) -> PullRequest:
        """Open a draft. One request, never repeated: a failed one may have been stored."""
        ...

    def describe(self, number: int, body: str) -> None: ...

    def label(self, number: int, labels: list[str]) -> None: ...

    def request_review(self, number: int, reviewers: list[str]) -> None: ...

    def comments(self, number: int) -> list[ReviewComment]:
        """What people wrote, less approvals, unsent reviews and what bots wrote."""
        ...

    def may_write(self, author: str) -> bool: ...

    def check(self) -> str:
        """A sentence on the repository, once the token is shown to reach it."""
        ...
