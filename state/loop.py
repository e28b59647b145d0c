"""The record and the budgets of the ReAct loops."""

from typing import Annotated, Any, Literal, TypedDict

from pydantic import BaseModel, Field

from .record import Record

Stop = Literal[
    "finished",
    "step limit",
    "token limit",
    "time limit",
    "repeating",
    "malformed replies",
    "context overflow",
]
BUDGET_STOPS: tuple[Stop, ...] = ("step limit", "token limit", "time limit")


class Limits(Record):
    steps: int = Field(default=30, description="Model calls in the whole run")
    tokens: int = Field(default=200_000, description="Tokens in the whole run")
    seconds: int = Field(default=1800, description="Time in the loops, less waits for a person")
    repairs: int = Field(default=3, description="For a change: tries after failed checks")
    replans: int = Field(default=2, description="For a change: new plans after a deviation")


class Usage(TypedDict):
    calls: int
    tokens: int
    seconds: float


class ToolCall(Record):
    id: str = ""
    name: str
    arguments: str
    """JSON as the model wrote it, which may be broken."""
    observation: str | None = None
    failed: bool = False
    malformed: bool = False
    """It named no tool, or its arguments did not fit."""


class Step(Record):
    """One model call: a thought, the actions it chose, and what each one showed."""

    number: int = 0
    role: str = ""
    thought: str = ""
    calls: list[ToolCall] = []
    fault: str | None = None
    """Why the reply could not be used, worded for the model."""
    provider: dict[str, Any] = {}
    """Fields of the reply that the server needs back, such as thought signatures."""
    tokens: int = 0


class Loop(Record):
    """The loop that is running, or that ran last."""

    role: str = ""
    brief: str = ""
    first_step: int = 0
    stop: Stop | None = None


def merge_steps(steps: list[Step], newer: list[Step]) -> list[Step]:
    """Add steps, or replace them by number, so that writing one twice does no harm."""
    return list({step.number: step for step in [*steps, *newer]}.values())


class LoopState(BaseModel):
    """What the ReAct subgraph needs of any state that it runs on."""

    limits: Limits = Limits()
    usage: Usage = Usage(calls=0, tokens=0, seconds=0.0)
    message: str = ""
    loop: Loop = Loop()
    steps: Annotated[list[Step], merge_steps] = []
