"""A file as the rewriter reads it: what stands at an offset, and what that stands in."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, Literal

from ....state.site import Area
from ..languages import LINES, PROSE, Language, language_of
from ..paths import area_of
from . import grouping
from .lexing import Span, as_offsets, is_prose, strings_and_comments
from .outline import Outline
from .units import Group, Unit

if TYPE_CHECKING:
    from tree_sitter import Node

Context = Literal["name", "type", "string", "message", "comment"]
"""A message is a string of prose. Docs count as comments."""

_STRING_NODE = re.compile(r"string|scalar|template_literal|CharData|AttValue|quoted_key|^literal$")
_LONGEST_COMMENTED_LINE = 1000
_TEMPLATE_LINE = re.compile(r"^[ \t]*(?:\{\{-? ?(?:\$|if |end |range |include )|\{%-? )", re.M)


@lru_cache(maxsize=8192)
def read(path: str, data: bytes) -> Document:
    """Each version of a file is parsed once."""
    return Document(path, data)


class Document:
    def __init__(self, path: str, data: bytes) -> None:
        self.path, self.text = path, as_offsets(data)
        self.area: Area = area_of(path)
        self.language: Language = PROSE if path.endswith(PROSE.suffixes) else LINES
        self.root: Node | None = None
        self._groups: dict[tuple[str, int], Group] = {}
        self._outlines: dict[Span, Outline] = {}
        self._paths: dict[int, list[Node]] = {}
        if language := language_of(path):
            root = language.parse(data)
            is_chart = language.name == "yaml" and re.search(
                r"(?<![$\"'])\{\{-? \.[A-Z]", self.text
            )
            if not (is_chart or (root.has_error and _TEMPLATE_LINE.search(self.text))):
                self.language, self.root = language, root

    def nodes_at(self, offset: int) -> list[Node]:
        """Outermost first."""
        if offset not in self._paths:
            node = self.root
            leaf = node and node.descendant_for_byte_range(offset, offset + 1)
            nodes = self._paths[offset] = []
            while node and leaf:
                nodes.append(node)
                node = None if node == leaf else node.child_with_descendant(leaf)
        return self._paths[offset]

    def units_at(self, offset: int) -> list[Unit]:
        """Innermost first."""
        if self.root is None:
            style = "prose" if self.language is PROSE else "lines"
            return self._outline(Span(0, len(self.text)), style).units_at(offset)[::-1]
        units = [unit for group in self._groups_at(offset) if (unit := group.at(offset))]
        if comment := self.comment_at(offset):
            style = "docstring" if self.text[comment.start] in "\"'ru" else "comment"
            units += self._outline(comment, style).units_at(offset)
        elif (leaf := self.nodes_at(offset)[-1]).type == "block_scalar":
            units += self._outline(Span(*leaf.byte_range), "lines").units_at(offset)[1:]
        return units[::-1]

    def _groups_at(self, offset: int) -> Iterator[Group]:
        language, nodes = self.language, self.nodes_at(offset)
        in_chain = set[int]()
        for parent, node in pairwise([nodes[0], *nodes]):
            if language.role_in(node.type):
                yield self.group_of(node)
            elif node.type in language.chains.split():
                operator = grouping.operator_of(node)
                if parent.type != node.type or grouping.operator_of(parent) != operator:
                    yield self._group("operands", node, grouping.operand_group)
            elif node.type in language.calls.split():
                if receiver := grouping.receiver_of(self, node):
                    if node.id not in in_chain:
                        yield self._group("links", node, grouping.link_group)
                    in_chain.add(receiver.id)
            elif node.type in ("string", "template_string", "string_literal"):
                yield self._group("fields", node, grouping.field_group)

    def group_of(self, node: Node) -> Group:
        return self._group("list", node, grouping.list_group)

    def _group(self, kind: str, node: Node, build: Callable[[Document, Node], Group]) -> Group:
        if (kind, node.id) not in self._groups:
            self._groups[kind, node.id] = build(self, node)
        return self._groups[kind, node.id]

    def _outline(self, span: Span, style: str) -> Outline:
        if span not in self._outlines:
            self._outlines[span] = Outline(self, span, style)
        return self._outlines[span]

    def comment_at(self, offset: int) -> Span | None:
        """The comment or docstring around an offset of a parsed file."""
        for parent, node in pairwise(self.nodes_at(offset)[-4:]):
            alone = parent.type == "expression_statement" and parent.child_count == 1
            if grouping.is_comment(node) or (node.type == "string" and alone):
                return Span(*node.byte_range)
        return None

    def context_at(self, offset: int) -> Context:
        if self.root is None:
            return self._context_in_line(offset)
        if self.comment_at(offset):
            return "comment"
        leaf = self.nodes_at(offset)[-1]
        if leaf.type == "type_identifier":
            return "type"
        if not _STRING_NODE.search(leaf.type):
            return "name"
        if self.language.name == "kotlin" and re.search(r"\$\w*\Z", self.line_before(offset)):
            return "name"
        near = self.text[max(leaf.start_byte, offset - 200) : min(leaf.end_byte, offset + 200)]
        return "message" if is_prose(near) else "string"

    def _context_in_line(self, offset: int) -> Context:
        if self.language is PROSE:
            return "comment"
        line = self.line_at(offset)
        if re.match(r"\s*# ?[\w.-]+ ?[=:]", line.of(self.text)):
            return "name"
        if offset - line.start > _LONGEST_COMMENTED_LINE:
            return "name"
        found = strings_and_comments(line.of(self.text), self.language)
        column = offset - line.start
        kind, span = next((part for part in found if part[1].end > column), ("", line))
        return "comment" if kind == "comment" and span.start <= column else "name"

    def owners_at(self, offset: int) -> list[str]:
        """The classes, functions and named blocks around an offset, outermost first."""
        if not self.language.is_program:
            units = reversed(self.units_at(offset))
            return [unit.name for unit in units if unit.name and not unit.head.holds(offset)]
        nodes = self.nodes_at(self._subject_of(offset))
        owners = [name for node in nodes for name in self._names_of(node)]
        if not owners and (units := self.units_at(offset)) and units[-1].binding:
            return [] if units[-1].head.holds(offset) else [units[-1].name]
        return owners

    def _subject_of(self, offset: int) -> int:
        """A comment or a decorator belongs to the definition below it."""
        for node in reversed(self.nodes_at(offset)):
            if grouping.is_comment(node) or node.type == "decorator":
                below = node.next_named_sibling
                while below and (grouping.is_comment(below) or below.type == "decorator"):
                    below = below.next_named_sibling
                unit = below and next(iter(self.units_at(below.start_byte)), None)
                if below and unit and below.start_point[0] > node.end_point[0]:
                    named = unit.definition or below
                    inner = re.compile(r"=\s*(?=class\b|async\b|function\b|\()")
                    value = inner.search(
                        self.text, named.start_byte, self.line_at(named.start_byte).end
                    )
                    return value.end() if value and not unit.definition else named.start_byte
        return offset

    def _names_of(self, node: Node) -> list[str]:
        if node.type not in f"{self.language.classes} {self.language.functions}".split():
            return []
        receiver = node.child_by_field_name("receiver")
        names = re.findall(r"(\w+)(?:\[.*\])?\)$", self.text_of(receiver)) if receiver else []
        return [*names, name] if (name := self.name_of(node)) else names

    def name_of(self, definition: Node) -> str:
        """A function's or class's own name, or else the name that it is assigned to."""
        if name := definition.child_by_field_name("name"):
            return self.text_of(name)
        if definition.type == "secondary_constructor":
            return "constructor"
        assigned = re.search(r"([\w$]+)\s*[:=]\s*\Z", self.line_before(definition.start_byte))
        if assigned and assigned[1] == "exports":
            return self.path.rpartition("/")[2].partition(".")[0]
        return assigned[1] if assigned else ""

    def function_at(self, offset: int) -> Node | None:
        kinds = self.language.functions.split()
        return next((node for node in reversed(self.nodes_at(offset)) if node.type in kinds), None)

    def class_at(self, offset: int) -> Node | None:
        kinds = self.language.classes.split()
        return next((node for node in reversed(self.nodes_at(offset)) if node.type in kinds), None)

    def text_of(self, node: Node) -> str:
        return self.text[node.start_byte : node.end_byte]

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self.text))]

    def line_number(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)

    def line_at(self, offset: int) -> Span:
        """Without its ending."""
        number, starts = self.line_number(offset), self._line_starts
        end = starts[number] - 1 if number < len(starts) else len(self.text)
        return Span(starts[number - 1], end - (self.text[end - 1 : end] == "\r"))

    def line_before(self, offset: int) -> str:
        return self.text[max(self.line_at(offset).start, offset - 400) : offset]
