"""GitHub issues as tickets."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from ....state import BadInput, Comment, Ticket
from ..forges import ForgeError, github_client
from .characters import legible
from .markdown import fenced
from .posts import Post, Posted, is_ours
from .prose import ticket_of

if TYPE_CHECKING:
    from github.IssueComment import IssueComment

ISSUE_URL = re.compile(r"(https?://[^\s/@]+/([\w.-]+/[\w.-]+)/issues/(\d+))/?(?:[?#]\S*)?")


def read(url: str) -> Ticket:
    return Issue(url).read()


class Issue:
    def __init__(self, url: str) -> None:
        parts = ISSUE_URL.fullmatch(url)
        assert parts, "only an issue's URL makes an Issue"
        self.url, self._repository, self._number = parts.groups()
        self._github = github_client(self.url)
        # The client is lazy: this makes no request.
        self._issue = self._github.get_repo(self._repository).get_issue(int(self._number))

    def read(self) -> Ticket:
        with self._explained():
            comments = [
                Comment(author=c.user.login if c.user else "ghost", body=c.body)
                for c in self._issue.get_comments()
                if c.body and not is_ours(legible(c.body)) and not _is_by_bot(c)
            ]
            title, body = self._issue.title, self._issue.body or ""
        ticket = ticket_of(title, body, [], comments)
        return ticket.but(tracker="github", key=self._number, url=self.url)

    def own(self) -> list[Posted]:
        login = self._login()
        with self._explained():
            return [
                Posted(str(c.id), legible(c.body or ""))
                for c in self._issue.get_comments()
                if (c.user and c.user.login == login if login else _is_by_bot(c))
            ]

    def write(self, post: Post, replacing: str | None) -> None:
        heading = f"{post.heading} {post.url or ''}".strip()
        body = f"{heading}\n\n{fenced(post.text)}\n\n{post.signature}"
        with self._explained():
            if replacing:
                # By id, because Gitea gives a comment no API address for `edit` to use.
                resource = f"/repos/{self._repository}/issues/comments/{replacing}"
                self._github.requester.requestJsonAndCheck("PATCH", resource, input={"body": body})
            else:
                self._issue.create_comment(body)

    def _login(self) -> str | None:
        """None for the token of an app or a workflow, which is no user and writes as a bot."""
        try:
            with self._explained():
                return self._github.get_user().login
        except ForgeError as error:
            if error.status != 403 or "not accessible" not in error.words:
                raise
            return None

    @contextmanager
    def _explained(self) -> Iterator[None]:
        from ..forges.github import github_errors

        try:
            with github_errors(self.url):
                yield
        except ForgeError as error:
            if error.status not in (404, 410):
                raise
            raise BadInput(
                f"There is no issue at {self.url}; for a private repository, set GITHUB_TOKEN."
            ) from None


def _is_by_bot(comment: IssueComment) -> bool:
    return comment.user is not None and comment.user.login.endswith("[bot]")
