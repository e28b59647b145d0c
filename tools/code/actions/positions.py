"""Keeping the arguments of calls in step with a signature that gains or loses a parameter."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ....state import Splice
from ..finding.foreign import foreign_callee
from ..finding.hits import Hit
from ..finding.receivers import is_instance
from ..reading import calls
from ..reading.document import Document, read
from ..reading.lexing import Span
from ..reading.units import Group, Unit
from ..tree import Tree
from ..writing import layout

_DESTRUCTURES = re.compile(r"(?:\bva[lr] |\bfor \(|\{ )\(([\w\s,]+)\)\s*(?:=|in\b|->)")
_BUILT_IN = re.compile(
    r"add|append|format|get|insert|join|map|pop|push|put|remove|replace|set|split|update|write"
)
_TRAILING = re.compile(r"^(?:callback|cb|done|next)\b|:\s*(?:suspend\s*)?[\w.]*\(.*\)\s*->")


@dataclass(frozen=True)
class Signature:
    """A list of parameters, seen from the one at a hit."""

    hit: Hit
    unit: Unit

    @property
    def name(self) -> str:
        return calls.signature_name(self.unit.group)

    @property
    def position(self) -> int | None:
        return calls.position_of(self.unit, self.hit.start)

    @property
    def parameters(self) -> list[Unit]:
        return calls.positional_parameters(self.unit.group)

    @property
    def anchor(self) -> Unit:
        """What a new parameter follows, so that existing callers keep their meaning."""
        units, positional = self.unit.group.units, self.parameters
        if self.position is None:
            return self.unit
        if self._takes_the_rest:
            return [unit for unit in units if not unit.text.startswith("**")][-1]
        last = positional[-1]
        is_trailing = last is not self.unit and _TRAILING.search(last.code)
        return positional[-2] if is_trailing and last.doc.language.name != "python" else last

    @property
    def _takes_the_rest(self) -> bool:
        return any(re.match(r"\*\w", unit.text) for unit in self.unit.group.units)

    @property
    def new_position(self) -> int | None:
        """None where the new parameter can only be passed by name."""
        if self.position is None or self._takes_the_rest:
            return None
        return sum(unit.index <= self.anchor.index for unit in self.parameters)

    @property
    def shifts_others(self) -> bool:
        """Whether a callback or a variable list of arguments comes after the new parameter."""
        last = self.anchor.next
        return bool(last and self.new_position) and self.unit.doc.language.name != "python"

    @property
    def doubt_about_removal(self) -> str | None:
        """Why the signature cannot lose the parameter, whatever is done with its calls."""
        doc, group = self.unit.doc, self.unit.group
        if doc.language.name not in ("java", "kotlin") or self.unit.declarators:
            return None
        left = _types([unit for unit in group.units if unit is not self.unit])
        for other in calls.lists_in(doc, re.escape(self.name)):
            is_overload = other.role == "parameter" and other is not group
            same_class = is_overload and doc.class_at(other.start) == doc.class_at(group.start)
            if same_class and _types(other.units) == left:
                return f"without it, this is the same as another {self.name}"
        return None

    def accepts(self, arguments: Group) -> bool:
        return _accepts(self.unit.group, arguments)


def _types(parameters: list[Unit]) -> list[str]:
    found = (unit.binding and unit.binding.type for unit in parameters)
    return [span.of(parameters[0].doc.text) if span else "" for span in found]


def destructurings(tree: Tree, signature: Signature) -> Iterator[Hit]:
    """Kotlin's `val (a, b) = value` takes a data class's fields by position."""
    header = signature.unit.doc.line_before(signature.unit.group.start)
    if "data class" not in header:
        return
    for path in tree.grep(rf"\b(?:{re.escape(signature.name)})\b"):
        doc = read(path, tree.read(path) or b"")
        for found in _DESTRUCTURES.finditer(doc.text) if doc.language.name == "kotlin" else []:
            if found[1].count(",") >= (signature.position or 0):
                yield Hit(doc, found.start(1), found.end(1), Span(*found.span(1)))


def is_optional(parameter: Unit) -> bool:
    return bool(parameter.binding and parameter.binding.value) or "?:" in parameter.code


def _accepts(parameters: Group, arguments: Group) -> bool:
    """Whether the number of arguments fits."""
    positional = calls.positional_parameters(parameters)
    named = {unit.name for unit in arguments.units if unit.binding}
    given = len(calls.positional_arguments(arguments))
    takes_rest = any(re.match(r"\*\w|vararg|.*\.\.\.", unit.code) for unit in parameters.units)
    missing = [u for u in positional[given:] if not is_optional(u) and u.name not in named]
    is_lenient = parameters.doc.language.name == "javascript" or calls.may_be_incomplete(arguments)
    is_complete = all(_TRAILING.search(unit.code) for unit in missing) or is_lenient
    return is_complete and (given <= len(positional) or takes_rest)


class Signatures:
    """The signatures that hold one parameter."""

    def __init__(self, hits: Iterable[Hit]) -> None:
        self.by_name = defaultdict[str, list[Signature]](list)
        self.of_unit: dict[Unit, Signature] = {}
        for hit in hits:
            unit = next((u for u in hit.units if u.head.holds(hit.start) or u.declarators), None)
            if unit and not hit.is_prose and calls.is_signature(unit) and unit not in self.of_unit:
                self.of_unit[unit] = Signature(hit, unit)
                self.by_name[self.of_unit[unit].name].append(self.of_unit[unit])

    def called_by(self, arguments: Group) -> list[Signature]:
        found = self.by_name.get(calls.callee(arguments) or "?", [])
        family = arguments.doc.language.comments, arguments.doc.language.name == "go"
        same = [
            s
            for s in found
            if (s.unit.doc.language.comments, s.unit.doc.language.name == "go") == family
        ]
        return [signature for signature in same if signature.accepts(arguments)]

    def forwarding(self, hit: Hit) -> tuple[Unit, Signature] | None:
        """The argument around a hit that fills the same parameter of another function."""
        for unit in hit.units:
            if unit.role == "argument" and not unit.binding:
                given = calls.positional_arguments(unit.group)
                for signature in self.called_by(unit.group):
                    if unit in given and signature.position == given.index(unit):
                        return unit, signature
        return None

    def callers(
        self, tree: Tree, wanted: Iterable[Signature]
    ) -> Iterator[tuple[Group, Signature, bool]]:
        """Each call of the wanted signatures, and whether it might mean another function."""
        wanted = set(wanted)
        called = {signature.name for signature in wanted} - {""}
        aliases = {other: name for name in called for other in calls.other_names(tree, name)}
        for alias, name in aliases.items():
            self.by_name.setdefault(alias, self.by_name[name])
        lists = list(calls.lists_named(tree, [*called, *aliases]))
        own = {signature.unit.group for signature in wanted}
        rivals = defaultdict[str, list[Group]](list)
        for group in lists:
            if group.role == "parameter" and group not in own and group.doc.area == "code":
                rivals[calls.signature_name(group)].append(group)
        for group in dict.fromkeys(group for group in lists if group.role == "argument"):
            found = [signature for signature in self.called_by(group) if signature in wanted]
            if not found or foreign_callee(tree, group):
                continue
            others = [rival for rival in rivals[found[0].name] if _accepts(rival, group)]
            is_local = found[0].unit.doc is group.doc and all(
                o.doc is not group.doc for o in others
            )
            owner = "".join(found[0].hit.owners[:1])
            if is_local or owner in group.doc.text or not (others or _is_common(found[0].name)):
                is_unsure = bool(others) and not is_local
                yield group, found[0], is_unsure or _may_be_built_in(group, owner)
            elif not _BUILT_IN.fullmatch(found[0].name) and not _has_one_of(group.doc, others):
                yield group, found[0], True


def _has_one_of(doc: Document, signatures: list[Group]) -> bool:
    """Whether a file names the owner of one of the signatures."""
    return any(owner in doc.text for s in signatures for owner in s.doc.owners_at(s.start)[:1])


def _may_be_built_in(arguments: Group, owner: str) -> bool:
    """`options.get(a, b)` need not be a call of our `get`."""
    receiver, _, method = calls.callee_path(arguments).rpartition(".")
    if not receiver or receiver.startswith("super") or not _BUILT_IN.fullmatch(method):
        return False
    return not is_instance(hit_at(arguments), receiver, {owner})


def _is_common(function: str) -> bool:
    """A method with a one-word name is likely to exist on built-in types too."""
    return function.islower() and "_" not in function


def hit_at(arguments: Group) -> Hit:
    """A call that does not spell the name is still one of its sites."""
    start = arguments.start
    return Hit(arguments.doc, start, start + 1, Span(start, start + 1))


def pass_argument(arguments: Group, signature: Signature, name: str, value: str) -> list[Splice]:
    """Pass the new parameter, by position where that is possible. Empty where nothing is."""
    given, position = calls.positional_arguments(arguments), signature.new_position
    keyword = arguments.doc.language.keyword
    if position and len(given) >= position and not any(u.text[0] == "*" for u in given):
        return layout.insert_after(given[position - 1], value)
    named = [unit for unit in arguments.units if not unit.text.startswith("**")]
    if keyword and named:
        return layout.insert_after(named[-1], keyword.format(name=name, value=value))
    return []
