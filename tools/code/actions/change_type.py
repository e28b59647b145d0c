"""Changing a parameter's type, in its declarations, its accessors and its docs."""

import re
from functools import cached_property

from ....state import Change, Splice
from ..finding.hits import Hit
from ..finding.meaning import namesakes
from ..finding.search import Search
from ..finding.traits import Traits, declaring_call, slots_of, types_in
from ..reading.lexing import Span
from ..reading.units import NOTES, Unit
from ..writing import layout, prose, values
from ..writing.retyping import Retyping
from ..writing.types import TYPE_WORD, agree, base_of, holds, kind_of, retyped
from .decision import (
    Decision,
    edited,
    namesake,
    out_of_scope,
    skipped,
    statement_of,
    undecided,
)
from .set_value import NewValue

_NUMBERS = ("int", "long", "float", "number")


def change_type(search: Search, change: Change) -> list[Decision]:
    decisions = NewType(search, change).decide()
    if change.value:
        new_values = NewValue(search, change.value, kind_of(change.type)).decide()
        decisions += [decision for decision in new_values if decision.fate != "skipped"]
    if not any(decision.fate != "skipped" for decision in decisions):
        decisions += _lack_of_a_type(search, change.type or "")
    return decisions + out_of_scope(search, decisions)


def _lack_of_a_type(search: Search, type: str) -> list[Decision]:
    """Nothing to edit is no success unless the type is there already."""
    traits = Traits(search.hits)
    hits = search.declarations or [hit for hit in search.hits if hit.doc.area == "code"]
    if traits.types or traits.kind == kind_of(type):
        return []
    return [undecided(hit, "no type is stated here, or anywhere else") for hit in hits[:1]]


class NewType:
    def __init__(self, search: Search, change: Change) -> None:
        self.search, self.type, self.has_value = search, change.type or "", bool(change.value)
        self.namesakes = namesakes(search)
        self.traits = Traits(hit for hit in search.hits if hit not in self.namesakes)
        self.retyping = Retyping(search.tree, self.traits.kind, self.type, self.traits.types)

    def decide(self) -> list[Decision]:
        places = dict[Unit | Hit, Hit]()
        for hit in self.search.hits:
            place = hit.subject or declaring_call(hit) or statement_of(hit) or hit
            if place not in places or (hit.subject and not places[place].subject):
                places[place] = hit
        return [
            self._decide(hit, place)
            if isinstance(place, Unit)
            else skipped(hit, "it states no type")
            for place, hit in places.items()
        ]

    def _decide(self, hit: Hit, unit: Unit) -> Decision:
        if self.namesakes.get(hit):
            return namesake(hit, unit)
        splices = self._declared(hit, unit)
        doubt = (
            f"this may be another {hit.word}" if self._is_unlike(hit, unit) and splices else None
        )
        if unit.declarators and splices:
            return undecided(hit, "it shares its declaration with other names", unit, splices)
        if not splices and unit.role not in NOTES:
            splices, doubt = self._used(hit, unit)
        if doubt := doubt or self._doubt_about_value(hit):
            return undecided(hit, doubt, unit, splices)
        return (
            edited(hit, "retyped", unit, splices)
            if splices
            else skipped(hit, "it states no other type", unit)
        )

    def _is_unlike(self, hit: Hit, unit: Unit) -> bool:
        """A namesake that has the very same old type is taken to be meant too."""
        return hit in self.namesakes and not self._types_at(unit) <= self._old_types

    @staticmethod
    def _types_at(unit: Unit) -> set[str]:
        return {span.of(unit.doc.text) for span in types_in(unit)}

    @cached_property
    def _old_types(self) -> set[str]:
        own = (hit.subject for hit in self.search.declarations if hit not in self.namesakes)
        return {type for unit in own if unit for type in self._types_at(unit)}

    def _declared(self, hit: Hit, unit: Unit) -> list[Splice]:
        text, language = hit.doc.text, hit.doc.language
        if unit.role == "row":
            spans = [
                cell for heading, cell in prose.cells_of(unit) if prose.is_type_column(heading)
            ]
            edits = [(s, self.retyping.in_cell(s.of(text), language)) for s in spans]
        else:
            is_own = hit.subject is unit or declaring_call(hit) is unit or unit.text[:6] == "assert"
            spans = [*types_in(unit), *self._returned(hit, unit)] if is_own else []
            spans = [span for span in spans if agree(kind_of(span.of(text)), self.retyping.old)]
            edits = [(span, self._written(span, unit)) for span in spans]
        return [
            layout.splice(span, new) for span, new in dict(edits).items() if new != span.of(text)
        ]

    def _written(self, span: Span, unit: Unit) -> str:
        """A ticket's type that has wrappers of its own, such as `int | None`, is taken whole."""
        is_declared = unit.binding and unit.binding.type == span
        if is_declared and base_of(self.type) != self.type:
            return self.type
        return retyped(span.of(unit.doc.text), self.type, unit.doc.language)

    def _returned(self, hit: Hit, unit: Unit) -> list[Span]:
        """A getter's result, and a setter's one parameter, whatever that is called."""
        function, doc = unit.definition, unit.doc
        if not function or not unit.is_function:
            return []
        found = [function.child_by_field_name(name) for name in ("type", "return_type", "result")]
        spans = [Span(*node.byte_range) for node in found if node]
        spans = [
            Span(s.start + len(s.of(doc.text)) - len(s.of(doc.text).lstrip(": ")), s.end)
            for s in spans
        ]
        if doc.language.name == "kotlin":
            result = re.compile(r"[^(]*\(\)\s*:\s*([\w<>?]+)").match(doc.text, hit.end)
            spans += [Span(*result.span(1))] if result else []
        parameters = function.child_by_field_name("parameters")
        given = (
            [u for u in doc.group_of(parameters).units if u.name != "self"] if parameters else []
        )
        if len(given) == 1 and not self.search.within(given[0]):
            spans += types_in(given[0])
        return spans

    def _used(self, hit: Hit, unit: Unit) -> tuple[list[Splice], str | None]:
        """Code around a use that names the old type, or that computes with it."""
        old, new = self.retyping.old, self.retyping.new
        if agree(old, new) or hit.is_prose or unit.definition:
            return [], None
        part = Span(unit.start, unit.head.end) if unit.is_guard else unit.span
        code = unit.code[: part.end - part.start]
        named = [
            m[0] for m in TYPE_WORD.finditer(code) if kind_of(m[0]) == old and m[0] not in hit.word
        ]
        is_hash = re.search(r"(?i)hash|equals|tostring", "".join(hit.owners[-1:]))
        stays_a_number = old in _NUMBERS and new in _NUMBERS
        edits, unsuited = self.retyping.edits(unit)
        splices = [layout.splice(span, text) for span, text in edits if part.holds(span.start)]
        if named and unit.binding and hit.subject is unit and not unsuited:
            return splices, None
        if (named and not is_hash) or (unsuited in ("Itoa", "Atoi") and unsuited in code):
            return splices, f"it is written for the old type ({named[0] if named else unsuited})"
        operators = {u.group.separator for u in hit.units if u.role == "operand"}
        computes = operators & set("-*/%<>") or ("+" in operators and '"' not in code)
        if computes and not stays_a_number and not (is_hash and "hashCode" in code):
            return [], "it computes with the old type"
        if is_hash and stays_a_number and re.search(r"\* \w+ \+ [\w.]+;", code):
            return [], "it adds the value to a hash of the old type"
        return [], None

    def _doubt_about_value(self, hit: Hit) -> str | None:
        kind, language = self.retyping.new, hit.doc.language
        for slot in [] if self.has_value or hit.doc.area != "code" else slots_of(hit):
            literal = values.kind_of_value(slot.text)
            is_typed = language.is_program or language.name == "hcl"
            if is_typed and kind in (*_NUMBERS, "str", "bool", "list") and not holds(kind, literal):
                return f"its value {slot.text} is not of the new type"
        return None
