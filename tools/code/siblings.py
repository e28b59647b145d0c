"""Choosing the sibling of a new parameter: by its type and its containers, and by trying it."""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

from ...state import BadInput, Change
from . import names
from .actions.decide import decide
from .finding.candidates import Candidate, candidates_for
from .finding.scope import Scope
from .paths import area_of
from .reading.lexing import tokens
from .reading.units import NOTES
from .tree import Tree

_TRIED = 12
_MOST_FILES = 40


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
    candidates = _worth_trying(tree, change)
    listed = [candidate.name for candidate in candidates]
    if not candidates:
        return Choice(None, "No parameter near it has its type or shares a word with it.", [])
    trials = [trial for candidate in candidates if (trial := _try(tree, change, candidate)).places]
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
    is_backed = best.candidate.is_related or best.candidate.has_type or len(camps[0]) > 1
    if not is_backed or (best.open_sites and not best.candidate.is_related):
        return Choice(None, "No candidate is clearly of its kind.", leaders)
    return Choice(best.candidate.name, _reason(best, camps[0]), listed)


def _worth_trying(tree: Tree, change: Change) -> list[Candidate]:
    """The likeliest, without the words that are too common to have one meaning."""
    likeliest = candidates_for(tree, change)[:_TRIED]
    likeliest = [c for c in likeliest if c.weight * _TRIED**2 >= likeliest[0].weight]
    tree.snapshot.grep_each(names.pattern(c.name) for c in likeliest)
    scope = Scope(tree, change.scope)

    def spread(candidate: Candidate) -> int:
        paths = [p for p in tree.grep(names.pattern(candidate.name)) if area_of(p) == "code"]
        return (
            sum(map(scope.concerns, paths)) if len(names.words(candidate.name)) < 2 else len(paths)
        )

    return [candidate for candidate in likeliest if spread(candidate) <= _MOST_FILES]


def _weight(camp: list[_Trial]) -> float:
    return sum(trial.weight for trial in camp)


def _when_nothing_is_added(tree: Tree, change: Change, listed: list[str]) -> Choice:
    if tree.grep(names.pattern(change.parameter)):
        return Choice(listed[0], f"{change.parameter} is beside it everywhere already", listed)
    return Choice(None, "No candidate has plumbing to copy.", listed)


def _try(tree: Tree, change: Change, candidate: Candidate) -> _Trial:
    decisions = decide(tree, change.but(like=candidate.name)).decisions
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
