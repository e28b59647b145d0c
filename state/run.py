"""The one state that every pattern's graph works on, with its input and its output."""

from typing import Any, Literal

from pydantic import BaseModel, Field

from .change import Change
from .checks import CheckReport
from .dialogue import Answer
from .loop import Limits, LoopState, Usage
from .patch import Patch
from .plan import Approval, Plan, Progress
from .publication import Publication
from .settings import Settings
from .site import OpenSite, Site
from .ticket import Ticket

FORMAT_VERSION = 1

Status = Literal["done", "failed", "needs_input"]
Update = dict[str, Any]


class RunInput(BaseModel):
    """What starts a run. Studio shows it as the input form."""

    ticket: str | dict[str, Any] = Field(
        description="The ticket's text, a file, a Jira key or URL, or an issue URL"
    )
    repo: str = Field(default=".", description="The repository's folder; on a server, a full path")
    auto_approve: bool = Field(default=False, description="Approve the plan without asking")
    checks: list[str] | None = Field(
        default=None, description="Commands that check the change; an empty list runs none"
    )
    publish: Literal["pull_request", "branch", "nothing"] = Field(
        default="pull_request", description="How far to take the finished change"
    )
    limits: Limits = Field(default=Limits(), description="Budgets for the model")
    revise: str | None = Field(
        default=None,
        description="Feedback on this thread's finished run; empty takes the review comments",
    )


class RunOutput(BaseModel):
    """What a run reports, at its end or at a pause. `--json` prints the same fields."""

    run_id: str = ""
    status: Status = "needs_input"
    message: str = ""
    """Why the run failed, what it asks, or what to do next."""
    branch: str | None = None
    pull_request_url: str | None = None
    verified: bool = False
    verification: str = ""
    """Why the result is, or is not, verified."""
    open_sites: list[OpenSite] = []
    usage: Usage = Usage(calls=0, tokens=0, seconds=0.0)
    notes: list[str] = []
    """What a reader should know about how the run was made."""


class RunState(RunInput, RunOutput, LoopState):
    format: int = FORMAT_VERSION
    source: Ticket = Ticket(title="")
    """The ticket, once loaded."""
    base: str = ""
    base_branch: str | None = None
    settings: Settings = Settings()

    plan: Plan = Plan(changes=[])
    doubts: list[str] = []
    """What has to be clarified before the plan can stand."""
    answers: list[str] = []
    """Clarifications and feedback from people, which count as part of the ticket."""
    ledger: list[Site] = []
    patch: Patch = Patch()
    draft: Patch = Patch()
    """The patch as code alone made it."""
    drafted: list[Change] = []
    """The changes that the draft was made for."""
    earlier_ledger: list[Site] = []
    """The ledger of the plan before this one, until its decisions are carried to the new draft."""

    answer: Answer | None = None
    """The reply to the latest question."""
    approval: Approval | None = None
    reviewed: str = ""
    """The digest of the patch that a person last saw."""

    summary: str = ""
    """The model's account of its edits. Empty until it has worked on the current plan."""
    progress: Progress = Progress()
    failed_trees: list[str] = []
    """Digests of the trees that failed the checks."""
    report: CheckReport = CheckReport()
    deviations: list[str] = []
    repairs: int = 0
    replans: int = 0

    publication: Publication = Publication()
