"""Choosing the sibling of a new parameter: by its type and its containers, and by trying it."""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

from ...state import BadInput, Change
from . import names
from .actions.add import copying
from .finding.candidates import Candidate, candidates_for
from .finding.scope import Scope
from .finding.search import Search, search_for
from .paths import area_of
from .reading.lexing import tokens
from .reading.units import NOTES
from .tree import Tree

_TRIED = 12
_MOST_FILES = 40
_MANY = 5


class Choice(NamedTuple):
    name: str | None
    """None where the candidates disagree."""
    reason: str
    candidates: list[str]


class _Trial(NamedTuple):
    candidate: Candidate
    draft: frozenset[tuple[tuple[str, str], int]]
    """The code that following it would add: each file's tokens, counted."""
    places: int
    open_sites: int

    @property
    def weight(self) -> float:
        """Plumbing speaks for a candidate, and logic of its own against it."""
        return self.candidate.weight * self.places**0.5 / (1 + 4 * self.open_sites)


def with_sibling(tree: Tree, change: Change) -> Change:
    if change.action != "add" or change.like:
        return change
    choice = choose_sibling(tree, change)
    if not choice.name:
        raise BadInput(f"Name the parameter that {change.parameter} should follow, with `like`.")
    return change.but(like=choice.name)


def choose_sibling(tree: Tree, change: Change) -> Choice:
    candidates = candidates_for(tree, change)
    searches = _worth_trying(tree, change, candidates)
    listed = [candidate.name for candidate in searches]
    if not searches:
        return Choice(None, "No parameter near it has its type or shares a word with it.", [])
    trials = [trial for pair in searches.items() if (trial := _try(change, *pair)).places]
    if not trials:
        return _when_nothing_is_added(tree, change, listed)
    by_draft = defaultdict[object, list[_Trial]](list)
    for trial in trials:
        by_draft[trial.draft].append(trial)
    camps = sorted(by_draft.values(), key=lambda camp: -_weight(camp))
    best = max(camps[0], key=lambda trial: trial.weight)
    leaders = [camp[0].candidate.name for camp in camps[:5]]
    if len(camps) > 1 and _weight(camps[0]) < 2 * _weight(camps[1]):
        return Choice(None, "The candidates are treated differently from each other.", leaders)
    if not best.candidate.is_related and (doubt := _doubt(change, best, camps, candidates)):
        return Choice(None, doubt, leaders)
    return Choice(best.candidate.name, _reason(best, camps[0]), listed)


def _doubt(
    change: Change, best: _Trial, camps: list[list[_Trial]], candidates: list[Candidate]
) -> str | None:
    """Why a candidate that is not of the new parameter's family may not do."""
    is_seconded = len(camps[0]) > 1
    if best.open_sites or not (is_seconded or (change.scope and best.candidate.is_alike)):
        return "No candidate is clearly of its kind."
    has_rival = any(not trial.open_sites for camp in camps[1:] for trial in camp)
    if has_rival and not (change.type or change.value):
        return "The candidates differ, and the ticket gives no type or value to tell them apart."
    elsewhere = Counter(group for c in candidates for group in c.homes - best.candidate.homes)
    shared = {home for c in candidates if c.homes & best.candidate.homes for home in c.homes}
    rivals = [home for home, size in elsewhere.items() if size >= _MANY and home not in shared]
    if rivals and not change.scope:
        return f"It could belong in several places, such as {rivals[0].doc.path}: give a scope."
    return None


def _worth_trying(tree: Tree, change: Change, ranked: list[Candidate]) -> dict[Candidate, Search]:
    """The likeliest, without the words that are too common to have one meaning."""
    likeliest = [c for c in ranked[:_TRIED] if c.weight * _TRIED**2 >= ranked[0].weight]
    if not likeliest:
        return {}
    found = tree.grep("|".join(names.pattern(candidate.name) for candidate in likeliest))
    scope = Scope(tree, change.scope)
    code = [path for path in found if area_of(path) == "code" and scope.concerns(path)]
    searches = dict[Candidate, Search]()
    for candidate in likeliest:
        spelling = names.byte_regex(candidate.name)
        paths = tuple(path for path in code if spelling.search(tree.read(path) or b""))
        if len(paths) <= _MOST_FILES:
            searches[candidate] = search_for(tree, candidate.name, change.scope, paths)
    return searches


def _weight(camp: list[_Trial]) -> float:
    return sum(trial.weight for trial in camp)


def _when_nothing_is_added(tree: Tree, change: Change, listed: list[str]) -> Choice:
    if tree.grep(names.pattern(change.parameter)):
        return Choice(listed[0], f"{change.parameter} is beside it everywhere already", listed)
    return Choice(None, "No candidate has plumbing to copy.", listed)


def _try(change: Change, candidate: Candidate, search: Search) -> _Trial:
    addition = copying(search, change.but(like=candidate.name))
    decisions = addition.decisions + addition.mentions()
    in_code = [d for d in decisions if d.hit.doc.area == "code" and d.fate != "skipped"]
    made = [d for d in in_code if d.fate == "edited" and not (d.unit and d.unit.role in NOTES)]
    added = Counter(
        (decision.hit.doc.path, token)
        for decision in made
        for splice in decision.splices
        for token in tokens(splice.text, decision.hit.doc.language)
        if re.match(r"""["']?[\w-]+["']?$""", token) and token != "-"
    )
    open_sites = sum(decision.fate == "open" for decision in in_code)
    return _Trial(candidate, frozenset(added.items()), len(made), open_sites)


def _reason(best: _Trial, camp: list[_Trial]) -> str:
    facts = ["it has the same type"] if best.candidate.has_type else []
    facts.append(f"its plumbing runs through {best.places} place{'s' * (best.places > 1)}")
    facts += [] if best.open_sites else ["it has no logic of its own"]
    others = [trial.candidate.name for trial in camp if trial is not best][:3]
    facts += [f"following {' or '.join(others)} gives the same code"] if others else []
    return "; ".join(facts)
