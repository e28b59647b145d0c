"""The edits that give a unit another type."""

import re
from dataclasses import dataclass

from ..finding.traits import types_in
from ..languages import Language
from ..reading.lexing import Span, masked
from ..reading.units import Unit
from ..tree import Tree
from .types import TYPE_WORD, agree, base_of, is_plain, kind_of, retyped, write_type
from .values import kind_of_value

_WORDS = {
    "bool": "Bool Boolean",
    "int": "Int Integer Number",
    "long": "Long Int64 Int Number",
    "float": "Float Double Float64 Number",
    "number": "Number Int Integer",
    "str": "String Str Char",
}
_ZEROS = {"int": "0", "long": "0", "number": "0", "float": "0.0", "str": '""', "list": "[]"}
# Code that suits one kind of value without naming it.
_CONVERTS = re.compile(
    r"\b(?:Itoa|Atoi|len|length|isEmpty|is_?[nN]ot\w+|trim|strip|lower|upper|join|split|forEach)\b"
    r"""|%[dsft]\b|["']true["']|/true/"""
)


def zero_of(kind: str | None, language: Language) -> str:
    return (
        language.constants[1] if kind == "bool" else _ZEROS.get(kind or "", language.constants[2])
    )


@dataclass(frozen=True)
class Retyping:
    tree: Tree
    old: str | None
    """The kind of value that the code is written for."""
    type: str | None
    """The ticket's type."""

    @property
    def new(self) -> str | None:
        return kind_of(self.type)

    @property
    def changes_kind(self) -> bool:
        return not agree(self.old, self.new)

    def in_prose(self, text: str, language: Language) -> str:
        """Text from a comment or a table, with the type's name replaced."""
        if not self.type or not self.changes_kind:
            return text
        if kind_of(text) == self.old:
            return retyped(text, self.type, language)
        new = self.type
        return re.sub(
            r"\w+", lambda m: write_type(new, language) if kind_of(m[0]) == self.old else m[0], text
        )

    def edits(self, unit: Unit) -> tuple[list[tuple[Span, str]], str | None]:
        """The edits, and what in the unit still suits only the old type."""
        if not self.type:
            return [], None
        text, language = unit.doc.text, unit.doc.language
        edits = [
            (span, retyped(span.of(text), self.type, language))
            for span in types_in(unit)
            if kind_of(span.of(text)) == self.old
            and (self.changes_kind or self._is_finer(language))
        ]
        if not self.changes_kind or _holds_a_key(unit):
            return edits, None
        code, unsuited = masked(unit.text, language), None
        for span in self._type_words(unit, code):
            if any(taken.holds(span.start) for taken, _ in edits):
                continue
            if new := self._word_for(unit, span):
                edits.append((span, new))
            else:
                unsuited = _word_around(text, span).of(text)
        for zero in re.finditer(r'[=!]==?\s*(""|0\b|false\b)', code):
            if agree(kind_of_value(zero[1]), self.old) or zero[1] == "0":
                edits.append((Span(*zero.span(1)).moved(unit.start), zero_of(self.new, language)))
        cast = (
            re.search(r"= (?:int|float|bool)\(", code)
            if self.new in ("str", "bool", "list")
            else None
        )
        converts = cast or _CONVERTS.search(masked(unit.text, language, strings=False))
        return edits, unsuited or (converts[0] if converts else None)

    def _is_finer(self, language: Language) -> bool:
        """A type such as `uint16` is taken at its word, though its kind is the old one."""
        base = base_of(self.type or "")
        usual = " ".join(language.types.values()).split()
        return (
            language.is_program and write_type(base, language) not in usual and self.new != "list"
        )

    def _type_words(self, unit: Unit, code: str) -> list[Span]:
        word = TYPE_WORD if is_plain(self.old) else re.compile(rf"\b{re.escape(self.old or '')}\b")
        spans = [Span(*m.span()) for m in word.finditer(code) if agree(kind_of(m[0]), self.old)]
        own_name = re.compile(re.escape(unit.name) if unit.name else "(?!)", re.IGNORECASE)
        named = [Span(*m.span()) for m in own_name.finditer(code)]
        return [s.moved(unit.start) for s in spans if not any(n.holds(s.start) for n in named)]

    def _word_for(self, unit: Unit, span: Span) -> str | None:
        """`getInt` becomes `getBool` or `getBoolean`, whichever the repository uses."""
        text, language = unit.doc.text, unit.doc.language
        word, old = _word_around(text, span), span.of(text)
        stays_a_number = agree(self.old, "number") and agree(self.new, "number")
        if word == span and text[span.end : span.end + 1] == "(" and not stays_a_number:
            return None
        if word == span and text[span.start - 1] != ".":
            return write_type(self.type or "", language, like=old if old != "String" else "")
        for new in _WORDS.get(self.new or "", "").split():
            new = new if old[0].isupper() else new.lower()
            name = text[word.start : span.start] + new + text[span.end : word.end]
            used = rf"\b{name}\b" if word != span else rf"\.{name}\("
            is_standard = name.startswith("parse") and language.name == "java" and new != "Number"
            if new == old and write_type(self.old or "", language) != write_type(
                self.new or "", language
            ):
                continue
            if is_standard or re.search(used, text) or self.tree.grep(used):
                return new
        return None


def _holds_a_key(unit: Unit) -> bool:
    """A constant that holds the parameter's name is a string whatever the parameter is."""
    return bool(unit.binding and unit.binding.type and not types_in(unit))


def _word_around(text: str, span: Span) -> Span:
    before = re.search(r"\w*\Z", text[max(0, span.start - 80) : span.start])
    after = re.compile(r"\w*").match(text, span.end)
    return Span(span.start - len(before[0] if before else ""), after.end() if after else span.end)
