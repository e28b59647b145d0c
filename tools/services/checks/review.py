"""Whether a person must see the code before it runs."""

import re

from ....state import Change
from ....state.run import RunState
from ...code.tree import Tree
from .commands import choose_checks
from .sandbox import confinement

# No escapes, and nothing that a template, a shell or a format string would evaluate.
_STRING = re.compile(r"""(?<!\w)("[^"\\`$\n{}]*"|'[^'\\`$\n{}]*')(?!["'\w])""")
_ITEM = re.compile(r"[\[{( ]*+[\w.+-]*+[\]}) ]*+")
_TYPE = re.compile(r"[\w.,<>\[\]|*? ]*|(?i:(var)?char|decimal|numeric)\([\d, ]+\)")
_NAME = re.compile(r"[\w.-]*")


def needs_review(state: RunState, tree: Tree) -> bool:
    """Whether commands would run, unconfined, code from a model or a ticket that nobody saw."""
    from_model = bool(state.steps) and tree.patch != state.draft
    if not from_model and all(map(_is_plain, state.plan.changes)):
        return False
    runs = state.settings.regenerate or choose_checks(tree, state.settings, state.checks)
    unseen = bool(tree.changed()) and state.reviewed != tree.digest()
    return bool(runs) and unseen and confinement() == "absent"


def _is_plain(change: Change) -> bool:
    """Whether the change brings only literals and names, which do nothing when they are run."""
    items = re.split("[,:]", _STRING.sub("0", change.value or ""))
    return bool(
        all(map(_ITEM.fullmatch, items))
        and _TYPE.fullmatch(change.type or "")
        and _NAME.fullmatch(change.parameter + (change.new_name or ""))
    )
