"""Handing a copied test that fails back to a person."""

import re

from ....state import Change, CheckReport, Site
from ...code.ledger import Ledger
from .probes import edited_tests


def reopen_failing_copies(ledger: Ledger, report: CheckReport, changes: list[Change]) -> Ledger:
    """Undo the draft's edits in each test that fails, and open their sites."""
    failures = "\n".join(report.failures)
    reasons = dict[int, str]()
    for path, case in edited_tests(ledger.tree):
        if re.search(rf"(?<!\w){re.escape(case.name)}(?!\w)", failures):
            for site in ledger.sites:
                if site.path == path and _is_copy(site, changes) and _edits(site, case.span):
                    reasons[site.id] = f"the test {case.name} fails with the copy of this"
    for id, reason in reasons.items():
        ledger.skip([id], reason, "code")
    return Ledger(ledger.tree, (s.but(fate="open") if s.id in reasons else s for s in ledger.sites))


def _is_copy(site: Site, changes: list[Change]) -> bool:
    drafted = site.fate == "edited" and site.decided_by == "code"
    return drafted and changes[site.change].action == "add"


def _edits(site: Site, span: tuple[int, int]) -> bool:
    return any(undo.start < span[1] and span[0] < undo.end for undo in site.toggle)
