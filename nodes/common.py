"""What several nodes need from the state, or write back to it."""

from pathlib import Path

from ..state import open_sites
from ..state.run import RunState, Update
from ..tools.agent import Desk
from ..tools.code.ledger import Ledger
from ..tools.code.tree import Tree
from ..tools.services.checks import choose_checks, needs_review, run_checks
from ..tools.services.workspace import Workspace

OUTPUT_FOR_MODEL = 4000


def told(state: RunState) -> str:
    """The ticket, with everything that people have added to it during the run."""
    stated = (f"Stated change: {change}" for change in state.source.changes)
    return "\n".join([state.source.text, *stated, *state.answers])


def workspace_of(state: RunState) -> Workspace:
    return Workspace(state.run_id, Path(state.repo), state.base)


def tree_of(state: RunState) -> Tree:
    return workspace_of(state).tree(state.patch)


def ledger_of(state: RunState) -> Ledger:
    return Ledger(tree_of(state), state.ledger)


def desk_of(state: RunState) -> Desk:
    def check(tree: Tree) -> str:
        if needs_review(state, tree):
            return "Not run: a person has to see your edits first. Go on to the end."
        workspace = workspace_of(state)
        commands = choose_checks(tree.base(), state.settings, state.checks)
        report = run_checks(workspace, tree, commands, state.settings)
        return f"{report.outcome}: {report.reason}\n{tail(report.output)}".strip()

    return Desk(ledger_of(state), state.settings, check)


def tail(output: str) -> str:
    """As much of the checks' output as a model needs; test runners sum up at the end."""
    return output[-OUTPUT_FOR_MODEL:]


def edits(ledger: Ledger) -> Update:
    sites = ledger.sites
    return {"patch": ledger.tree.patch, "ledger": sites, "open_sites": open_sites(sites)}


def noting(state: RunState, *notes: str) -> Update:
    return {"notes": list(dict.fromkeys([*state.notes, *notes]))}


def failure(message: str) -> Update:
    """Routers send a failed run to `stop`."""
    return {"status": "failed", "message": message}
