"""The parameters that a new one might follow."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ....state import Change
from .. import names
from ..paths import area_of, untouchable
from ..reading.document import Document, read
from ..reading.lexing import Span
from ..tree import Tree
from ..writing.types import agree, is_plain, kind_of
from ..writing.values import kind_of_value
from .hits import Hit
from .scope import Scope
from .traits import Traits

_FILES = 40
# A name at the start of a line or of a list's item, which is where declarations have theirs.
_MAY_DECLARE = re.compile(
    r"""(?<![\w$-])[A-Za-z_][\w-]*(?=["']?\??[ \t]*(?:[:=;,){]|[ \t][\w*\[]|$))""", re.M
)


class Candidate(NamedTuple):
    name: str
    weight: float
    has_type: bool


def candidates_for(tree: Tree, change: Change) -> list[Candidate]:
    """The likeliest first."""
    scope, new = Scope(tree, change.scope), change.parameter
    declared = defaultdict[str, list[Hit]](list)
    for path in _files(tree, new, scope):
        for hit in _declarations(read(path, tree.read(path) or b""), scope):
            declared[names.key(hit.word)].append(hit)
    beside = {hit.subject.group for hit in declared.pop(names.key(new), []) if hit.subject}
    kind = kind_of(change.type) or kind_of_value(change.value)
    shared = {key: _shared_words(hits[0].word, new) for key, hits in declared.items()}
    closest = max(shared.values(), default=0)
    related = (hit for key, hits in declared.items() if 0 < closest == shared[key] for hit in hits)
    homes = beside | {hit.subject.group for hit in related if hit.subject}
    found = list[Candidate]()
    for key, hits in declared.items():
        groups = {hit.subject.group for hit in hits if hit.subject}
        if homes and not scope and not groups & homes:
            continue
        own = Traits(hits).kind
        has_type = bool(kind and own and agree(kind, own))
        fit = 1 if has_type else 0.5 if not (kind and own) else 0.1 if is_plain(own) else 0.02
        weight = fit * (1 + shared[key]) ** 3 * (1 + 0.01 * len(groups))
        found.append(Candidate(_spelling(hits), weight, has_type))
    return sorted(found, key=lambda candidate: -candidate.weight)


def _spelling(hits: list[Hit]) -> str:
    return hits[0].word.lstrip("_")


def _shared_words(name: str, other: str) -> float:
    """A common start counts in full, since that is how families of settings are named."""
    mine, theirs = names.words(name), names.words(other)
    start = next((i for i, (a, b) in enumerate(zip(mine, theirs, strict=False)) if a != b), None)
    start = min(len(mine), len(theirs)) if start is None else start
    return start + 0.6 * len(set(mine[start:]) & set(theirs[start:]))


def _files(tree: Tree, new: str, scope: Scope) -> list[str]:
    """The scope's files, or else those that hold the longest runs of the name's words."""
    parts = names.words(new)
    runs = [
        names.pattern("_".join(parts[start : start + size]))
        for size in range(len(parts), 0, -1)
        for start in range(len(parts) - size + 1)
    ]
    if scope:
        found = scope.files()
    else:
        longer = runs[: -len(parts)] or runs
        tree.snapshot.grep_each(longer)
        found = [path for run in longer for path in tree.grep(run)]
        if not any(area_of(path) == "code" for path in found):
            found = [path for run in runs[-len(parts) :] for path in tree.grep(run)]
        if not any(area_of(path) == "code" for path in found) and len(tree.paths()) <= 4 * _FILES:
            found = tree.paths()
    code = [path for path in dict.fromkeys(found) if area_of(path) == "code"][: 2 * _FILES]
    tree.snapshot.load(code)
    return [path for path in code if tree.read(path) and not untouchable(tree, path)][:_FILES]


def _declarations(doc: Document, scope: Scope) -> Iterator[Hit]:
    for match in _MAY_DECLARE.finditer(doc.text):
        end = (
            match.end()
            if not doc.language.is_program
            else match.start() + len(match[0].split("-")[0])
        )
        hit = Hit(doc, match.start(), end, Span(match.start(), end))
        if hit.word in ("self", "cls") or hit.is_prose or not hit.subject:
            continue
        is_key = hit.subject.role == "entry" and hit.context == "string"
        value = hit.subject.binding and hit.subject.binding.value
        if value and hit.subject.role == "statement" and "\n" in value.of(doc.text):
            continue
        is_named = (hit.declares or is_key) and hit.subject.name == hit.word
        if is_named and scope.holds(doc, hit.start):
            yield hit
