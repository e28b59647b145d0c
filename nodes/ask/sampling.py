"""The strategies without tools: one chain of thought, or several and a vote."""

import re
import time
from collections import defaultdict
from itertools import takewhile

from ...state import Loop, Step
from ...state.ask import AskState
from ...state.run import Update
from ...tools.agent.history import dead_end, spent_budget
from ...tools.services.model import Halt, complete
from ..loop import spend, stopped
from ..prompts import prompt

ROLE = "cot"
# The temperature at which the ReAct paper draws its samples.
TEMPERATURE = 0.7
NO_ANSWER = "End with a line of the form Answer: ..."

_ANSWER = re.compile(r"(?is).*(?:^|\s)[*#]*(?:final )?answer\**:\**(.+)")


def sample(state: AskState) -> Update:
    """One chain of thought, which sees neither the other samples nor any observation."""
    state = state.model_copy(update={"loop": Loop(role=ROLE)})
    samples = _samples(state)
    if stop := dead_end(samples):
        return stopped(state, stop, samples[-1].fault or "")
    # Samples are no steps: they are what a loop that has spent its steps falls back on.
    if stop := spent_budget({**state.usage, "calls": 0}, state.limits):
        return stopped(state, stop, "")
    faulty = list(takewhile(lambda step: step.fault, reversed(samples)))[::-1]
    started, seconds = time.monotonic(), state.limits.seconds - state.usage["seconds"]
    temperature = TEMPERATURE if _wanted(state) > 1 else None
    try:
        step = complete(
            prompt("ask_cot"), state.brief, faulty, [], seconds=seconds, temperature=temperature
        )
    except Halt as halt:
        return {**stopped(state, halt.stop, halt.detail), "usage": spend(state.usage, started)}
    fault = step.fault or (None if _answer_in(step) else NO_ANSWER)
    step = step.but(number=len(state.steps) + 1, role=ROLE, fault=fault)
    return {"steps": [step], "loop": state.loop, "usage": spend(state.usage, started, step)}


def enough_samples(state: AskState) -> bool:
    return len(_answers(state)) >= _wanted(state)


def vote(state: AskState) -> Update:
    """The commonest answer wins; of two that tie, the one that came first."""
    alike: dict[str, list[str]] = defaultdict(list)
    for answer in _answers(state):
        alike[_normal(answer)].append(answer)
    votes = {same[0]: len(same) for same in sorted(alike.values(), key=len, reverse=True)}
    if not votes:
        return {}
    if state.strategy == "cot":
        return {"answer": next(iter(votes)), "answered_by": "cot"}
    return {"answer": next(iter(votes)), "answered_by": "cot-sc", "votes": votes}


def _wanted(state: AskState) -> int:
    return 1 if state.strategy == "cot" else state.samples


def _samples(state: AskState) -> list[Step]:
    return [step for step in state.steps if step.role == ROLE]


def _answers(state: AskState) -> list[str]:
    return [_answer_in(step) for step in _samples(state) if not step.fault]


def _answer_in(step: Step) -> str:
    found = _ANSWER.match(step.thought)
    return found[1].strip() if found else ""


def _normal(answer: str) -> str:
    """Case, quotes, a leading article and a full stop make no other answer. Signs and digits do."""
    words = re.sub(r"[`*\"'“”]", "", answer).casefold().rstrip(".! ").split()
    return " ".join(words[1:] if len(words) > 1 and words[0] in ("a", "an", "the") else words)
