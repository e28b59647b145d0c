"""Chosen lines of one file, as a diff against the base commit with the sites marked."""

import difflib
import re
from collections import defaultdict
from typing import NamedTuple

from ...state import Site
from ..agent.reading import clip
from ..code.names import pattern
from ..code.tree import Tree, split_lines
from .lookups import names_in

AROUND_AN_EDIT = 1
AROUND_A_SITE = 3
LONGEST_UNIT = 25
AROUND_A_MENTION = (3, 16)
MOST_MENTIONS = 3
OPENING_LINES = 40


class Row(NamedTuple):
    sign: str
    line: int
    """In the file as it is now. A removed line has the number of the line that follows it."""
    text: str


class FileView:
    def __init__(self, tree: Tree, path: str, sites: list[Site]) -> None:
        self.path, self.sites = path, sites
        self.data = tree.read(path) or b""
        self.rows = _rows(
            split_lines(tree.base().text(path) or ""), split_lines(self.data.decode())
        )
        self.shown = set[int]()
        self.remarks: dict[int, list[str]] = defaultdict(list)

    def show_edits(self) -> None:
        for row in self.rows:
            if row.sign != " ":
                self._show(row.line - AROUND_AN_EDIT, row.line + AROUND_AN_EDIT - (row.sign == "-"))
                self.shown.add(row.line)

    def show_sites(self, sites: list[Site]) -> None:
        for site in sites:
            first, last = self._lines(site)
            last = min(last, first + LONGEST_UNIT)
            self._show(first - AROUND_A_SITE, last + AROUND_A_SITE)
            state = "open" if site.fate == "open" else "not edited"
            self.remarks[last].append(f"^ #{site.id} {state}: {site.reason}{self._offer(site)}")

    def show_mentions(self, ticket: str) -> None:
        """For a file that the plan names: where the ticket's names are, or else how it opens."""
        before, after = AROUND_A_MENTION
        names = re.compile("|".join(map(pattern, names_in(ticket))) or "(?!)")
        lines = [row.line for row in self.rows if row.sign == " " and names.search(row.text)]
        for line in lines[:MOST_MENTIONS]:
            self._show(line - before, line + after)
        if not self.shown:
            self._show(1, OPENING_LINES)

    def render(self) -> str:
        hunks = list[list[Row]]()
        for row in self.rows:
            if row.line in self.shown:
                if not hunks or row.line > hunks[-1][-1].line + 1:
                    hunks.append([])
                hunks[-1].append(row)
        return "\n".join([f"## {self.path}", *map(self._hunk, hunks)])

    def _hunk(self, rows: list[Row]) -> str:
        rows = _without_blank_ends(rows)
        first, last = rows[0].line, rows[-1].line
        inside = [
            s
            for s in self.sites
            if self._lines(s)[0] <= last + 1 and self._lines(s)[1] >= first - 1
        ]
        owner = next((site.owner for site in inside if site.owner), "")
        drafted = [f"#{site.id}" for site in inside if site.fate == "edited"]
        lines = [" ".join(filter(None, [f"@{first}", owner, *drafted]))]
        for row in rows:
            lines.append(row.sign + clip(row.text))
            lines += self.remarks.pop(row.line, []) if row.sign != "-" else []
        return "\n".join(lines)

    def _offer(self, site: Site) -> str:
        if not site.toggle:
            return ""
        edited = bytearray(self.data)
        for start, end, text in sorted(site.toggle, reverse=True):
            edited[start:end] = text.encode()
        rows = _rows(split_lines(self.data.decode()), split_lines(edited.decode()))
        added = [row.text.strip() for row in rows if row.sign == "+"]
        removed = sum(row.sign == "-" for row in rows)
        effect = f"writes: {clip(' ⏎ '.join(added))}" if added else f"removes {removed} lines"
        return f"; take {effect}"

    def _lines(self, site: Site) -> tuple[int, int]:
        start, end = site.span
        first = self.data.count(b"\n", 0, start) + 1
        return first, first + self.data[start:end].rstrip().count(b"\n")

    def _show(self, first: int, last: int) -> None:
        self.shown.update(range(first, last + 1))


def _rows(old: list[str], new: list[str]) -> list[Row]:
    rows = list[Row]()
    for tag, first, last, new_first, new_last in difflib.SequenceMatcher(
        None, old, new
    ).get_opcodes():
        sign = " " if tag == "equal" else "+"
        if tag != "equal":
            rows += [Row("-", new_first + 1, text) for text in old[first:last]]
        rows += [Row(sign, n + 1, new[n]) for n in range(new_first, new_last)]
    return rows


def _without_blank_ends(rows: list[Row]) -> list[Row]:
    full = [index for index, row in enumerate(rows) if row.sign != " " or row.text.strip()]
    return rows[full[0] : full[-1] + 1] if full else rows
