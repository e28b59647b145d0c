"""What a run means to do, and what it is allowed to touch."""

from .change import Change
from .patch import Patch
from .record import Record


class Expectation(Record):
    """Text that a file must hold, or must not hold, once the work is done."""

    path: str
    text: str
    present: bool = True


class Plan(Record):
    changes: list[Change]
    steps: list[str] = []
    """Work beyond the changes themselves; for Plan-and-Execute, all the work."""
    files: list[str] = []
    """Files to edit or create beyond those that hold a site."""
    expectations: list[Expectation] = []
    reasons: list[str] = []
    """Choices that code made, such as the sibling, each with its reason."""


class Approval(Record):
    """A go-ahead, which holds for one base commit and one set of files."""

    base: str
    files: list[str]
    by_person: bool
    changes: list[Change] = []


class Progress(Record):
    """How far Plan-and-Execute has come through the plan's steps."""

    results: list[str] = []
    """One for each finished step."""
    failures: list[str] = []
    """One for each failed try at the current step."""
    before: Patch = Patch()
    """The patch before the current step, which a retry starts from."""
