"""The parameters that a new one might follow."""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

from ....state import Change
from .. import names
from ..paths import area_of, untouchable
from ..reading.document import Document, read
from ..reading.lexing import Span, masked
from ..reading.units import Group, Unit
from ..tree import Tree
from ..writing.types import agree, is_plain, kind_of
from ..writing.values import kind_of_value, unquoted
from .hits import Hit
from .scope import Scope
from .traits import Traits

_FILES = 40
# What a file of settings says of each one.
_SCHEMA = names.word_set("default required description deprecationMessage")
_MAY_DECLARE = re.compile(
    r"""(?:(?<![\w$.-])|(?<=self\.)|(?<=this\.)|(?<=exports\.))\$?([A-Za-z_][\w-]*)"""
    r"""(?=["']?\??[ \t]*(?:[:=;,){]|[ \t][\w*\[]|$))""",
    re.MULTILINE,
)
# These configure the project's tools, not the project.
_TOOLING = re.compile(
    r"(^|/)(\.(?!env)|package\.json|[jt]sconfig|pom\.xml|pyproject|setup\.|tox\.|Makefile|LICEN[SC]E"
    r"|[\w.]*Dockerfile|docker-bake|\w+\.config\.\w+$|outputs\.tf|versions\.tf)|\.gradle"
)


class Candidate(NamedTuple):
    name: str
    weight: float
    has_type: bool
    is_related: bool
    """Whether its name shows it to be of the new one's family."""
    has_value: bool
    """Whether its default is the ticket's."""
    homes: frozenset[Group]

    @property
    def is_alike(self) -> bool:
        return self.has_type or self.has_value


def candidates_for(tree: Tree, change: Change) -> list[Candidate]:
    """The likeliest first. With no scope, only relatives count, unless the repository is small."""
    scope, new = Scope(tree, change.scope), change.parameter
    paths, is_everything = _files(tree, new, scope)
    declared = defaultdict[str, list[Hit]](list)
    for path in paths:
        for hit in _declarations(read(path, tree.read(path) or b""), scope):
            declared[names.key(hit.word)].append(hit)
    declared.pop(names.key(new), None)
    kind = kind_of(change.type) or kind_of_value(change.value)
    kinship = {key: max(_kinship(hit.word, new) for hit in hits) for key, hits in declared.items()}
    has_family = not scope and max(kinship.values(), default=0) >= 1
    found = [
        _candidate(hits, kind, change.value, kinship[key])
        for key, hits in declared.items()
        if kinship[key] >= 1 or is_everything
    ]
    if has_family and any(c.is_related and c.has_type for c in found):
        found = [candidate for candidate in found if candidate.is_related]
    return sorted(found, key=lambda candidate: -candidate.weight)


def _candidate(hits: list[Hit], kind: str | None, value: str | None, kinship: float) -> Candidate:
    traits = Traits(hits)
    own = traits.kind or (kind_of_value(unquoted(traits.default.text)) if traits.default else None)
    has_type = bool(kind and own and agree(kind, own))
    fit = 1 if has_type else 0.4 if not (kind and own) else 0.04 if is_plain(own) else 0.01
    has_value = bool(value and traits.is_default(value))
    homes = frozenset(hit.subject.group for hit in hits if hit.subject)
    # Parameters come in numbers, and a lone declaration is more often something else.
    company = min(max(len(home.names) for home in homes), 6) / 6
    weight = fit * (1 + kinship) ** 3 * (1 + 0.05 * min(len(homes), 5)) * company
    name = hits[0].word.lstrip("_")
    return Candidate(name, weight * (1 + has_value), has_type, kinship >= 1, has_value, homes)


def _kinship(name: str, new: str) -> float:
    """A common start counts most, since that is how families of settings are named."""
    mine, theirs = names.words(name), names.words(new)
    start = names.shared_start(mine, theirs)
    shared = start + 0.6 * len(set(mine[start:]) & set(theirs[start:]))
    is_alike = name.isupper() == new.isupper() and abs(len(mine) - len(theirs)) < 3
    # A name that the new one merely contains, as `max_size` does `size`, is no relative of it.
    return shared * (1 if is_alike and not set(mine) <= set(theirs) else 0.4)


def _files(tree: Tree, new: str, scope: Scope) -> tuple[list[str], bool]:
    """Where to look, and whether that is everywhere that the new parameter could belong."""

    def usable(paths: list[str]) -> list[str]:
        unique = dict.fromkeys(paths)
        return [path for path in unique if area_of(path) == "code" and not _TOOLING.search(path)]

    found = usable(scope.files() if scope else tree.paths())
    is_everything = bool(scope) or len(found) <= _FILES
    if not is_everything:
        found = usable(_files_sharing_words(tree, new))
    found = found[: 2 * _FILES]
    tree.snapshot.load(found)
    readable = [path for path in found if tree.read(path) and not untouchable(tree, path)]
    return readable[:_FILES], is_everything


def _files_sharing_words(tree: Tree, new: str) -> list[str]:
    """First those with a name that starts as the new one is written, then with its words."""
    parts = names.words(new)
    starts = [match.end() for match in re.finditer(r"[_-]|(?<=[a-z])(?=[A-Z])", new)]
    forms = [rf"\b{re.escape(new[:end])}[A-Za-z]" for end in reversed(starts) if end > 2]
    forms += [
        names.pattern("_".join(parts[first : first + size]))
        for size in range(len(parts), 1, -1)
        for first in range(len(parts) - size + 1)
    ]
    tree.snapshot.grep_each(forms)
    return [path for form in forms for path in tree.grep(form)]


def _declarations(doc: Document, scope: Scope) -> list[Hit]:
    found = list[Hit]()
    for match in _MAY_DECLARE.finditer(masked(doc.text, doc.language, strings=False)):
        word = match[1].partition("-")[0] if doc.language.is_program else match[1]
        span = Span(match.start(1), match.start(1) + len(word))
        hit = Hit(doc, *span, span)
        if word in ("self", "cls") or word.endswith("__") or not (unit := hit.subject):
            continue
        if unit.name == word and _is_parameter(hit, unit) and scope.holds(doc, hit.start):
            found.append(hit)
    # A key that each of many blocks has, such as `description`, describes those blocks.
    counts = Counter(hit.word for hit in found if not doc.language.is_program)
    return [hit for hit in found if counts[hit.word] < 3]


def _is_a_callbacks(hit: Hit) -> bool:
    """A callback's parameters are chosen by whatever calls it."""
    function = hit.doc.function_at(hit.start)
    role = function and function.parent and hit.doc.language.role_in(function.parent.type)
    return role == "argument" and any(unit.role == "parameter" for unit in hit.units[:2])


def _is_parameter(hit: Hit, unit: Unit) -> bool:
    binding, language = unit.binding, hit.doc.language.name
    if not binding or hit.is_prose or (binding.value and "\n" in binding.value.of(hit.doc.text)):
        return False
    if len(hit.word) < 2 or _is_a_callbacks(hit):
        return False
    if not hit.doc.language.is_program and hit.word in _SCHEMA:
        return False
    if language == "hcl":
        return unit is hit.units[-1] and (bool(binding.value) or unit.text.startswith("variable"))
    if language == "go" and not (binding.type or binding.value):
        return False
    is_receiver = language == "go" and hit.before == "func ("
    return not is_receiver and (hit.declares or (unit.role == "entry" and hit.context == "string"))
