"""The three steps of the one ReAct loop, and the `Role` that gives a loop its job."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from ..state import BUDGET_STOPS, Loop, Step, Stop, Usage
from ..state.loop import LoopState
from ..state.run import Update
from ..tools.agent import Desk, Done, Tool
from ..tools.agent.acting import carry_out, thought_of
from ..tools.agent.history import dead_end, last_trouble, spent_budget, trimmed
from ..tools.services.model import Halt, complete
from .common import desk_of, edits


@dataclass(frozen=True)
class Brief:
    """The job for the model, and anything to record as it starts."""

    text: str
    update: Update | None = None
    continues: bool = False
    """Keep the conversation, and give `text` as the observation of its last call."""


@dataclass(frozen=True)
class Role[State: LoopState]:
    name: str
    prompt: str
    """The system message."""
    tools: Sequence[Tool]
    """A tool that returns `Done` ends the loop; its signature is the loop's typed result."""
    start: Callable[[State], Brief | Done]
    """Briefs the model, or returns the result where code can work it out alone."""
    desk: Callable[[Any], Desk] = desk_of
    thoughts: bool = True


def begin[State: LoopState](role: Role[State], state: State) -> Update:
    """Start the role's loop, or take it up where a budget stopped it."""
    if state.loop.role == role.name and state.loop.stop in BUDGET_STOPS:
        return {"loop": state.loop.but(stop=None), "message": ""}
    start = role.start(state)
    if isinstance(start, Done):
        return {"loop": Loop(role=role.name, stop="finished"), **start.update}
    update = {"message": "", **(start.update or {})}
    if start.continues:
        *calls, last = state.steps[-1].calls
        step = state.steps[-1].but(calls=[*calls, last.but(observation=start.text, failed=True)])
        return {**update, "loop": state.loop.but(stop=None), "steps": [step]}
    return {**update, "loop": Loop(role=role.name, brief=start.text, first_step=len(state.steps))}


def think[State: LoopState](role: Role[State], state: State) -> Update:
    """One model call, unless a budget is spent or the model is getting nowhere."""
    history = state.steps[state.loop.first_step :]
    if stop := dead_end(history):
        return stopped(state, stop, last_trouble(history[-1]))
    if stop := spent_budget(state.usage, state.limits):
        return stopped(state, stop, "Resume it with a larger budget.")
    started = time.monotonic()
    schemas = [tool.schema for tool in role.tools]
    seconds = state.limits.seconds - state.usage["seconds"]
    try:
        step = complete(
            role.prompt,
            state.loop.brief,
            trimmed(history),
            schemas,
            seconds=seconds,
            thoughts=role.thoughts,
        )
    except Halt as halt:
        return {**stopped(state, halt.stop, halt.detail), "usage": spend(state.usage, started)}
    thought = thought_of(step) if role.thoughts else ""
    step = step.but(number=len(state.steps) + 1, role=role.name, thought=thought)
    return {"steps": [step], "usage": spend(state.usage, started, step)}


def act[State: LoopState](role: Role[State], state: State) -> Update:
    """Carry out the latest step's calls, and record what each one showed."""
    started, step = time.monotonic(), state.steps[-1]
    desk = cache(lambda: role.desk(state))
    calls, done = carry_out(step.calls, role.tools, desk=desk, state=lambda: state)
    update: Update = {"steps": [step.but(calls=calls)], "usage": spend(state.usage, started)}
    if desk.cache_info().currsize:
        update |= edits(desk().ledger)
    if done:
        update |= {"loop": state.loop.but(stop="finished"), **done.update}
    return update


def stopped(state: LoopState, stop: Stop, detail: str) -> Update:
    message = f"The model was stopped in {state.loop.role}: {stop}. {detail}".strip()
    return {"loop": state.loop.but(stop=stop), "message": message}


def spend(usage: Usage, started: float, step: Step | None = None) -> Usage:
    return Usage(
        calls=usage["calls"] + (step is not None),
        tokens=usage["tokens"] + (step.tokens if step else 0),
        seconds=round(usage["seconds"] + time.monotonic() - started, 3),
    )
