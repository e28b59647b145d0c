"""Writing the new parameter's unit from a sibling's."""

import re
from dataclasses import dataclass

from ....state import Change
from .. import names
from ..finding.hits import Hit, hits_in
from ..finding.search import Search
from ..finding.shapes import short_forms
from ..finding.traits import Traits, refers_to
from ..reading.lexing import Span, spliced, strings_and_comments
from ..reading.units import NOTES, Unit
from . import effect, layout, prose, values
from .retyping import Retyping, zero_of
from .spelling import respell
from .types import holds, kind_of

Edits = list[tuple[Span, str]]


@dataclass
class Copy:
    text: str = ""
    above: str = ""
    beside: str = ""
    doubt: str | None = None
    unsuited: bool = False
    """Whether the doubt is that the unit suits only the sibling's type."""
    has_value: bool = False
    lacks_value: bool = False


class Copier:
    def __init__(self, change: Change, search: Search, traits: Traits) -> None:
        self.change, self.search, self.traits = change, search, traits
        self.old, self.new = search.name, change.parameter
        type = change.type or self._type_of_value()
        self.retyping = Retyping(search.tree, traits.kind, type, traits.types)
        self.kind = self.retyping.new or traits.kind
        words = " ".join(names.words(self.new)).capitalize()
        self.description = " ".join((change.description or words).split())

    def _type_of_value(self) -> str | None:
        """A value that the sibling's type cannot hold stands for a type of its own."""
        value, old = self.change.value or "", self.traits.kind
        kinds = [values.kind_of_value(text) for text in (value, values.unquoted(value))]
        fits = old == "str" or any(holds(old, kind) for kind in kinds if kind) or not kinds[0]
        return None if fits or kind_of(old) != old else kinds[0]

    def copy(self, unit: Unit) -> Copy:
        made, wording = Copy(), self._wording(unit)
        if unit.role in NOTES:
            made.text = prose.describe_note(unit, wording)
            return made
        type_edits, unsuited = self.retyping.edits(unit)
        edits = [
            *self._without_others(unit),
            *((span, "") for span in values.deprecations_in(unit)),
            *self._getter_prefixes(unit),
            *self._comments(unit, wording),
            *self._descriptions(unit),
            *self._values(unit, made),
            *self._names(unit, unit.span),
            *self._short_forms(unit, made),
            *type_edits,
        ]
        if unsuited and not made.doubt:
            made.doubt, made.unsuited = f"`{unsuited}` suits the type of {self.old} only", True
        made.doubt = made.doubt or self._doubt_about_class(unit)
        made.text = self._text(unit.span, unit, _aligned(unit, edits))
        self._outer_comments(unit, wording, made)
        return made

    def _doubt_about_class(self, unit: Unit) -> str | None:
        """A class that is named after the sibling is no type for another parameter."""
        named = (name for name in self.search.types if re.search(rf"\b{name}\b", unit.code))
        name = None if self.change.type else next(named, None)
        return name and f"{name} is {self.old}'s own type: give the type of {self.new}"

    def _getter_prefixes(self, unit: Unit) -> Edits:
        """Java has `isX()` for a boolean and `getX()` for the rest."""
        if unit.doc.language.name != "java" or not self.retyping.changes_kind:
            return []
        homes = {hit.doc.text for hit in self.search.declarations}
        uses_is = any(re.search(r"\bboolean is[A-Z]", text) for text in homes)
        prefix = "is" if uses_is and self.change.type == "boolean" else "get"
        return [
            (Span(hit.token.start, hit.start), prefix)
            for hit in self.search.within(unit)
            if hit.affixes in ((("is",), ()), (("get",), ())) and hit.after.startswith("()")
        ]

    def renamed(self, unit: Unit, span: Span) -> str:
        return self._text(span, unit, self._names(unit, span))

    def value_like(self, like: str, unit: Unit) -> str:
        value = self.change.value or zero_of(self.kind, unit.doc.language)
        return values.write_value(value, like, unit.doc.language, self.kind)

    @staticmethod
    def _text(span: Span, unit: Unit, edits: Edits) -> str:
        return spliced(span.of(unit.doc.text), [(s.moved(-span.start), new) for s, new in edits])

    def _wording(self, unit: Unit) -> prose.Wording:
        default, value = self.traits.default, self.change.value
        if value and unit.doc.language.is_program:
            value = values.write_value(
                value, default.text if default else "", unit.doc.language, self.kind
            )
        if not value and default and values.is_neutral(default.text):
            suits = values.is_absent(default.text) or not self.retyping.changes_kind
            value = default.text if suits else None
        return prose.Wording(
            self.old,
            self.description,
            value,
            lambda span: self.renamed(unit, span),
            lambda text: self.retyping.in_prose(text, unit.doc.language),
            lambda text: self.retyping.in_cell(text, unit.doc.language),
        )

    def _names(self, unit: Unit, span: Span) -> Edits:
        own = {hit.start for hit in self.search.within(unit)}
        edits = [
            (Span(hit.start, hit.end), respell(hit, self.old, self.new))
            for hit in hits_in(unit.doc, self.old, span)
            if hit.start in own or hit.is_exact or not self.search.is_parameter(hit.word)
            if hit.context != "type" and hit.word not in self.search.types
        ]
        spaced = re.compile(rf"(?i)\b{' '.join(map(re.escape, names.words(self.old)))}\b")
        spoken = " ".join(names.words(self.new))
        return edits + [
            (Span(*match.span()), spoken.capitalize() if match[0][0].isupper() else spoken)
            for match in spaced.finditer(unit.doc.text, *span)
            if " " in match[0]
        ]

    def _short_forms(self, unit: Unit, made: Copy) -> Edits:
        old, new, edits = names.words(self.old), names.written_words(self.new), Edits()
        for span, first, stop in short_forms(unit, self.old):
            shared = names.shared_start(old[:first], names.words(self.new))
            kept = new[shared : len(new) - (len(old) - stop)]
            ending = names.words("_".join(new[shared + len(kept) :]))
            hit = next(hits_in(unit.doc, "_".join(old[first:stop]), span), None)
            if not hit or not kept or ending != old[stop:] or (first and not shared):
                made.doubt = f"{self.old} is called `{span.of(unit.doc.text)}` here"
                kept = new
            short = "".join(kept) if "".join(new) == self.new else "_".join(kept)
            hit = hit or Hit(unit.doc, *span, span)
            edits.append((span, respell(hit, "_".join(old[first:stop]), short)))
        return edits

    def _values(self, unit: Unit, made: Copy) -> Edits:
        edits, given = Edits(), self.change.value
        for slot in values.slots_in(unit):
            made.has_value |= slot.text == "..."
            is_option = slot.text.lower() == "true" and not holds(self.traits.kind, "bool")
            if refers_to(slot, self.old) or slot.text == "..." or is_option:
                continue
            is_neutral, is_default = values.is_neutral(slot.text), self.traits.is_default(slot.text)
            is_setting = (slot.rank > 1 or not unit.doc.language.is_program) and not is_neutral
            resets = (
                slot.rank == 0 and is_neutral and self.traits.default and self.traits.default.rank
            )
            if (
                given
                and (is_default or is_setting)
                and not resets
                and not self._is_code(unit, slot)
            ):
                new = self.value_like(slot.text, unit)
                edits.append((slot.span, new))
                made.has_value = True
                made.doubt = made.doubt or effect.doubt_about_slot(unit, slot, new)
            elif not is_neutral:
                made.doubt = f"{slot.text} is {self.old}'s own value"
                made.lacks_value = not given and is_default
                if self.retyping.changes_kind:
                    edits.append((slot.span, self.value_like("", unit)))
            elif self.retyping.changes_kind and not values.is_absent(slot.text):
                edits.append((slot.span, zero_of(self.kind, unit.doc.language)))
        made.doubt = made.doubt or effect.doubt_about_switch(unit, given or "false")
        made.doubt = made.doubt or self._doubt_about_expression(unit)
        return edits

    def _doubt_about_expression(self, unit: Unit) -> str | None:
        """A setting whose value is worked out, and not from the sibling, is the sibling's own."""
        span = unit.binding and unit.binding.value
        if not span or unit.doc.language.is_program or not unit.head.holds(self._first_hit(unit)):
            return None
        if (
            len(self.search.within(unit)) > 1
            or values.slots_in(unit)
            or short_forms(unit, self.old)
        ):
            return None
        value = span.of(unit.doc.text)
        return f"{value} is {self.old}'s own value" if re.search(r"\$|\{\{", value) else None

    def _first_hit(self, unit: Unit) -> int:
        return next((hit.start for hit in self.search.within(unit)), -1)

    def _is_code(self, unit: Unit, slot: values.Slot) -> bool:
        """A table that maps each parameter to a string may hold external codes, not defaults."""
        if slot.rank > 1 or unit.role != "entry" or values.is_neutral(slot.text):
            return False
        kind = values.kind_of_value(self.change.value)
        return unit.doc.language.is_program and not holds(values.kind_of_value(slot.text), kind)

    def _descriptions(self, unit: Unit) -> Edits:
        text, edits = unit.doc.text, Edits()
        slots = [slot.span for slot in values.slots_in(unit)]
        for span in values.descriptions_in(unit):
            old = span.of(text)
            is_message = names.spelt_in(old, self.old) and not values.is_labelled(text, span)
            if span in slots or is_message or any(old in peer.text for peer in unit.peers):
                continue
            quote = old[0] if old[0] in "\"'`" else '"'
            is_plain = old[0] not in "\"'`" and re.fullmatch(r"\w[\w ,.()/-]*", self.description)
            new = (
                self.description
                if is_plain
                else values.quoted(self.description, quote, unit.doc.language)
            )
            edits.append((span, new))
        return edits

    def _shared_lines(self, unit: Unit) -> set[str]:
        """What the neighbours' comments say too."""
        lines = set[str]()
        for peer in (peer for peer in unit.peers[:8] if not self.search.within(peer)):
            outer = filter(None, (layout.comment_above(peer), layout.comment_after(peer)))
            for span in [*outer, *_comments_in(peer)]:
                found = span.of(unit.doc.text).splitlines()
                lines |= {prose.skeleton(line, peer.name) for line in found}
        return lines

    def _comments(self, unit: Unit, wording: prose.Wording) -> Edits:
        spans = _comments_in(unit)
        shared = self._shared_lines(unit) if spans else set[str]()
        edits = [(span, prose.describe_comment(unit, span, wording, shared)) for span in spans]
        if not self._descriptions(unit):
            return edits
        # The description has its place already, so a remark on the sibling just goes.
        return [
            (_with_padding(unit, span), "") if self.description in new else (span, new)
            for span, new in edits
        ]

    def _outer_comments(self, unit: Unit, wording: prose.Wording, made: Copy) -> None:
        above, beside = own_comment(unit, self.old), layout.comment_after(unit)
        # In a template, a comment belongs to the output and explains the other program's key.
        above = None if unit.role == "line" and "{{" in unit.text else above
        shared = self._shared_lines(unit) if above or beside else set[str]()
        made.above = prose.describe_comment(unit, above, wording, shared) if above else ""
        made.beside = prose.describe_comment(unit, beside, wording, shared) if beside else ""

    def _without_others(self, unit: Unit) -> Edits:
        """Of `int a, b` only the sibling's part is copied."""
        parts = unit.declarators
        own = next(
            (p for p in parts if any(p.holds(h.start) for h in self.search.within(unit))), None
        )
        if not own:
            return []
        return [(Span(parts[0].start, own.start), ""), (Span(own.end, parts[-1].end), "")]


def own_comment(unit: Unit, name: str) -> Span | None:
    """The comment above a unit, unless that heads a whole run of units."""
    comment = layout.comment_above(unit)
    if not comment:
        return None
    text, below = comment.of(unit.doc.text), unit.next
    if not unit.previous and re.search(r"(?i)copyright|licen[sc]e", text):
        return None
    stands_alone = not below or unit.doc.text.count("\n", unit.end, below.start) > 1
    is_own = stands_alone or text.startswith("/**") or names.spelt_in(text, name)
    return comment if is_own else None


def _with_padding(unit: Unit, comment: Span) -> Span:
    return Span(len(unit.doc.text[: comment.start].rstrip()), comment.end)


def _comments_in(unit: Unit) -> list[Span]:
    found = strings_and_comments(unit.text, unit.doc.language)
    return [span.moved(unit.start) for kind, span in found if kind == "comment" and span.start]


def _aligned(unit: Unit, edits: Edits) -> Edits:
    """Keep the columns of a one-line unit where its neighbours have them."""
    if "\n" in unit.text:
        return edits
    text, extra, shift = unit.doc.text, Edits(), 0
    rows = [peer for peer in unit.peers[:4] if "\n" not in peer.text and layout.starts_line(peer)]
    done = unit.start
    for gap in re.compile(r"(?<=\S) +(?=\S)").finditer(text, *unit.span):
        column = gap.end() - unit.start
        padded = [row for row in [unit, *rows] if row.text[column - 2 : column + 1].count(" ") == 2]
        inside = [(s, new) for s, new in edits if done <= s.start and s.end <= gap.start()]
        shift += len(spliced(text[done : gap.start()], [(s.moved(-done), n) for s, n in inside]))
        shift -= gap.start() - done
        done = gap.end()
        if any(row.text[column - 2 : column] == "  " for row in padded) and '"' not in unit.code[
            column - 1 : column
        ].replace("\1", '"'):
            width = max(1, len(gap[0]) - shift)
            shift += width - len(gap[0])
            extra.append((Span(*gap.span()), " " * width))
    return edits + extra
