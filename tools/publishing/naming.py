"""The names that a ticket gives its branch and its pull request."""

import hashlib
import re
import unicodedata
from textwrap import wrap

from ...state import Settings, Ticket
from ..services.secrets import redact
from .inert import line

TITLE_LENGTH = 200
_SLUG_LENGTH = 40


def branch_for(ticket: Ticket, settings: Settings) -> str:
    """The same for every run of a ticket, and for no other ticket."""
    slug = _slug(ticket)
    # An issue's number is not enough: the issues of another repository have the same ones.
    is_issue = ticket.tracker == "github" and "{slug}" not in settings.branch
    key = slug.removeprefix("issue-") if is_issue else _key(ticket)
    return settings.branch.format(slug=slug, key=key or slug)


def title_for(ticket: Ticket, settings: Settings) -> str:
    title = settings.title.format(title=ticket.title, slug=_slug(ticket), key=ticket.key or "")
    # A template such as "[{key}] {title}" leaves its punctuation behind where there is no key.
    tidy = title if ticket.key else re.sub(r"^(?:\[\]|\(\)|[\s:])+", "", title)
    return line(tidy, TITLE_LENGTH) or "Change a parameter"


def _key(ticket: Ticket) -> str:
    return re.sub(r"[^\w-]+", "-", ticket.key or "", flags=re.ASCII).strip("-")


def _slug(ticket: Ticket) -> str:
    """A tracked ticket goes by its key, because its title and text can be edited."""
    if ticket.tracker == "jira" and ticket.key:
        return _key(ticket)
    if ticket.tracker and ticket.key:
        return f"issue-{_key(ticket)}-{_digest((ticket.url or '').lower())}"
    changes = [change.model_dump_json(exclude_defaults=True) for change in ticket.changes]
    words = _latin_words(ticket.title) or _latin_words(" ".join(map(str, ticket.changes)))
    readable = "-".join("".join(wrap(" ".join(words), _SLUG_LENGTH)[:1]).split()) or "change"
    return f"{readable}-{_digest(ticket.title, ticket.body, *changes)}"


def _latin_words(text: str) -> list[str]:
    return re.findall(r"[a-z0-9]+", redact(text).lower())


def _digest(*texts: str) -> str:
    """Blind to how an editor saved the text: line endings, indentation, composed letters."""
    words = [unicodedata.normalize("NFC", text).split() for text in texts]
    return hashlib.sha256(ascii(words).encode()).hexdigest()[:8]
