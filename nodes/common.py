"""What several nodes need from the state, or write back to it."""

from pathlib import Path

from ..state import open_sites
from ..state.run import RunState, Update
from ..tools.code.ledger import Ledger
from ..tools.code.tree import Tree
from ..tools.services.workspace import Workspace


def workspace_of(state: RunState) -> Workspace:
    return Workspace(state.run_id, Path(state.repo), state.base)


def tree_of(state: RunState) -> Tree:
    return workspace_of(state).tree(state.patch)


def ledger_of(state: RunState) -> Ledger:
    return Ledger(tree_of(state), state.ledger)


def edits(ledger: Ledger) -> Update:
    sites = ledger.sites
    return {"patch": ledger.tree.patch, "ledger": sites, "open_sites": open_sites(sites)}


def noting(state: RunState, *notes: str) -> Update:
    return {"notes": list(dict.fromkeys([*state.notes, *notes]))}


def failure(message: str) -> Update:
    """Routers send a failed run to `stop`."""
    return {"status": "failed", "message": message}
