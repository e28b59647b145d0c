"""Judge the final tree against the ticket and the plan."""

from ..state.run import RunState, Update
from ..tools.deviation import find_deviations
from ..tools.publishing.pushed import own_work
from .common import tree_of


def check_deviation(state: RunState) -> Update:
    """List what departs from the plan. Nothing is published while the list has an entry."""
    return {"deviations": find_deviations(*own_work(state, tree_of(state)))}
