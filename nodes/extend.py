"""A run that has spent a budget waits for a larger one."""

from ..state import Answer, BadInput, Question
from ..state.run import RunState, Update
from ..tools.agent.history import spent_budget
from .asking import ask

HOW_TO_ANSWER = "Give larger limits, approve to double the budgets, or reject."


def extend(state: RunState) -> Update:
    def accept(answer: Answer) -> Update:
        if answer.decision == "feedback":
            raise BadInput("Only a larger budget lets the run go on.")
        old = state.limits
        doubled = old.but(steps=old.steps * 2, tokens=old.tokens * 2, seconds=old.seconds * 2)
        limits = answer.limits or doubled
        if stop := spent_budget(state.usage, limits):
            raise BadInput(f"That is still within what the run has spent: {stop}.")
        return {"limits": limits, "answer": None}

    return ask(Question(topic="budget", text=state.message, how_to_answer=HOW_TO_ANSWER), accept)
