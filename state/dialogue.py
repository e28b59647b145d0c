"""What a paused run asks a person, and what the person can answer."""

from typing import Literal

from .loop import Limits
from .plan import Plan
from .record import Record
from .site import Site

Topic = Literal["clarify", "approve", "review", "budget"]


class Question(Record):
    topic: Topic
    text: str
    how_to_answer: str
    plan: Plan | None = None
    ledger: list[Site] = []
    diff: str = ""
    notes: list[str] = []


class Answer(Record):
    decision: Literal["approve", "reject", "feedback"] = "approve"
    text: str = ""
    """The feedback, or the reply to a clarification."""
    take: list[int] = []
    """Sites whose proposed edit is to be made."""
    skip: list[int] = []
    """Sites to leave as the base commit has them."""
    files: dict[str, str] = {}
    """The whole new text of files that were edited by hand."""
    limits: Limits | None = None
