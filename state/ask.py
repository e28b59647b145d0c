"""The state of `ask`, with its input and its output."""

from typing import Literal, TypedDict

from pydantic import BaseModel, Field

from .loop import Limits, LoopState, Stop, Usage
from .run import Status
from .settings import Settings

Strategy = Literal["react", "act", "cot", "cot-sc", "react-then-cot-sc", "cot-sc-then-react"]

DEFAULT_SAMPLES = 5
MOST_SAMPLES = 40
ASK_LIMITS = Limits(steps=12)


class Citation(TypedDict):
    path: str
    line: int
    end_line: int
    text: str
    """The first cited line, as the commit has it."""
    problem: str | None
    """Why code could not confirm it."""


def place_of(citation: Citation) -> str:
    end = f"-{citation['end_line']}" if citation["end_line"] != citation["line"] else ""
    return f"{citation['path']}:{citation['line']}{end}"


class AskInput(BaseModel):
    """What starts a question. Studio shows it as the input form."""

    question: str = Field(description="A question about the repository")
    repo: str = Field(default=".", description="The repository's folder; on a server, a full path")
    strategy: Strategy = Field(default="react", description="How the model works on it")
    samples: int = Field(
        default=DEFAULT_SAMPLES,
        ge=1,
        le=MOST_SAMPLES,
        description="How many answers CoT-SC votes on",
    )
    limits: Limits = Field(default=ASK_LIMITS, description="Budgets; samples are not steps")


class AskOutput(BaseModel):
    """What a question reports. `--json` prints the same fields."""

    run_id: str = ""
    status: Status = "needs_input"
    """`done` or `failed` once the graph has ended; a question never pauses."""
    message: str = ""
    """Why there is no answer."""
    stop: Stop | None = None
    answer: str = ""
    answered_by: Literal["react", "act", "cot", "cot-sc"] | None = None
    observed: bool = False
    """Whether the model had seen the result of any tool when it answered."""
    citations: list[Citation] = []
    votes: dict[str, int] = {}
    """The sampled answers, the winner first."""
    usage: Usage = Usage(calls=0, tokens=0, seconds=0.0)
    notes: list[str] = []
    """What a reader should know before trusting the answer."""


class AskState(AskInput, AskOutput, LoopState):
    base: str = ""
    """The commit that is read. Empty where the tools are all the caller's own."""
    settings: Settings = Settings()
    brief: str = ""
    """The question as every strategy puts it to the model."""
