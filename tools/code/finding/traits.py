"""What the code says of a parameter: its kind of value and its default."""

import re
from collections import Counter
from collections.abc import Iterable

from ...guard import is_workflow
from .. import names
from ..reading.lexing import Span
from ..reading.notes import read_note
from ..reading.units import NOTES, Unit
from ..writing.types import holds, is_plain, kind_of
from ..writing.values import Slot, is_absent, is_quoted, kind_of_value, meaning, slots_in, unquoted
from .hits import Hit
from .records import default_field

_LEADS_TO_DEFAULT = re.compile(
    r"""["'\])\s,]*(?:(?:[\w.]+,\s*){1,2}|\|\||\?\?|or|\?:|:[-=]?|\|\s*default\(?|default(?:Value)?\s*=)?\s*"""
)
_STATED_TYPE = re.compile(
    r"""\btype["']?\s*[=:]\s*["']?([\w.]+(?:\(\w+\))?)|\bis_?\w+\(\s*\w+,\s*([\w.]+)\s*\)"""
    r"|:r?type(?: \w+)?: *(\w+)|\b([A-Z][a-z]+)Field\(|\bColumn\((?:\w+\.)?(\w+)"
    r"|= (int|float|str|bool)\("
)


def declaring_call(hit: Hit) -> Unit | None:
    """A call that starts with the name as a string, as `add_argument("--size", ...)` does."""
    if hit.context != "string":
        return None
    unit = next((u for u in hit.units if u.role not in ("argument", "operand")), None)
    if not unit or unit.role not in ("statement", "decorator", "link", "element") or unit.is_guard:
        return None
    lead = hit.doc.text[unit.start : hit.token.start]
    return unit if re.fullmatch(r"""[\w.@\s=:()]*\(\s*(?:["']-\w["'],\s*)?["']-*""", lead) else None


def slots_of(hit: Hit) -> list[Slot]:
    """The places that give the parameter at this hit a value."""
    if hit.is_prose:
        return []
    if field := default_field(hit):
        return [slot._replace(rank=2) for slot in slots_in(field)]
    unit = hit.subject or declaring_call(hit)
    if unit and not (unit.definition and unit.text.count("\n") > 12):
        found = slots_in(unit)
    else:
        unit = next((u for u in hit.units if u.role not in ("argument", "operand")), None)
        after = (slot for slot in (slots_in(unit) if unit else []) if slot.span.start > hit.end)
        text = hit.doc.text
        found = [
            slot
            for slot in after
            if slot.rank == 2 and _LEADS_TO_DEFAULT.fullmatch(text, hit.token.end, slot.span.start)
        ]
    return [slot for slot in found if not refers_to(slot, hit.spelling)]


def refers_to(slot: Slot, name: str) -> bool:
    """Whether the value is the parameter's key or its constant, and so no value at all."""
    last = 0 if is_quoted(slot.text) else slot.text.rfind(".")
    return any(match.end() > last for match in names.regex(name).finditer(slot.text))


def types_in(unit: Unit) -> list[Span]:
    """The places where a unit states the type of what it is about."""
    doc, binding = unit.doc, unit.binding
    if unit.role in NOTES:
        note = read_note(unit.text, unit.role)
        word = note and re.compile(r"\s*(\w+)\s*(?:$|\.)").match(unit.text, note.body)
        if note and not note.type and word and is_plain(kind_of(word[1])):
            return [Span(*word.span(1)).moved(unit.start)]
        return [note.type.moved(unit.start)] if note and note.type else []
    if binding and binding.type:
        value = binding.value.of(doc.text) if binding.value else ""
        is_key = kind_of_value(value) == "str" and names.spelt_in(value, _core(unit.name))
        return [] if is_key else [binding.type]
    if binding and binding.value and re.fullmatch(r"\w+", word := binding.value.of(doc.text)):
        return [binding.value] if is_plain(kind_of(word)) and word != "text" else []
    stated = _STATED_TYPE.finditer(doc.text, *unit.span)
    return [Span(*match.span(match.lastindex or 0)) for match in stated]


def _core(name: str) -> str:
    """`TIMEOUT` for `TIMEOUT_KEY`."""
    return re.sub(r"(?i)^(?:key|param|env|opt|flag)_?|_?(?:key|param|env|flag|field)$", "", name)


class Traits:
    def __init__(self, hits: Iterable[Hit]) -> None:
        hits = [hit for hit in hits if hit.doc.area == "code"]
        # What a CI job sets for itself says nothing of the default.
        hits = [hit for hit in hits if not is_workflow(hit.doc.path)] or hits
        self.slots = {(hit.doc, slot.span): slot for hit in hits for slot in slots_of(hit)}
        self.types = _declared_types(hits)
        """Its type, as each declaration writes it."""
        declared = _commonest_kind(self.types)
        fitting = [
            slot
            for slot in self.slots.values()
            if any(
                not is_plain(declared) or holds(declared, kind_of_value(text))
                for text in (slot.text, unquoted(slot.text))
            )
        ]
        votes = Counter(meaning(slot.text) for slot in fitting)
        self.default = max(
            fitting,
            key=lambda s: (s.rank > 0, not is_absent(s.text), s.rank, votes[meaning(s.text)]),
            default=None,
        )
        """The value that it has when nobody sets it."""
        self.declared_kind = declared
        self.kind = declared or (self.default and _kind_of_text(self.default.text))

    def is_default(self, value: str) -> bool:
        return self.default is not None and meaning(value) == meaning(self.default.text)


def _declared_types(hits: list[Hit]) -> tuple[str, ...]:
    found = list[str]()
    for hit in hits:
        unit = hit.subject or declaring_call(hit)
        unit = unit or next((u for u in hit.units if u.text.startswith("assert")), None)
        found += [span.of(hit.doc.text) for span in types_in(unit)] if unit else []
    return tuple(found)


def _commonest_kind(types: Iterable[str]) -> str | None:
    kinds = Counter[str]()
    for kind in map(kind_of, types):
        kinds[kind or ""] += 3 if is_plain(kind) else 1
    return kinds.most_common(1)[0][0] or None if kinds else None


def _kind_of_text(value: str) -> str | None:
    """A quoted number or truth value could be either kind."""
    inner = kind_of_value(unquoted(value))
    return None if inner and inner != kind_of_value(value) else kind_of_value(value)
