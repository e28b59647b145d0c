"""The edits that give a unit another type."""

import re
from dataclasses import dataclass
from functools import cached_property

from ..finding.traits import types_in
from ..languages import Language
from ..reading.lexing import Span, masked
from ..reading.units import Unit
from ..tree import Tree
from .types import (
    TYPE_WORD,
    agree,
    base_of,
    is_optional_in,
    is_plain,
    item_of,
    kind_of,
    retyped,
    write_type,
)
from .values import kind_of_value

_WORDS = {
    "bool": "Bool Boolean",
    "int": "Int Integer Number",
    "long": "Long Int64 Int Number",
    "float": "Float Double Float64 Number",
    "number": "Number Int Integer",
    "str": "String Str Char",
}
_BOXED = ("bool", "int", "long", "float")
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
    declared: tuple[str, ...] = ()
    """The old type, as each declaration writes it."""

    @property
    def new(self) -> str | None:
        return kind_of(self.type)

    @property
    def changes_kind(self) -> bool:
        return not agree(self.old, self.new)

    @cached_property
    def _items(self) -> Retyping | None:
        """Between two kinds of list, only what they hold changes."""
        new, old = item_of(self.type or ""), next(filter(None, map(item_of, self.declared)), "")
        items = Retyping(self.tree, kind_of(old), new, (old,))
        return items if self.old == "list" and items.changes_kind else None

    def in_prose(self, text: str, language: Language) -> str:
        """Text from a comment or a table, with the type's name replaced."""
        if self._items:
            return self._items.in_prose(text, language)
        if not self.type or not self.changes_kind:
            return text
        if kind_of(text) == self.old:
            return retyped(text, self.type, language)
        new = self.type
        return re.sub(
            r"\w+", lambda m: write_type(new, language) if kind_of(m[0]) == self.old else m[0], text
        )

    def in_cell(self, cell: str, language: Language) -> str:
        """A table's type, which may have other words for it than the code has."""
        bare, new = cell.strip("`*_"), self.in_prose(cell, language)
        stated = kind_of(bare.partition(" (")[0])
        has_remark = is_plain(stated) and " (" in bare
        if (new != cell and not has_remark) or not self.type or agree(stated, self.new):
            return new
        is_other = self.changes_kind or is_plain(stated)
        return cell.replace(bare, write_type(self.type, language)) if is_other else cell

    def edits(self, unit: Unit) -> tuple[list[tuple[Span, str]], str | None]:
        """The edits, and what in the unit still suits only the old type."""
        if not self.type:
            return [], None
        if self._items:
            return self._items._edits_of_items(unit)
        text, language = unit.doc.text, unit.doc.language
        whole = self.type if self._is_taken_whole(language) else None
        edits = [
            (span, whole or retyped(span.of(text), self.type, language))
            for span in types_in(unit)
            if kind_of(span.of(text)) == self.old
            and (self.changes_kind or whole or self._is_finer(language))
        ]
        is_boxed = whole and language.name == "java" and whole not in self.declared
        if not (self.changes_kind or is_boxed) or _holds_a_key(unit):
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

    def _edits_of_items(self, unit: Unit) -> tuple[list[tuple[Span, str]], str | None]:
        text, language = unit.doc.text, unit.doc.language
        spans = [] if _holds_a_key(unit) else self._type_words(unit, unit.code)
        words = {span: self._word_for(unit, span) for span in spans}
        unsuited = (_word_around(text, span).of(text) for span, new in words.items() if not new)
        star = "*" * (language.name == "go" and (self.type or "").startswith("*"))
        return [
            (Span(span.start - (text[span.start - 1] == "*"), span.end), star + new)
            for span, new in words.items()
            if new
        ], next(unsuited, None)

    def _is_taken_whole(self, language: Language) -> bool:
        """The old type's way of being optional is kept, unless it has none to speak of."""
        if language.name == "go" and self.changes_kind and not is_plain(self.old):
            return is_optional_in(self.type or "", language) or is_plain(self.new)
        if language.name == "java" and self.type in " ".join(language.types.values()).split():
            # Only a type in capitals can be null, and `String` has no other form to follow.
            is_primitive = all(type.islower() for type in self.declared)
            return self.old not in _BOXED or (is_primitive and not self.type.islower())
        is_wrapped = any(base_of(type) != type for type in self.declared)
        return bool(self.declared) and not is_wrapped and is_optional_in(self.type or "", language)

    def _is_finer(self, language: Language) -> bool:
        """A type such as `uint16` is taken at its word, though its kind is the old one."""
        base = base_of(self.type or "")
        usual = " ".join(language.types.values()).split()
        return (
            language.is_program and write_type(base, language) not in usual and self.new != "list"
        )

    def _type_words(self, unit: Unit, code: str) -> list[Span]:
        named = re.compile(rf"\b{re.escape(self.old or '')}(?!\w)")
        word = TYPE_WORD if is_plain(self.old) else named
        if self.old == "list" and self.declared:
            word = re.compile("|".join(re.escape(base_of(type)) for type in self.declared))
        spans = [Span(*m.span()) for m in word.finditer(code) if agree(kind_of(m[0]), self.old)]
        own_name = re.escape(unit.name) if unit.name and is_plain(self.old) else "(?!)"
        own = [Span(*m.span()) for m in re.finditer(own_name, code, re.IGNORECASE)]
        return [s.moved(unit.start) for s in spans if not any(n.holds(s.start) for n in own)]

    def _word_for(self, unit: Unit, span: Span) -> str | None:
        """`getInt` becomes `getBool` or `getBoolean`, whichever the repository uses."""
        text, language = unit.doc.text, unit.doc.language
        word, old = _word_around(text, span), span.of(text)
        stays_a_number = agree(self.old, "number") and agree(self.new, "number")
        stays_a_class = not is_plain(self.old) and not is_plain(self.new)
        following = text[span.end : span.end + 1]
        is_used = following == "(" or (following == "." and not is_plain(self.old))
        if word == span and is_used and not (stays_a_number or stays_a_class):
            return None
        if word == span and text[span.start - 1] != ".":
            is_whole = language.name == "java" and self._is_taken_whole(language)
            return self.type if is_whole else write_type(self.type or "", language, like=old)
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
