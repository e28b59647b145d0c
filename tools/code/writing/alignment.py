"""Lining columns up again, in the languages whose formatter insists on it."""

import re
from itertools import groupby

from ....state import Splice
from ..languages import language_of
from ..reading.document import Document, read
from ..reading.lexing import as_unicode
from ..reading.units import Unit

_CELLS = {
    "field_declaration_list": r"(\w+(?:, \w+)*) +((?:[^ `/]| (?![ `/]))+)(?: +(`.*`))?",
    "literal_value": r'("[^"]*":|[\w.]+:) +(\S.*)',
    "const_declaration": r"(\w+) +(= .*)",
    "var_spec_list": r"(\w+) +(= .*)",
    "body": r"([\w-]+) +(= .*)",
    "object": r"([\w-]+) +(= .*)",
}


def realignment(
    path: str, before: bytes, after: bytes, places: list[tuple[int, int]]
) -> list[Splice]:
    """New padding for the runs of lines around the places, where the old lines were in line."""
    language = language_of(path)
    if not language or language.name not in ("go", "hcl"):
        return []
    doc, old, splices = read(path, after), read(path, before), set[Splice]()
    for old_place, new_place in places:
        was = _runs_at(old, old_place)
        if was and not any(_padding(run) for run in was):
            splices.update(s for run in _runs_at(doc, new_place) for s in _padding(run))
    return sorted(splices)


def _runs_at(doc: Document, offset: int) -> list[list[Unit]]:
    """The runs of one-line units that touch the line at an offset."""
    line = doc.line_number(offset)
    ends_line = doc.text[offset : offset + 1] in "\r\n" and doc.language.name == "hcl"
    nodes = doc.nodes_at(max(0, min(offset - ends_line, len(doc.text) - 1)))
    node = next((node for node in reversed(nodes) if node.type in _CELLS), None)
    runs, units = list[list[Unit]](), doc.group_of(node).units if node else []
    for is_row, rows in groupby(units, lambda unit: _cells(unit) is not None):
        previous = None
        for unit in rows if is_row else []:
            gap = doc.text[previous.end : unit.start] if previous else "\n\n"
            runs += [[]] if gap.count("\n") > 1 else []
            runs[-1].append(previous := unit)
    return [
        run
        for run in runs
        if doc.line_number(run[0].start) - 1 <= line <= doc.line_number(run[-1].end) + 1
    ]


def _cells(unit: Unit) -> re.Match[str] | None:
    node = unit.group.node
    if not node or unit.doc.line_before(unit.start).strip():
        return None
    return re.compile(_CELLS[node.type]).fullmatch(unit.doc.text, *unit.span)


def _padding(run: list[Unit]) -> list[Splice]:
    rows, splices = [row for row in map(_cells, run) if row], list[Splice]()
    for column in range(1, rows[0].re.groups):
        for filled, block in groupby(rows, lambda row, column=column: bool(row[column + 1])):
            widths = {row: len(as_unicode(row[column])) for row in block} if filled else {}
            for row, width in widths.items():
                start, end = row.end(column), row.start(column + 1)
                wanted = max(widths.values()) + 1 - width
                if wanted != end - start:
                    splices.append(Splice(start + 1, end, " " * (wanted - 1)))
    return splices
