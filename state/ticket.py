"""A ticket, whatever it was loaded from."""

from typing import Literal

from .change import Change
from .record import Record


class Comment(Record):
    author: str
    body: str
    restricted: bool = False
    """Visible to a group only, so never quoted in a pull request."""


class Ticket(Record):
    title: str
    body: str = ""
    """The prose, without the block of structured changes and without what a reader cannot see."""
    changes: list[Change] = []
    comments: list[Comment] = []
    """By people, oldest first. Paramwright's own comments are left out."""
    tracker: Literal["jira", "github"] | None = None
    key: str | None = None
    url: str | None = None

    @property
    def text(self) -> str:
        """Everything that people wrote, in the order they wrote it."""
        comments = (f"Later comment by {c.author}: {c.body}" for c in self.comments)
        # The title of a one-line ticket is that line, shortened.
        is_excerpt = self.title.endswith("…") and self.body.startswith(self.title[:-1])
        return "\n".join(filter(None, ["" if is_excerpt else self.title, self.body, *comments]))

    @property
    def has_prose(self) -> bool:
        return bool(self.body.strip() or self.comments)
