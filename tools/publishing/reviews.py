"""Review comments as feedback. Anyone may comment, so only those who could push are heard."""

from pathlib import Path
from typing import NamedTuple

from ...state import BadInput
from ...state.run import RunState
from ..services.forges import Forge, ForgeError, ReviewComment, hosting_of
from ..services.secrets import redact
from ..services.tickets.markdown import visible

FEEDBACK_CHARACTERS = 50_000


class Feedback(NamedTuple):
    text: str = ""
    ids: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


def review_feedback(state: RunState) -> Feedback:
    """The comments that no published revision has dealt with yet, oldest first."""
    number = state.publication.number
    if number is None:
        return Feedback()
    hosting = hosting_of(Path(state.repo))
    if isinstance(hosting, str):
        raise BadInput(f"To read the comments on {state.pull_request_url}, {hosting}.")
    new = [c for c in hosting.forge.comments(number) if c.id not in state.publication.taken]
    objections = {author: _objection(hosting.forge, author) for author in {c.author for c in new}}
    heard = sorted((c for c in new if not objections[c.author]), key=lambda c: c.written)
    text = redact("\n\n".join(filter(None, map(_worded, heard))))
    if len(text) > FEEDBACK_CHARACTERS:
        raise BadInput(
            f"The review comments are longer than {FEEDBACK_CHARACTERS:,} characters: "
            "give the feedback with --answer."
        )
    notes = [f"Comments by {who} were left out: {why}." for who, why in objections.items() if why]
    return Feedback(text, tuple(c.id for c in heard), tuple(sorted(notes)))


def _objection(forge: Forge, author: str) -> str | None:
    try:
        return None if forge.may_write(author) else "they have no write access"
    except ForgeError as error:
        if error.status != 403 or "rate limit" in error.words.lower():
            raise
        return "the token is not allowed to see whether they have write access"


def _worded(comment: ReviewComment) -> str:
    place = ":".join(str(part) for part in (comment.path, comment.line) if part)
    body = visible(comment.body).strip()
    return body and f"Review comment by {comment.author}{place and f' on {place}'}:\n{body}"
