"""Changing a parameter's default, in each place that states it."""

import math
import re
from functools import cached_property

from ....state import Change, Splice
from ..finding.hits import Hit
from ..finding.meaning import namesakes
from ..finding.records import default_field
from ..finding.search import Search
from ..finding.traits import Traits, declaring_call, slots_of
from ..reading.calls import CONSTRUCTORS
from ..reading.lexing import Span
from ..reading.notes import read_note
from ..reading.units import NOTES, Unit
from ..writing import effect, layout, prose, values
from ..writing.layout import splice
from .decision import Decision, edited, namesake, out_of_scope, skipped, statement_of, undecided

_CONSTANT = re.compile(r"[\w.]*[A-Z](?:[A-Z]|[a-z]+[A-Z])\w*")
_AMOUNT = re.compile(r"\s*(?:#|//|/\*)\s*(\d+(?:\.\d+)?) ?([A-Za-z]+)\.?\s*(?:\*/)?")
_HAS_IT = "it has that value already"
_DOCUMENTS = "it documents the default"
_OFF_AND_ON = {"false": "0", "no": "0", "off": "0", "true": "1", "yes": "1", "on": "1"}


def set_value(search: Search, change: Change) -> list[Decision]:
    decisions = NewValue(search, change.value or "", None).decide()
    return decisions + out_of_scope(search, decisions)


def _same(one: str, other: str) -> bool:
    one, other = values.meaning(one), values.meaning(other)
    return _OFF_AND_ON.get(one, one) == _OFF_AND_ON.get(other, other)


def _same_when_shown(shown: str, default: str) -> bool:
    """Docs have words of their own for a value that is missing."""
    is_unset = shown.lower() in ("unset", "none", "empty", "n/a", "-")
    return _same(shown, default) or (is_unset and values.meaning(default) in ("", "null"))


def _value_in(text: str, cell: Span) -> Span:
    """Without its marks, and without a remark after them."""
    marked = re.compile(r"(`+|\*\*?|<code>)(.+?)(?:\1|</code>)").match(text, *cell)
    return Span(*marked.span(2)) if marked else cell


def _in_other_units(unit: Unit, old: str, new: str) -> list[Splice]:
    """A comment such as `30 seconds` beside 30000 is converted, or else goes."""
    comment = layout.comment_after(unit)
    said = comment and _AMOUNT.fullmatch(unit.doc.text, *comment)
    if not comment or not said:
        return []
    before, after = _number(old), _number(new)
    amount = float(said[1]) * after / before if before and after else 0
    changes_plural = len(said[2]) > 3 and (amount == 1) != (float(said[1]) == 1)
    if amount < 1 or amount != round(amount, 1) or changes_plural:
        return [splice(comment, "")]
    return [splice(said.span(1), f"{amount:g}")]


def _number(text: str) -> float | None:
    factors = [factor.strip().replace("_", "").rstrip("lL") for factor in text.split("*")]
    are_numbers = all(re.fullmatch(r"\d+(?:\.\d+)?(?:e\d+)?", factor) for factor in factors)
    return math.prod(map(float, factors)) if are_numbers else None


def _is_in_constructor(hit: Hit) -> bool:
    function = hit.doc.function_at(hit.start)
    return bool(function and hit.doc.name_of(function) in CONSTRUCTORS)


class NewValue:
    def __init__(self, search: Search, value: str, kind: str | None) -> None:
        self.search, self.value = search, value
        self.namesakes = namesakes(search)
        self.traits = Traits(hit for hit in search.hits if hit not in self.namesakes)
        self.kind, self.is_retyped = kind or self.traits.kind, kind is not None
        self.default = self._outdated_default()

    def _outdated_default(self) -> values.Slot | None:
        """A place that has the new value already says nothing of the old one."""
        default = self.traits.default
        if not default or not _same(default.text, self.value):
            return default
        rivals = (slot for slot in self.traits.slots.values() if slot.rank == default.rank)
        others = [s for s in rivals if not (_same(s.text, self.value) or values.is_absent(s.text))]
        is_switch = others and values.kind_of_value(others[0].text) == "bool"
        return others[0] if is_switch else default

    def decide(self) -> list[Decision]:
        decisions = dict[tuple[str, int], Decision]()
        for hit in self.search.hits:
            is_note = hit.subject and hit.subject.role in NOTES
            found = self._in_note(hit, hit.subject) if hit.subject and is_note else []
            for decision in found or [self._in_slot(hit, slot) for slot in slots_of(hit)]:
                start = decision.splices[0].start if decision.splices else hit.start
                decisions.setdefault((hit.doc.path, start), decision)
        made = list(decisions.values())
        lines = {(d.hit.doc, d.hit.doc.line_number(d.hit.start)) for d in made}
        rest = {(hit.doc, hit.doc.line_number(hit.start)): hit for hit in self.search.hits}
        made += [self._without_slot(hit) for line, hit in rest.items() if line not in lines]
        return self._needing_a_place(made)

    def _needing_a_place(self, made: list[Decision]) -> list[Decision]:
        """Nothing to edit is no success unless the value is there already."""
        in_code = [d for d in made if d.hit.doc.area == "code" and not d.hit.is_prose]
        settling = (d for d in in_code or made if d.reason != _DOCUMENTS)
        if any(d.fate != "skipped" or d.reason == _HAS_IT for d in settling):
            return made
        for decision in (in_code or made)[:1]:
            decision.fate, decision.reason = "open", "no default was found to change"
        return made

    def _without_slot(self, hit: Hit) -> Decision:
        default = self.default
        if doubt := self._doubt_about_switch(hit):
            return undecided(hit, doubt, statement_of(hit))
        if given := self._given_beside(hit):
            new = values.write_value(self.value, given.text, hit.doc.language, self.kind)
            reason = f"{given.text} may be its default here"
            return undecided(hit, reason, given, [splice(given.span, new)])
        if stated := self._in_help(hit):
            return edited(hit, _DOCUMENTS, None, stated)
        if (default and default.rank) or hit.doc.area != "code" or hit.is_prose:
            return skipped(hit, "it states no default")
        is_first = hit is next(iter(self.search.declarations or self.search.hits))
        if hit.declares or (is_first and not default):
            return undecided(hit, "no default is stated here, or anywhere else", hit.subject)
        return skipped(hit, "it states no default")

    def _given_beside(self, hit: Hit) -> Unit | None:
        """An outdated literal after the key in a call, as in `lookup("size", options, 4)`."""
        key = hit.units[0] if hit.context == "string" and hit.units else None
        if not key or key.role != "argument" or hit.doc.area != "code":
            return None
        kind = values.kind_of_value(self.default.text if self.default else self.value)
        return next(
            (
                unit
                for unit in key.group.units[key.index + 1 :]
                if kind and values.kind_of_value(unit.text) == kind
                if not _same(unit.text, self.value)
                if kind != "str" or (self.default and _same(unit.text, self.default.text))
            ),
            None,
        )

    def _in_help(self, hit: Hit) -> list[Splice]:
        unit = declaring_call(hit)
        if not unit or hit.doc.area != "code":
            return []
        spans = values.descriptions_in(unit)
        found = [s for span in spans for s in self._stated_in(unit, span, self.value)]
        return [s for s in found if s.text != hit.doc.text[s.start : s.end]]

    def _in_slot(self, hit: Hit, slot: values.Slot) -> Decision:
        unit, default = default_field(hit) or hit.subject, self.default
        new = values.write_value(self.value, slot.text, hit.doc.language, self.kind)
        splices = [splice(slot.span, new), *self._in_comments(unit, slot, new)]
        if slot.text == "...":
            return skipped(hit, "it states no default", unit)
        if self._has_it(slot, new):
            return skipped(hit, _HAS_IT, unit)
        if self.namesakes.get(hit) and not self._is_barely_a_parameter:
            return namesake(hit, unit, splices)
        if hit in self.namesakes:
            return undecided(hit, f"this may be another {hit.word}", unit, splices)
        if hit.doc.area != "code" or (unit and unit.text.startswith("#")):
            return skipped(hit, "an example or a test's own value", unit, splices)
        is_default = default is not None and _same(slot.text, default.text)
        if slot.rank == 0 and default and default.rank:
            return skipped(hit, "a value that is set on purpose, not the default", unit, splices)
        if not is_default and values.is_absent(slot.text):
            return skipped(hit, "it leaves the choice to the default", unit, splices)
        if not is_default:
            if slot.rank < 2 and default and default.rank == 2:
                return skipped(
                    hit, "a value that is set on purpose, not the default", unit, splices
                )
            return undecided(hit, f"it is {slot.text} here, unlike elsewhere", unit, splices)
        if doubt := self._doubt(hit, slot, new):
            return undecided(hit, doubt, unit, splices)
        return edited(hit, f"was {slot.text}", unit, splices)

    def _has_it(self, slot: values.Slot, new: str) -> bool:
        if self.is_retyped and values.is_quoted(slot.text) != values.is_quoted(new):
            return False
        owners = {text.rpartition(".")[0] for text in (slot.text, new) if text[:1].isupper()}
        return values.meaning(slot.text) == values.meaning(new) and len(owners - {""}) < 2

    @cached_property
    def _is_barely_a_parameter(self) -> bool:
        """One function's argument is no likelier to be meant than a setting of the same name."""
        own = (h for h in self.search.declarations if h not in self.namesakes)
        return len({(hit.doc, hit.doc.function_at(hit.start) or hit.start) for hit in own}) < 2

    @cached_property
    def _is_given_at_the_start(self) -> bool:
        return any(_is_in_constructor(hit) and slots_of(hit) for hit in self.search.declarations)

    def _doubt(self, hit: Hit, slot: values.Slot, new: str) -> str | None:
        loses_constant = _CONSTANT.fullmatch(slot.text) and not _CONSTANT.fullmatch(new)
        if loses_constant and hit.doc.language.is_program:
            return f"should {slot.text} change, or only this use?"
        if slot.rank == 0 and self._is_given_at_the_start and not _is_in_constructor(hit):
            return "it is assigned later on: is that its default too?"
        around = (u for u in hit.doc.units_at(slot.span.start) if u.end > slot.span.end)
        terms = (u for u in around if u.role == "operand" and u.group.separator in ("+", "%", "*"))
        if any(u.start < slot.span.start and not self.search.within(u) for u in terms):
            return f"{slot.text} is only a part of its value"
        unit = statement_of(hit)
        return unit and (effect.doubt_about_slot(unit, slot, new) or self._doubt_about_switch(hit))

    def _doubt_about_switch(self, hit: Hit) -> str | None:
        unit = hit.subject or declaring_call(hit)
        return unit and effect.doubt_about_switch(unit, self.value)

    def _in_comments(self, unit: Unit | None, slot: values.Slot, new: str) -> list[Splice]:
        """A comment or a help text beside the value may repeat it."""
        if not unit:
            return []
        spans = [layout.comment_above(unit), layout.comment_after(unit)]
        spans += values.descriptions_in(unit)
        stated = [s for span in filter(None, spans) for s in self._stated_in(unit, span, new)]
        return stated + _in_other_units(unit, slot.text, new)

    def _stated_in(self, unit: Unit, span: Span, new: str) -> list[Splice]:
        splices = list[Splice]()
        for match in prose.STATED_DEFAULT.finditer(unit.doc.text, *span):
            shown = match["value"].strip("`")
            start = match.start("value") + match["value"].index(shown)
            if self.default and _same_when_shown(shown, self.default.text):
                splices.append(splice((start, start + len(shown)), prose.shown_value(new, shown)))
        return splices

    def _in_note(self, hit: Hit, unit: Unit) -> list[Decision]:
        text, default = hit.doc.text, self.default
        new = self.value
        if hit.doc.language.is_program:
            new = values.write_value(
                new, default.text if default else "", hit.doc.language, self.kind
            )
        splices = self._stated_in(unit, unit.span, new)
        note = read_note(unit.text, unit.role)
        spans = [note.value.moved(unit.start)] if note and note.value else []
        if unit.role == "row":
            spans += [cell for heading, cell in prose.cells_of(unit) if "default" in heading]
        if unit.role == "section" and default:
            marked = re.compile(r"\|\s*(`[^`\n]*`)\s*(?=\||$)", re.M).finditer(text, *unit.span)
            spans += [Span(*match.span(1)) for match in marked]
        for span in spans if not splices else []:
            span = _value_in(text, span)
            shown = span.of(text)
            is_one_value = unit.role == "row" and (" " not in shown or values.is_quoted(shown))
            if default and (_same_when_shown(shown, default.text) or is_one_value):
                splices.append(splice(span, prose.shown_value(new, shown)))
        splices = [s for s in splices if s.text != text[s.start : s.end]]
        return [edited(hit, _DOCUMENTS, unit, splices)] if splices else []
