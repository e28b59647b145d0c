"""Deciding one change. Checking, listing and drafting it all ask, so the answer is kept."""

from functools import lru_cache
from typing import NamedTuple

from ....state import Change
from .. import names
from ..finding.search import Search, name_in_code, search_for
from ..tree import FrozenTree, Tree
from .add import add
from .change_type import change_type
from .decision import Decision
from .imports import with_imports
from .remove import remove
from .rename import rename
from .set_value import set_value

_ACTIONS = {"rename": rename, "remove": remove, "set_value": set_value, "change_type": change_type}


class Outcome(NamedTuple):
    search: Search
    decisions: list[Decision]


def decide(tree: Tree, change: Change, earlier: tuple[str, ...] = ()) -> Outcome:
    return _decide(tree.frozen(), change.model_dump_json(), earlier)


@lru_cache(maxsize=32)
def _decide(frozen: FrozenTree, change_json: str, earlier: tuple[str, ...]) -> Outcome:
    tree = frozen.thawed()
    change = Change.model_validate_json(change_json)
    subject = change.like or "" if change.action == "add" else change.parameter
    other = change.parameter if change.action == "add" else change.new_name
    tree.snapshot.grep_each(names.pattern(name) for name in (subject, other) if name)
    in_code = name_in_code(tree, subject)
    # What is left without the prefix may be the new name, which is no spelling of the old.
    is_new = names.key(in_code) == names.key(other or "")
    search = search_for(tree, subject if is_new else in_code, change.scope)
    change = _without_prefix(change, subject, search.name)
    if change.action == "add":
        decisions = add(search, change, earlier)
    else:
        decisions = _ACTIONS[change.action](search, change)
    return Outcome(search, with_imports(tree, change, decisions))


def _without_prefix(change: Change, given: str, in_code: str) -> Change:
    """The new name loses the prefix that the old one has only outside the code."""
    cut = len(names.words(given)) - len(names.words(in_code))
    field = "parameter" if change.action == "add" else "new_name"
    new = getattr(change, field) or ""
    if not cut or names.words(new)[:cut] != names.words(given)[:cut]:
        return change
    if given.endswith(f".{in_code}"):
        return change.but(**{field: new.split(".", given.count("."))[-1]})
    return change.but(**{field: "_".join(names.written_words(new)[cut:])})
