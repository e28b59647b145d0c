"""Find and classify every site. No model."""

from ..state import open_sites
from ..state.run import RunState, Update
from ..tools.code.rewriter import find_sites
from ..tools.planning import mechanical, with_site_files
from .common import tree_of


def impact(state: RunState) -> Update:
    """List every site that the changes touch. A replan that kept the changes keeps the ledger."""
    if mechanical(state.plan) == state.drafted:
        return {}
    sites = find_sites(tree_of(state).base(), mechanical(state.plan), state.settings.protected)
    return {"ledger": sites, "open_sites": open_sites(sites), "earlier_ledger": state.ledger}


def survey(state: RunState) -> Update:
    """For a pattern that keeps no ledger: which files the approval is to cover."""
    return {"plan": with_site_files(tree_of(state).base(), state.plan)}
