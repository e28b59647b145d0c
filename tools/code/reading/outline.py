"""Units by lines, for files without a grammar, for docs and for comments."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from .lexing import Span
from .units import Group, Unit

if TYPE_CHECKING:
    from .document import Document

_OPENS = re.compile(
    r"\{\{-?\s*(?:if|with|range|define)\b|\{%-?\s*(?:if|for|block|macro)\b"
    r"|^(?:if\b.*\bthen\b|ifn?(?:def|eq)\b)"
)
_CLOSES = re.compile(r"\{\{-?\s*end\b|\{%-?\s*end|(?:^|;\s*)(?:fi|endif)\b")
_HEADING = re.compile(r"(#+|=+) \S")
_UNDERLINE = re.compile(r"([-=~^\"'+*#])\1{2,}")
_STARTS_NOTE = re.compile(r"[-*+] |\||[@:]\w|\.\. ")


class Line(NamedTuple):
    start: int
    end: int
    indent: int
    text: str
    """Without its indentation and, in a block comment, its star."""


class Outline:
    """Nests the lines of a span by headings, indentation and template blocks."""

    def __init__(self, doc: Document, span: Span, style: str) -> None:
        self._doc, self._style = doc, style
        self._inner: dict[Unit, tuple[int, int]] = {}
        self._groups: dict[tuple[int, int], Group] = {}
        self._lines = list(self._read_lines(span))
        self._levels = self._heading_levels() if style == "prose" else {}

    def units_at(self, offset: int) -> list[Unit]:
        """Outermost first."""
        units, lines = list[Unit](), (0, len(self._lines))
        while unit := self._group(lines).at(offset):
            units.append(unit)
            lines = self._inner[unit]
        return units

    def _read_lines(self, span: Span) -> Iterator[Line]:
        star = r"(?:\*(?!/)[ \t]*)?" if self._style == "comment" else ""
        line = re.compile(rf"([ \t]*)({star})([^\r\n]*)\r?(?:\n|\Z)|[^\n]*\n")
        for match in line.finditer(self._doc.text, *span):
            if text := (match[3] or "").rstrip():
                indent = len((match[1] + match[2]).expandtabs(4))
                yield Line(match.end(1), match.start(3) + len(text), indent, text)

    def _heading_levels(self) -> dict[int, int]:
        levels, underlines, fenced = dict[int, int](), list[str](), False
        for index, line in enumerate(self._lines):
            fenced ^= line.text.startswith("```")
            if fenced or line.indent:
                continue
            if heading := _HEADING.match(line.text):
                levels[index] = len(heading[1])
            elif _UNDERLINE.fullmatch(line.text) and index and not self._blank_before(index):
                underlines += [] if line.text[0] in underlines else [line.text[0]]
                levels[index - 1] = underlines.index(line.text[0]) + 1
        return levels

    def _group(self, lines: tuple[int, int]) -> Group:
        if lines not in self._groups:
            group = self._groups[lines] = Group(self._doc, "line")
            first, stop = lines
            while first < stop:
                role, after = self._block(first, stop)
                if role:
                    group.add(self._lines[first].start, self._lines[after - 1].end, role=role)
                    self._inner[group.units[-1]] = (
                        after if role == "example" else first + 1,
                        after,
                    )
                first = after
        return self._groups[lines]

    def _block(self, first: int, stop: int) -> tuple[str, int]:
        """The role of the unit that starts at a line, and the line after it."""
        line = self._lines[first]
        if self._style == "lines":
            if line.text.startswith(("#", "//", ";")):
                return ("line" if re.match(r"# ?[\w.-]+ ?[=:]", line.text) else ""), first + 1
            return "line", self._end_of_code(first, stop)
        if line.text.startswith("```"):
            fences = (i for i in range(first + 1, stop) if self._lines[i].text.startswith("```"))
            return "example", next(fences, stop - 1) + 1
        if first in self._levels:
            ends = (
                i for i in range(first + 1, stop) if self._levels.get(i, 9) <= self._levels[first]
            )
            return "section", next(ends, stop)
        if line.text.startswith(('"""', "'''", "/*", "*/")):
            return "", first + 1
        if line.text.startswith("|") or line.text.count(" | ") > 1:
            return "row", first + 1
        return "note", self._end_of_note(first, stop)

    def _end_of_code(self, first: int, stop: int) -> int:
        depth, after, indent = 0, first, self._lines[first].indent
        while after < stop:
            text = self._lines[after].text
            depth += len(_OPENS.findall(text)) - len(_CLOSES.findall(text))
            after += 1
            if depth <= 0:
                break
        if after > first + 1 or not self._lines[first].text.endswith((":", "{", "(", "[", "|")):
            return after if depth <= 0 else first + 1
        while after < stop and self._lines[after].indent > indent:
            after += 1
        closed = after < stop and self._lines[after].text.startswith(("}", ")", "]"))
        return after + closed

    def _end_of_note(self, first: int, stop: int) -> int:
        line, after = self._lines[first], first + 1
        while after < stop and after not in self._levels:
            other = self._lines[after]
            runs_on = line.text.startswith("@") and not _STARTS_NOTE.match(other.text)
            if other.text.startswith(('"""', "'''", "*/")) or not (
                other.indent > line.indent or (runs_on and not self._blank_before(after))
            ):
                break
            after += 1
        return after

    def _blank_before(self, index: int) -> bool:
        return self._doc.text.count("\n", self._lines[index - 1].end, self._lines[index].start) > 1
