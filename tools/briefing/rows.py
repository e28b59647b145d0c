"""A whole file as the rows of a diff."""

import difflib
import re
from typing import NamedTuple

LONGEST_EXACT_DIFF = 2000

_PADDING = re.compile(r"(?<=\S) {2,}(?=[\w=|`*[])")


class Row(NamedTuple):
    sign: str
    line: int
    """In the file as it is now. A removed line has the number of the line that follows it."""
    text: str


def diff_rows(old: list[str], new: list[str]) -> list[Row]:
    """A line that was only aligned anew counts as unchanged."""
    rows = list[Row]()
    before, after = ([_PADDING.sub(" ", line) for line in lines] for lines in (old, new))
    # The shortcut for long files would show blank and common lines as changed.
    matcher = difflib.SequenceMatcher(None, before, after, autojunk=len(old) > LONGEST_EXACT_DIFF)
    for tag, start, end, new_start, new_end in matcher.get_opcodes():
        if tag != "equal":
            rows += [Row("-", new_start + 1, text) for text in old[start:end]]
        rows += [
            Row(" " if tag == "equal" else "+", n + 1, new[n]) for n in range(new_start, new_end)
        ]
    return _slid(rows)


def _slid(rows: list[Row]) -> list[Row]:
    """Move each added block down past lines that it starts with, so that it reads as one unit."""
    start = None
    for index, row in enumerate(rows):
        if row.sign == "+":
            start = index if start is None else start
        elif start is not None and row.sign == " " and row.text == rows[start].text:
            rows[start], rows[index] = rows[start]._replace(sign=" "), row._replace(sign="+")
            start += 1
        else:
            start = None
    return rows
