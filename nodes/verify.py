"""Parse each changed file, and run the repository's checks."""

import json
import posixpath

from ..state import CheckReport
from ..state.run import RunState, Update
from ..tools.agent.editing import create_file, delete_file, edit_file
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
    # A file counts as regenerated only while nobody else has had a hand in it.
    earlier = set(state.report.regenerated) - _written_by_model(state)
    edited = set(tree.changed()) - earlier
    report = regenerate(workspace, ledger, settings)
    regenerated = sorted(set(tree.changed()) - edited)
    if report.outcome != "failed":
        commands = choose_checks(tree, settings, state.checks)
        report = verify_tree(workspace, tree, commands, settings, state.plan.changes)
    if report.outcome == "not_run" and state.checks == []:
        report = report.but(reason="no checks ran, because they were turned off")
    return report.but(regenerated=regenerated)


def _written_by_model(state: RunState) -> set[str]:
    writing = {tool.name for tool in (create_file, delete_file, edit_file)}
    calls = (call for step in state.steps for call in step.calls if call.name in writing)
    made = (call for call in calls if call.observation and not call.failed)
    return {posixpath.normpath(json.loads(call.arguments)["path"]) for call in made}
