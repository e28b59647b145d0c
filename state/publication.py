"""What a run has published."""

from .record import Record


class TheirEdit(Record):
    """What taking in someone's commits did to one file of the patch. None is no file."""

    path: str
    before: str | None
    after: str | None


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
    their_edits: list[TheirEdit] = []
    """What people did on the branch, oldest first. The patch holds it."""

    revised: bool = False
    """Feedback has shaped the change, so the ticket alone no longer gives it."""
    pending: list[str] = []
    """Review comments that are being worked on."""
    taken: list[str] = []
    """Review comments whose revision was published."""

    @property
    def theirs(self) -> list[str]:
        """Paths that people edited on the branch."""
        return sorted({edit.path for edit in self.their_edits})
