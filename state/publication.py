"""What a run has published."""

from .record import Record


class Publication(Record):
    commit: str | None = None
    """The branch's head when the run last saw it. The patch takes in all that it holds."""
    confirmed: str | None = None
    """The digest of the tree that was last confirmed as published."""
    number: int | None = None
    """The pull request's number."""
    merged: bool = False
    advice: str = ""
    """What has to be set up for the branch to become a pull request."""

    moved: bool = False
    """The base or the branch gained commits, so the change has to be redone before it goes out."""
    rebases: int = 0
    theirs: list[str] = []
    """Paths that people edited on the branch. The patch holds their edits."""

    revised: bool = False
    """Feedback has shaped the change, so the ticket alone no longer gives it."""
    pending: list[str] = []
    """Review comments that are being worked on."""
    taken: list[str] = []
    """Review comments whose revision was published."""
