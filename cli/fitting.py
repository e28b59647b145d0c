"""Fitting text to a terminal's columns, of which a Korean letter takes two."""

import re
from collections.abc import Iterator, Sequence

from rich.cells import cell_len, set_cell_size

Styled = tuple[str, str]
"""A text, and the name of its style."""
Part = str | Styled

# A command in backticks counts as one word, so that it can be copied.
_WORD = re.compile(r"\n|[^\S\n]+|(?:`[^`\n]*`|\S)+")
_GAP = 2
_NARROWEST = 20


def styled(part: Part) -> Styled:
    return (part, "") if isinstance(part, str) else part


def cut(line: str, width: int) -> str:
    return line if cell_len(line) <= width else f"{set_cell_size(line, width - 1).rstrip()}…"


def padded(line: str, width: int) -> str:
    return line + " " * (width - cell_len(line))


def wrapped(parts: Sequence[Styled], width: int, indent: int) -> Iterator[Styled]:
    """No word is split, however long, so a URL stays whole."""
    column, space = 0, ""
    for text, style in parts:
        lines = ""
        for word in _WORD.findall(text):
            if word == "\n":
                lines, column, space = f"{lines}\n", 0, ""
            elif word.isspace():
                space += word
            elif space and column > indent and column + cell_len(space + word) > width:
                lines, column, space = f"{lines}\n{' ' * indent}{word}", indent + cell_len(word), ""
            else:
                lines, column, space = lines + space + word, column + cell_len(space + word), ""
        yield lines, style


def aligned(rows: Sequence[Sequence[Styled]], width: int | None) -> list[list[Part]]:
    """Where rows are too wide, the last cell goes below, whole, and the widest other one is cut."""
    widths = [max(cell_len(text) for text, _ in column) for column in zip(*rows, strict=True)]
    if width is None or _span(widths) <= width:
        return [_line(row, widths) for row in rows]
    widths.pop()
    widest = widths.index(max(widths))
    widths[widest] = min(widths[widest], max(widths[widest] + width - _span(widths), _NARROWEST))
    lines = [_line(rows[0][:-1], widths)]
    for *row, (last, style) in rows[1:]:
        lines.append(_line(row, widths))
        if last:
            lines.append(["  ", *wrapped([(last, style or "dim")], width - 2, indent=2)])
    return lines


def _span(widths: list[int]) -> int:
    return sum(widths) + _GAP * (len(widths) - 1)


def _line(row: Sequence[Styled], widths: list[int]) -> list[Part]:
    cells = [(cut(text, width), style) for (text, style), width in zip(row, widths, strict=True)]
    spaced = zip(cells[:-1], widths, strict=False)
    return [*((padded(text, width + _GAP), style) for (text, style), width in spaced), cells[-1]]
