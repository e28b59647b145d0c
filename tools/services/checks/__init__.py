"""Running a repository's checks, confined, and finding out what they prove."""

from .commands import choose_checks
from .regenerate import regenerate
from .review import needs_review
from .sandbox import confinement
from .verdict import run_checks, verify_tree

__all__ = [
    "choose_checks",
    "confinement",
    "needs_review",
    "regenerate",
    "run_checks",
    "verify_tree",
]
