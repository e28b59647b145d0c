"""Make the edits that follow from the changes. No model."""

from ..state import Patch
from ..state.run import RunState, Update
from ..tools.code.ledger import Ledger
from ..tools.code.rewriter import rewrite
from ..tools.planning import mechanical
from ..tools.publishing.carry import carry
from .common import edits, failure, workspace_of

WAITING = "The plan is waiting for approval."


def draft(state: RunState) -> Update:
    changes = mechanical(state.plan)
    if changes == state.drafted:
        return {"message": WAITING}
    tree = workspace_of(state).tree()
    return _adopt(state, Ledger(tree, rewrite(tree, changes, state.settings.protected)))


def leave_open(state: RunState) -> Update:
    """In place of `draft`, to measure what the draft is worth: the model makes every edit."""
    if mechanical(state.plan) == state.drafted:
        return {"message": WAITING}
    sites = [site.but(toggle=[]) for site in state.ledger]
    return _adopt(state, Ledger(workspace_of(state).tree(), sites))


def _adopt(state: RunState, ledger: Ledger) -> Update:
    """Start from the new draft, and repeat on it what was done to the one before."""
    made: Patch = ledger.tree.patch
    workspace = workspace_of(state)
    if state.patch != state.draft or state.earlier_ledger:
        old_draft, old_final = workspace.tree(state.draft), workspace.tree(state.patch)
        lost = carry(old_draft, old_final, state.earlier_ledger, ledger)
        # Before anything is published, what is lost is the model's own work, which it redoes.
        if lost and state.publication.commit:
            return failure(f"The new plan conflicts with published edits: {' '.join(lost)}")
    drafted = mechanical(state.plan)
    return edits(ledger) | {
        "draft": made,
        "drafted": drafted,
        "earlier_ledger": [],
        "message": WAITING,
    }
