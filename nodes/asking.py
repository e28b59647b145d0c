"""Pausing for a person. A node that asks reruns on resume, so it must have no side effect."""

from collections.abc import Callable

from langgraph.types import interrupt

from ..state import Answer, BadInput, Question
from ..state.run import Update
from ..tools.replies import read_answer
from .common import failure


def ask(question: Question, accept: Callable[[Answer], Update]) -> Update:
    """Ask until `accept` takes the answer. A rejection ends the run."""
    asked = question
    while True:
        reply = interrupt(asked.model_dump())
        try:
            answer = read_answer(reply)
            if answer.decision == "reject":
                return failure(f"Rejected at `{question.topic}`. Nothing was published.")
            limits = {"limits": answer.limits} if answer.limits else {}
            return {"answer": answer, "message": "", **limits, **accept(answer)}
        except BadInput as error:
            asked = question.but(text=f"{error}\n{question.text}")
