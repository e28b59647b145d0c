"""What a run has published."""

from .record import Record


class Publication(Record):
    commit: str | None = None
    moved: bool = False
    """The base or the branch gained commits, so the change has to be redone before it goes out."""
