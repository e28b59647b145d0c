"""One version of a file, read as code: its lines without comments, and its tokens."""

import re
from functools import cached_property
from typing import TYPE_CHECKING

from ..code.languages import language_of
from ..code.tree import split_lines

if TYPE_CHECKING:
    from tree_sitter import Node

TOKEN = re.compile(r"(?<![\w)\]])-?\d[\w.]*|\w+|[=!<>]=+|&&|\|\||[^\s\w\"'`]")
_COMMENT_START = re.compile(rb"#|//|/\*|\"\"\"|'''|--")
_COMMENT_LINE = re.compile(r"^\s*(#|//|;|--\s|<!--).*")
_OWNERS = re.compile(r"(function|method|class|constructor|interface)_(definition|declaration)")


class Source:
    def __init__(self, path: str, data: bytes | None) -> None:
        self.path, self.data = path, data or b""

    @cached_property
    def lines(self) -> list[str]:
        return split_lines(self.data.decode())

    @cached_property
    def code(self) -> list[str]:
        """The same lines, with comments and docstrings blanked."""
        if self._root is None:
            return [_COMMENT_LINE.sub("", line) for line in self.lines]
        data, done = bytearray(self.data), 0
        for match in _COMMENT_START.finditer(self.data):
            if match.start() >= done and (node := self._comment_at(match.start())):
                start, done = node.byte_range
                data[start:done] = re.sub(rb"[^\n]", b" ", self.data[start:done])
        return split_lines(data.decode())

    def owners(self, row: int) -> list[str]:
        """The classes and functions around a line, outermost first."""
        column = len(self.lines[row].rstrip().encode()) // 2
        column = max(column, len(self.lines[row]) - len(self.lines[row].lstrip()))
        node = self._root and self._root.descendant_for_point_range((row, column), (row, column))
        found = list[str]()
        while node:
            if _OWNERS.fullmatch(node.type) and (name := node.child_by_field_name("name")):
                found.insert(0, (name.text or b"").decode())
            node = node.parent
        return found

    @cached_property
    def _root(self) -> Node | None:
        language = language_of(self.path)
        return language.parse(self.data) if language else None

    def _comment_at(self, offset: int) -> Node | None:
        node = self._root and self._root.descendant_for_byte_range(offset, offset + 1)
        if node and node.type == "string_start" and (string := node.parent) and string.parent:
            return string if string.parent.type in ("expression_statement", "block") else None
        return node if node and "comment" in node.type else None


def tokens(*lines: str) -> list[str]:
    """Words, numbers and signs. Layout and the choice of quotes make no difference."""
    return TOKEN.findall("\n".join(lines))


def survives(old: list[str], new: list[str]) -> bool:
    """Whether the old tokens are all there and in order, whatever was put between them."""
    rest = iter(new)
    return all(token in rest for token in old if token not in ",;()[]{}\\")
