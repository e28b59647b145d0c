"""Units, and the groups in which they stand side by side."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from .bindings import Binding, read_binding
from .lexing import Span, masked, top_level
from .notes import read_note

if TYPE_CHECKING:
    from tree_sitter import Node

    from .document import Document

# Comparing a unit with only this many on each side keeps a huge group linear.
NEIGHBOURS = 40
NOTES = ("note", "row", "section")
"""The roles of units that document a parameter."""
_GUARD = re.compile(r"(?:\{[{%]-?\s*)?(?:if|ifdef|with|for|case)\b")


@dataclass(eq=False)
class Group:
    doc: Document
    role: str
    separator: str = ""
    node: Node | None = None
    units: list[Unit] = field(default_factory=list["Unit"])

    def add(self, start: int, end: int, node: Node | None = None, role: str = "") -> None:
        self.units.append(Unit(self, len(self.units), start, end, role or self.role, node))

    @property
    def start(self) -> int:
        return self.node.start_byte if self.node else 0

    def at(self, offset: int) -> Unit | None:
        index = bisect_right(self.units, offset, key=lambda unit: unit.start) - 1
        return self.units[index] if index >= 0 and offset < self.units[index].end else None

    @cached_property
    def names(self) -> set[str]:
        """What its units declare, as written."""
        return {unit.name for unit in self.units if unit.binding} - {""}


@dataclass(eq=False)
class Unit:
    """A piece of a file that can be copied or removed whole."""

    group: Group
    index: int
    start: int
    end: int
    role: str
    node: Node | None = None

    @property
    def doc(self) -> Document:
        return self.group.doc

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    @property
    def text(self) -> str:
        return self.doc.text[self.start : self.end]

    @property
    def code(self) -> str:
        """Its text without comments or the insides of strings."""
        return masked(self.text, self.doc.language)

    @property
    def previous(self) -> Unit | None:
        return self.group.units[self.index - 1] if self.index else None

    @property
    def next(self) -> Unit | None:
        return self.group.units[self.index + 1] if self is not self.group.units[-1] else None

    @property
    def peers(self) -> list[Unit]:
        """The other units of its group, nearest first."""
        near = self.group.units[max(0, self.index - NEIGHBOURS) : self.index + NEIGHBOURS + 1]
        return sorted(near, key=lambda unit: abs(unit.index - self.index))[1:]

    @cached_property
    def definition(self) -> Node | None:
        """The function or class that it defines."""
        node, language = self.node, self.doc.language
        if node is None or not language.is_program:
            return None
        kinds = f"{language.functions} {language.classes}".split()
        wraps = node.type in ("decorated_definition", "export_statement", "type_declaration")
        return next((n for n in (node.children if wraps else [node]) if n.type in kinds), None)

    @property
    def is_function(self) -> bool:
        return bool(self.definition and self.definition.type in self.doc.language.functions.split())

    @property
    def is_guard(self) -> bool:
        guards = self.role in ("statement", "line") and not self.definition
        return guards and bool(_GUARD.match(self.doc.text, self.start))

    @cached_property
    def binding(self) -> Binding | None:
        """Its name, type and value, where it is a declaration, an assignment or an entry."""
        if self.definition or self.is_guard or self.role in NOTES:
            return None
        binding = read_binding(self.text, self.role, self.doc.language)
        return binding and binding.moved(self.start)

    @cached_property
    def head(self) -> Span:
        """The part that says what the unit is about: its name, key, condition or first line."""
        if self.definition:
            name = self.definition.child_by_field_name("name")
            return Span(*name.byte_range) if name else Span(self.start, self.start)
        if self.binding:
            return self.binding.name
        if self.is_guard and self.node:
            opening = re.search(r"[{\n]|:(?!=)|(?<=\))\s+(?!or|and|i[sn]|not)\w", self._top)
            return Span(self.start, self.start + opening.start()) if opening else self.span
        if self.is_guard:
            return Span(self.start, self.start + len(self.text.partition("\n")[0]))
        if self.role in NOTES:
            note = read_note(self.text, self.role)
            return note.name.moved(self.start) if note else Span(self.start, self.start)
        return Span(self.start, self.start)

    @property
    def condition(self) -> str:
        """A guard's head, without comments or the insides of strings."""
        return self.code[: self.head.end - self.start]

    @cached_property
    def name(self) -> str:
        """The last name in its head: `size` for `self.size = 1` and for `limits["size"] = 1`."""
        found = (
            re.findall(r"(?:[\w-]|\\_)+", self.head.of(self.doc.text)) if not self.is_guard else []
        )
        return found[-1].strip("-") if found else ""

    @property
    def _top(self) -> str:
        return top_level(self.text, self.doc.language)

    @cached_property
    def declarators(self) -> list[Span]:
        """The parts of a declaration that several names share, or nothing."""
        kinds = self.doc.language.declarators.split()
        if not self.node or not kinds or not self.binding or self.role == "entry":
            return []
        parts = [Span(*child.byte_range) for child in self.node.children if child.type in kinds]
        return parts if len(parts) > 1 and self.node.type.endswith(("ion", "spec")) else []
