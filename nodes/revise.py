"""Take up a finished run again, with the given feedback or with its review comments."""

from ..state import Answer, Loop
from ..state.run import RunState, Update
from ..tools.publishing.reviews import Feedback, review_feedback
from ..tools.services.secrets import redact
from .common import noting


def revise(state: RunState) -> Update:
    given = redact(state.revise or "").strip()
    feedback = Feedback(given) if given else review_feedback(state)
    publication = state.publication.but(
        pending=list(feedback.ids),
        revised=state.publication.revised or bool(feedback.text),
        rebases=0,
        moved=False,
    )
    earlier = [answer for answer in state.answers if answer != feedback.text]
    return noting(state, *feedback.notes) | {
        "revise": None,
        "answer": Answer(decision="feedback", text=feedback.text) if feedback.text else None,
        "answers": [*earlier, feedback.text] if feedback.text else earlier,
        "publication": publication,
        "status": "needs_input",
        "message": "",
        "verified": state.verified and not feedback.text,
        "loop": Loop(),
        "repairs": 0,
        "replans": 0,
    }
