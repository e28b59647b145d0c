"""Parse each changed file, and run the repository's checks."""

from ..state import CheckReport
from ..state.run import RunState, Update
from ..tools.code.ledger import Ledger
from ..tools.services.checks import choose_checks, regenerate, verify_tree
from ..tools.services.checks.copied_tests import reopen_failing_copies
from ..tools.services.model import model_is_set
from .common import edits, ledger_of, workspace_of


def verify(state: RunState) -> Update:
    """Find out whether the change works, and whether the checks can show it."""
    ledger = ledger_of(state)
    report = _check(state, ledger)
    if report.outcome == "failed" and not model_is_set():
        ledger = reopen_failing_copies(ledger, report, state.drafted)
    verdict = {"report": report, "verified": report.verified, "verification": report.reason}
    return edits(ledger) | verdict


def _check(state: RunState, ledger: Ledger) -> CheckReport:
    workspace, tree, settings = workspace_of(state), ledger.tree, state.settings
    report = regenerate(workspace, tree, settings)
    # After a repair the command finds its earlier work done, and that work is still its own.
    regenerated = sorted({*state.report.regenerated, *report.regenerated} & {*tree.changed()})
    if report.outcome != "failed":
        commands = choose_checks(tree, settings, state.checks)
        report = verify_tree(workspace, tree, commands, settings, state.plan.changes)
    return report.but(regenerated=regenerated)
