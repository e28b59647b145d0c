"""Judging a finished tree against what was asked. No model has a say in it."""

from ...state.run import RunState
from ..code.tree import Tree
from .evidence import Evidence
from .files import file_faults, text_faults
from .neighbours import neighbour_faults
from .sites import site_faults
from .tests import altered_selection, weakened_tests
from .values import value_faults

MAX_LISTED = 30
_RULES = (
    file_faults,
    site_faults,
    value_faults,
    neighbour_faults,
    weakened_tests,
    altered_selection,
    text_faults,
)


def find_deviations(state: RunState, tree: Tree) -> list[str]:
    """Sentences that each say where the tree departs from the plan, and what was expected."""
    evidence = Evidence(state, tree)
    found = list(dict.fromkeys(sentence for rule in _RULES for sentence in rule(evidence)))
    more = len(found) - MAX_LISTED
    return found if more <= 0 else [*found[:MAX_LISTED], f"There are {more} more like these."]
