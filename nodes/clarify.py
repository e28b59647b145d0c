"""Ask the person what neither code nor the model could work out."""

from ..state import Answer, BadInput, Plan, Question
from ..state.run import RunState, Update
from ..tools import planning
from ..tools.replies import HOW_TO_AMEND, amended
from ..tools.services.model import model_is_set
from .asking import ask
from .common import tree_of


def clarify(state: RunState) -> Update:
    text = "\n".join(state.doubts)

    def accept(answer: Answer) -> Update:
        if not answer.text:
            raise BadInput("This question needs an answer in words.")
        answers = [*state.answers, f"Asked: {text}\nAnswer: {answer.text}"]
        if model_is_set():
            return {
                "answers": answers,
                "doubts": ["Apply the answer that ends the ticket."],
                "answer": None,
            }
        return {"answers": answers, "doubts": [], "answer": None, **amend(state, answer.text)}

    how = "Answer in your own words." if model_is_set() else HOW_TO_AMEND
    return ask(Question(topic="clarify", text=text, how_to_answer=how, plan=state.plan), accept)


def amend(state: RunState, text: str) -> Update:
    """With no model, a reply corrects the first change that is in doubt."""
    _, doubts = planning.confirmed(tree_of(state).base(), state.plan)
    return {"plan": Plan(changes=amended(state.plan.changes, min(doubts, default=None), text))}
