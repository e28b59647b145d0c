"""Sites, and the ledger that gives each one's fate."""

from typing import Literal, TypedDict

from .patch import Splice
from .record import Record

Fate = Literal["edited", "skipped", "open"]
Decider = Literal["code", "model", "person"]
Area = Literal["code", "test", "docs"]


class Site(Record):
    """One occurrence of a name, with the smallest unit around it that can be copied or removed."""

    id: int = 0
    change: int = 0
    """The index of its change in the plan."""
    path: str
    line: int
    """The unit's first line in the base commit, counted from 1."""
    end_line: int
    owner: str = ""
    kind: str = ""
    area: Area = "code"
    text: str = ""
    """The line that holds the name, shortened for display."""
    fate: Fate = "open"
    reason: str = ""
    unrelated: bool = False
    """Skipped as outside the scope, of another meaning, or in an untouchable file."""
    decided_by: Decider = "code"
    span: tuple[int, int] = (0, 0)
    """Where the unit is in the file as edited so far, counted as a splice counts."""
    toggle: list[Splice] = []
    """What undoes an edited site's edit, or makes another site's proposed edit. May be empty."""


class OpenSite(TypedDict):
    id: int
    path: str
    line: int
    owner: str
    text: str
    reason: str


def open_sites(ledger: list[Site]) -> list[OpenSite]:
    return [
        OpenSite(id=s.id, path=s.path, line=s.line, owner=s.owner, text=s.text, reason=s.reason)
        for s in ledger
        if s.fate == "open"
    ]
