"""Chosen lines of one file, as a diff against the base commit with the sites marked."""

import re
from bisect import bisect_right
from collections import defaultdict
from typing import NamedTuple

from ...state import Site
from ..agent.reading import clip, excerpt
from ..code.names import pattern
from ..code.paths import area_of
from ..code.tree import Tree, split_lines
from .rows import Row, diff_rows

AROUND_AN_EDIT = 1
AROUND_A_SITE = 3
AROUND_AN_OPEN_SITE = 6
AROUND_A_MENTION = 5
AFTER_A_DOCS_EDIT = 3
AFTER_A_DOCS_SITE = 8
LONGEST_UNIT = 25
MOST_MENTIONS = 3
MOST_SITES_IN_A_HEADING = 3
MOST_EDITS_OF_A_TEST = 12
"""Changed lines. A test file's edits are alike, so the first few tell the model enough."""

_VALUE = re.compile(r"\w[\w./-]{2,}\w")
_WORD = re.compile(r"[A-Za-z_]\w+")
_COMMENT = re.compile(r"\s*(#|//|/?\*)")
_DECLARING = (
    r"(from \S+ )?import .*\b{0}\b|.*\b{0}\b.*= require\(|\t\"(\S+/)?{0}\"$"
    r"|({0} ?[:=]|\s*(def|func|function|fun|const|let|var|val) {0}\b)"
)
_SETTING = re.compile(r"\s*(?:[\w<>.]+ ){0,4}(\w+)(?:: [^=]+)? +:?= ")


class Place(NamedTuple):
    path: str
    first: int
    last: int


class FileView:
    def __init__(self, tree: Tree, path: str, sites: list[Site], names: list[str]) -> None:
        self.path, self.sites, self.names = path, sites, _any_of(names)
        self.data = tree.read(path) or b""
        self.lines = split_lines(self.data.decode())
        self.line_ends = [match.end() for match in re.finditer(b"\n", self.data)]
        self.rows = diff_rows(split_lines(tree.base().text(path) or ""), self.lines)
        self.shown = set[int]()
        self.remarks = defaultdict[int, list[str]](list)

    def show(self, first: int, last: int) -> None:
        self.shown.update(range(first, last + 1))

    def show_edits(self) -> None:
        # A copy may be far from its sibling, and the ticket may want it beside that.
        for site in self.sites:
            first, last = self._lines(*site.span)
            if (site.fate, site.area, first) == ("edited", "code", last):
                self.show(first, last)
        edits = [row for row in self.rows if row.sign != " "]
        for count, row in enumerate(edits):
            is_enough = area_of(self.path) == "test" and count >= MOST_EDITS_OF_A_TEST
            if is_enough and row.line not in self.shown:
                return
            after = AFTER_A_DOCS_EDIT if area_of(self.path) == "docs" else AROUND_AN_EDIT
            self.show(row.line - AROUND_AN_EDIT, row.line + after - (row.sign == "-"))

    def show_site(self, site: Site) -> None:
        first, last = self._lines(*site.span)
        last = min(last, first + LONGEST_UNIT)
        around = AROUND_AN_OPEN_SITE if site.fate == "open" else AROUND_A_SITE
        after = AFTER_A_DOCS_SITE if site.area == "docs" and first == last else around
        self.show(first - around, last + after)
        state = f"open: {site.reason}" if site.fate == "open" else "not edited"
        if site.fate == "open" or site.toggle:
            self.remarks[last].append(f"^ #{site.id} {state}{self._offer(site)}")

    def show_line_of(self, site: Site) -> None:
        self.shown.add(self._lines(*site.span)[0])

    def replaced_values(self) -> set[str]:
        """The numbers and strings that the edits took out, where they are rare enough to trace."""
        old, new = (
            {value for row in self.rows if row.sign == sign for value in _VALUE.findall(row.text)}
            for sign in "-+"
        )
        return {value for value in old - new if not value.isalpha()}

    def show_lines_with(self, wanted: re.Pattern[str]) -> None:
        """The shortest first: in a recording they are the requests, which a test must match."""
        numbers = sorted(self._holding(wanted), key=lambda number: len(self.lines[number - 1]))
        self.shown.update(numbers[:MOST_MENTIONS])

    def show_mentions(self, names: list[str]) -> bool:
        """Show where these names are, and say whether there were any."""
        numbers = self._holding(_any_of(names))
        numbers = [n for n in numbers if not _COMMENT.match(self.lines[n - 1])] or numbers
        for number in [n for n in numbers if n not in self.shown][:MOST_MENTIONS]:
            self.show(number - AROUND_A_MENTION, number + AROUND_A_MENTION)
        return bool(numbers)

    def show_leftovers(self) -> None:
        """Show imports and definitions whose only uses are removed, or are in open sites."""
        spans = [self._lines(*site.span) for site in self.sites if site.fate == "open"]
        going = {number for first, last in spans for number in range(first, last + 1)}
        dropped = {
            word
            for row in self.rows
            if row.sign == "-" or row.line in going
            for word in _WORD.findall(row.text)
        }
        uses = defaultdict[str, list[int]](list)
        for number, line in enumerate(self.lines, 1):
            if number not in going and not _COMMENT.match(line):
                for word in dropped.intersection(_WORD.findall(line)):
                    uses[word].append(number)
        for word, (number, *others) in uses.items():
            if not others and re.match(_DECLARING.format(word), self.lines[number - 1]):
                self.show(number, number + 1)
                self.remarks[number].append(f"^ {word} may be left unused in this file")

    def show_declarations(self) -> None:
        """Show where the variables on the changed lines, and on those of a site, are set."""
        rows = (r for r in self.rows if r.line in self.shown and self.names.search(r.text))
        used = {word for row in rows for word in _WORD.findall(row.text)}
        places = defaultdict[str, list[int]](list)
        for number, line in enumerate(self.lines, 1):
            if (setting := _SETTING.match(line)) and setting[1] in used:
                places[setting[1]].append(number)
        once = [numbers[0] for numbers in places.values() if len(numbers) == 1]
        self.shown.update([number for number in once if number not in self.shown][:MOST_MENTIONS])

    def render(self) -> str:
        hunks = list[list[Row]]()
        for row in self.rows:
            if row.line in self.shown:
                if not hunks or row.line > hunks[-1][-1].line + 1:
                    hunks.append([])
                hunks[-1].append(row)
        hidden = sum(row.sign != " " and row.line not in self.shown for row in self.rows)
        rest = [f"({hidden} more changed lines)"] if hidden else []
        return "\n".join([f"## {self.path}", *map(self._hunk, hunks), *rest])

    def _hunk(self, rows: list[Row]) -> str:
        full = [index for index, row in enumerate(rows) if row.sign != " " or row.text.strip()]
        rows = rows[full[0] : full[-1] + 1] if full else rows
        near = range(rows[0].line - 1, rows[-1].line + 2)
        inside = [site for site in self.sites if any(line in near for line in self._places(site))]
        owner = next((site.owner for site in inside if site.owner and site.area != "docs"), "")
        drafted = [site for site in inside if site.fate == "edited"]
        # Where one hunk holds many sites, each number goes under its own line.
        added = {row.line for row in rows if row.sign == "+"}
        by_line = defaultdict[int, list[str]](list)
        for site in drafted:
            line = self._places(site)[-1]
            is_apart = len(drafted) > MOST_SITES_IN_A_HEADING and line in added
            by_line[line if is_apart else 0].append(f"#{site.id}")
        lines = [" ".join(filter(None, [f"@{rows[0].line}", owner, *by_line[0]]))]
        for row in rows:
            lines.append(row.sign + excerpt(row.text, self.names))
            if row.sign == "+" and row.line in by_line:
                lines.append(f"^ {' '.join(by_line[row.line])}")
            lines += self.remarks.pop(row.line, []) if row.sign != "-" else []
        return "\n".join(lines)

    def _holding(self, names: re.Pattern[str]) -> list[int]:
        return [n for n, line in enumerate(self.lines, 1) if names.search(line)]

    def _places(self, site: Site) -> list[int]:
        """A copy may stand far from its original, so an edited site is where its edits are."""
        spans = [s[:2] for s in site.toggle] if site.fate == "edited" else []
        return [line for span in spans or [site.span] for line in self._lines(*span)]

    def _offer(self, site: Site) -> str:
        if not site.toggle:
            return ""
        edited = bytearray(self.data)
        for start, end, text in sorted(site.toggle, reverse=True):
            edited[start:end] = text.encode()
        rows = diff_rows(self.lines, split_lines(edited.decode()))
        added = " ⏎ ".join(row.text.strip() for row in rows if row.sign == "+" and row.text.strip())
        removed = sum(row.sign == "-" for row in rows)
        if not added:
            return f"; take removes {removed} lines"
        return f"; take {'makes it' if removed else 'adds'}: {clip(added)}"

    def _lines(self, start: int, end: int) -> tuple[int, int]:
        last = max(start, end - 1)
        return bisect_right(self.line_ends, start) + 1, bisect_right(self.line_ends, last) + 1


def _any_of(names: list[str]) -> re.Pattern[str]:
    return re.compile("|".join(map(pattern, names)) or "(?!)")
