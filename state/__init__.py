"""The data that a run is made of. This package imports nothing else of Paramwright."""

from .change import Action, Change
from .checks import CheckReport
from .dialogue import Answer, Question
from .errors import BadInput, ParamwrightError, ServiceError
from .loop import BUDGET_STOPS, Limits, Loop, Step, Stop, ToolCall, Usage
from .patch import Patch, Splice
from .plan import Approval, Expectation, Plan
from .settings import SETTINGS_FILE, Settings
from .site import Decider, OpenSite, Site, open_sites
from .ticket import Comment, Ticket

__all__ = [
    "BUDGET_STOPS",
    "SETTINGS_FILE",
    "Action",
    "Answer",
    "Approval",
    "BadInput",
    "Change",
    "CheckReport",
    "Comment",
    "Decider",
    "Expectation",
    "Limits",
    "Loop",
    "OpenSite",
    "ParamwrightError",
    "Patch",
    "Plan",
    "Question",
    "ServiceError",
    "Settings",
    "Site",
    "Splice",
    "Step",
    "Stop",
    "Ticket",
    "ToolCall",
    "Usage",
    "open_sites",
]
