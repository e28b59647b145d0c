"""Commit, create the branch and, where a forge is set up, push and open one pull request."""

from ..state.run import RunState, Update
from ..tools.publishing.errors import Refusal
from ..tools.publishing.publish import publish
from .common import failure, tree_of


def open_pr(state: RunState) -> Update:
    """Safe to run again. Sets `publication.moved` where the change has to be redone first."""
    tree = tree_of(state)
    if state.publish == "nothing" or not tree.changed():
        return {}
    try:
        return publish(state, tree)
    except Refusal as refusal:
        return failure(str(refusal))
