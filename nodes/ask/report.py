"""How a question ends: an answer with what it rests on, or a stop with its name."""

from ...state import BUDGET_STOPS
from ...state.ask import AskState, Citation
from ...state.run import Update
from ...tools.citations import check_citations, problems
from .question import tree_of

UNOBSERVED = "This answer rests on no observation: it is the model's guess."


def report(state: AskState) -> Update:
    """Check the answer's citations, and say how far it can be trusted."""
    # A sample sees no observation, not even those of a ReAct loop that ran before it.
    steps = [step for step in state.steps if step.role == state.answered_by]
    observed = any(c.name != "finish" and not c.failed for step in steps for c in step.calls)
    citations = check_citations(state.answer, tree_of(state), steps) if state.base else []
    notes = [_fallback(state), _support(state, observed, citations), _doubtful_vote(state)]
    return {
        "status": "done",
        "stop": "finished",
        "message": "",
        "observed": observed,
        "citations": citations,
        "notes": [*state.notes, *filter(None, notes)],
    }


def stop(state: AskState) -> Update:
    """No answer. One that lost its vote is not offered in place of the fallback that failed."""
    message = state.message
    if state.loop.stop in BUDGET_STOPS:
        message = f"The model was stopped: {state.loop.stop}. Ask again with a larger budget."
    unanswered = {"answer": "", "answered_by": None}
    return {"status": "failed", "stop": state.loop.stop, "message": message, **unanswered}


def _fallback(state: AskState) -> str:
    return {
        ("react-then-cot-sc", "cot-sc"): "ReAct reached its step limit, so CoT-SC answered.",
        ("cot-sc-then-react", "react"): "No sample won half of the votes, so ReAct answered.",
    }.get((state.strategy, state.answered_by or ""), "")


def _support(state: AskState, observed: bool, citations: list[Citation]) -> str:
    wrong = problems(citations)
    unconfirmed = f"Citations that code could not confirm: {wrong}." if wrong else ""
    if not observed:
        return f"{UNOBSERVED} {unconfirmed}".strip()
    return "The answer cites no line." if state.base and not citations else unconfirmed


def _doubtful_vote(state: AskState) -> str:
    if state.answered_by != "cot-sc" or 2 * state.votes[state.answer] > state.samples:
        return ""
    early = f" Sampling ended early: {state.loop.stop}." if state.loop.stop else ""
    return f"It had no majority: {state.votes[state.answer]} of {state.samples} votes.{early}"
