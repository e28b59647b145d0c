"""Telling a ticket's readers of a result or a question, once however often a run repeats."""

import re
from collections.abc import Callable
from threading import Lock

from ....state import ServiceError, Ticket
from ..forges import ForgeError
from ..secrets import redact
from .characters import legible
from .github_issues import Issue
from .jira import JiraTicket
from .jira_client import Refused
from .posts import Post, Posted, Thread, is_ours

# Well under Jira's 32,767 characters for a comment, and GitHub's 65,536.
_MAX_POST = 10_000
# A batch runs one ticket in several repositories at once, and each run would post the question.
_ASKING = Lock()


def link_ticket(ticket: Ticket, url: str | None, summary: str) -> str | None:
    """One link and one comment for each repository, which a rerun updates.

    Where the token may not write, trying again would not help, so the answer is a note.
    """
    try:
        if thread := _thread(ticket):
            _link(thread, url, summary)
    except (Refused, ForgeError) as error:
        if not _is_forbidden(error):
            raise
        return f"The ticket's comment or link could not be written. {error}"
    return None


def ask_on_ticket(ticket: Ticket, question: str) -> None:
    """A new question is a new comment, since an edit would notify nobody."""
    if thread := _thread(ticket):
        post = Post("question", _fit(question))
        with _ASKING:
            _post_once(thread, post, lambda text: _says(text, post))


def _is_forbidden(error: Refused | ForgeError) -> bool:
    return isinstance(error, Refused) or (error.status == 403 and "not accessible" in error.words)


def _link(thread: Thread, url: str | None, summary: str) -> None:
    repository = url.rstrip("/").rpartition("/")[0] if url else None

    def is_earlier_result(text: str) -> bool:
        heading = text.strip().partition("\n")[0]
        return "://" not in heading or f"{repository}/" in heading

    _post_once(thread, Post("result", _fit(summary), url), is_earlier_result)
    if url and isinstance(thread, JiraTicket):
        thread.link(url, f"paramwright:{repository}")


def _thread(ticket: Ticket) -> Thread | None:
    if ticket.tracker == "jira" and ticket.url:
        return JiraTicket(ticket.url)
    return Issue(ticket.url) if ticket.tracker == "github" and ticket.url else None


def _post_once(thread: Thread, post: Post, replaces: Callable[[str], bool]) -> None:
    def earlier() -> Posted | None:
        ours = (c for c in thread.own() if is_ours(c.text) and post.signature in c.text)
        return next((comment for comment in ours if replaces(comment.text)), None)

    found = earlier()
    if found and _says(found.text, post):
        return
    try:
        thread.write(post, found.id if found else None)
    except ServiceError:
        # A gateway can fail after the tracker has stored the comment.
        if not ((found := earlier()) and _says(found.text, post)):
            raise


def _says(text: str, post: Post) -> bool:
    def words(text: str) -> list[str]:
        return text.replace("`", "").split()

    return words(text) == words(f"{post.heading} {post.url or ''} {post.text} {post.signature}")


def _fit(text: str) -> str:
    # The word would end the block that keeps the text inert in Jira's wiki markup.
    text = re.sub(r"(?i)\{(?=noformat)", "{ ", redact(legible(text)).strip())
    return (text if len(text) <= _MAX_POST else f"{text[:_MAX_POST]}…") or "(no details)"
