"""What the repository's checks showed."""

from typing import Literal

from .record import Record

Outcome = Literal["passed", "failed", "failed_on_base", "not_run"]


class CheckReport(Record):
    outcome: Outcome = "not_run"
    """`failed` is blamed on the change; `failed_on_base` has only the base's own failures."""
    verified: bool = False
    """The checks passed, and were shown to see our edits."""
    reason: str = "the checks have not run"
    """Why the result is, or is not, verified."""
    commands: list[str] = []
    output: str = ""
    failures: list[str] = []
    """The failures that the base commit does not have."""
    unseen: list[str] = []
    """Changed files, other than tests and docs, that the checks were not shown to see."""
    exercised: bool | None = None
    """Whether a test that ran uses the new parameter. None where the run adds none."""
    never_ran: list[str] = []
    """New tests, as `path: name`, that the checks were not shown to run."""
    regenerated: list[str] = []
    """Files that only the repository's `regenerate` command changed."""
