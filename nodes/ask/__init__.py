"""The nodes of `ask`."""

from .acting import acting_role, reads_repository
from .question import load_question
from .report import report, stop
from .sampling import enough_samples, sample, vote

__all__ = [
    "acting_role",
    "enough_samples",
    "load_question",
    "reads_repository",
    "report",
    "sample",
    "stop",
    "vote",
]
