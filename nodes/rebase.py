"""Redo the change where its base has moved, or someone has added to its branch."""

from ..state.run import RunState, Update
from ..tools.publishing.destination import has_strangers, survey
from ..tools.publishing.errors import Refusal
from ..tools.publishing.publish import refuse_if_closed
from ..tools.publishing.rebasing import redo
from .common import failure, tree_of


def rebase(state: RunState) -> Update:
    """Follows `open_pr` or `revise`. A revision with nothing to do ends here, as done."""
    tree, place = tree_of(state), survey(state)
    try:
        refuse_if_closed(place.pull)
        if state.publication.moved:
            return redo(state, tree, place) | {"answer": None}
        if place.pull and place.pull.state == "merged":
            merged = f"{place.pull.url} is merged already"
            if state.answer:
                return failure(f"{merged}: file a new ticket for a further change.")
            return _done(f"{merged}, so nothing was added.")
        if place.base != state.base or has_strangers(state, place):
            return redo(state, tree, place)
    except Refusal as refusal:
        return failure(str(refusal))
    published = place.tip is not None and (place.pull is not None or place.hosting is None)
    if published and state.answer is None and state.publication.confirmed == tree.digest():
        return _done("There is nothing to revise: no new feedback, and the base has not moved.")
    return {}


def _done(message: str) -> Update:
    return {"status": "done", "message": message}
