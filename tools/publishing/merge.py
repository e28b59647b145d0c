"""A three-way merge of text. Unlike git's, it lets edits stand side by side, or share a line."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import accumulate
from typing import NamedTuple

from ...state import Splice

_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_TOKEN = re.compile(r"\w+|\r\n|[ \t]+|.", re.DOTALL)
_LEADS_IN = re.compile(r"\s*(#|//|@|/?\*|--)")


class Hunk(NamedTuple):
    """Pieces `start` to `end` of the older text became `pieces`."""

    start: int
    end: int
    pieces: list[str]


class Conflict(NamedTuple):
    line: int
    """In the text that was merged into."""
    old: str
    new: str


class Merged(NamedTuple):
    text: str
    conflicts: list[Conflict]
    """Edits that were not made."""


def merge(before: str, after: str, onto: str) -> Merged:
    """Make in `onto` the edits that turned `before` into `after`."""
    if after in (before, onto):
        return Merged(onto, [])
    if before == onto:
        return Merged(after, [])
    return _merge(before, after, onto, _LINE)


def splices_between(old: str, new: str) -> list[Splice]:
    lines = _LINE.findall(old)
    offsets = [0, *accumulate(len(line.encode()) for line in lines)]
    hunks = _hunks(lines, _LINE.findall(new))
    return [Splice(offsets[start], offsets[end], "".join(pieces)) for start, end, pieces in hunks]


def distance(old: str, new: str) -> int:
    """How many words and signs have to be deleted and inserted."""
    lines, total = _LINE.findall(old), 0
    for start, end, pieces in _hunks(lines, _LINE.findall(new)):
        before, after = (_TOKEN.findall("".join(rows)) for rows in (lines[start:end], pieces))
        total += sum(hunk.end - hunk.start + len(hunk.pieces) for hunk in _hunks(before, after))
    return total


def _merge(before: str, after: str, onto: str, piece: re.Pattern[str]) -> Merged:
    base = piece.findall(before)
    sides = [_hunks(base, piece.findall(text)) for text in (after, onto)]
    result, conflicts, done = list[str](), list[Conflict](), 0
    for start, end, edits, others in _regions(*sides):
        result += base[done:start]
        old, new, other = (_apply(base, start, end, hunks) for hunks in ([], edits, others))
        merged = _reconcile(old, new, other, by_lines=piece is _LINE)
        if merged is None:
            conflicts.append(Conflict("".join(result).count("\n") + 1, old, new))
        result.append(other if merged is None else merged)
        done = end
    return Merged("".join([*result, *base[done:]]), conflicts)


def _reconcile(old: str, new: str, other: str, by_lines: bool) -> str | None:
    if new in (old, other):
        return other
    if other == old:
        return new
    if not by_lines:
        return None
    if old:
        finer = _merge(old, new, other, _TOKEN)
        return None if finer.conflicts else finer.text
    # Both sides inserted lines at one place.
    if f"\n{new}" in f"\n{other}":
        return other
    if f"\n{other}" in f"\n{new}":
        return new
    if not (new.endswith("\n") and other.endswith("\n")):
        return None
    # A comment or a decorator belongs to the line below it; other lines go on from the one above.
    return other + new if _LEADS_IN.match(_LINE.findall(new)[-1]) else new + other


def _hunks(old: list[str], new: list[str]) -> list[Hunk]:
    # Setting the common ends aside keeps the matcher, which is quadratic, off most of a file.
    shorter = min(len(old), len(new))
    head = next((n for n in range(shorter) if old[n] != new[n]), shorter)
    tail = next((n for n in range(shorter - head) if old[~n] != new[~n]), shorter - head)
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    return [
        Hunk(head + i, head + i_end, new[j:j_end])
        for tag, i, i_end, j, j_end in SequenceMatcher(None, old, new).get_opcodes()
        if tag != "equal"
    ]


def _regions(
    edits: list[Hunk], others: list[Hunk]
) -> Iterator[tuple[int, int, list[Hunk], list[Hunk]]]:
    """Stretches of the older text, each with the hunks of both sides that overlap in it."""
    tagged = [(hunk, side) for side, hunks in enumerate((edits, others)) for hunk in hunks]
    start = end = -1
    group: tuple[list[Hunk], list[Hunk]] = ([], [])
    for hunk, side in sorted(tagged, key=lambda pair: pair[0][:2]):
        if hunk.start >= end and not start == end == hunk.end:
            if any(group):
                yield start, end, *group
            start, group = hunk.start, ([], [])
        end = max(end, hunk.end)
        group[side].append(hunk)
    if any(group):
        yield start, end, *group


def _apply(base: list[str], start: int, end: int, hunks: list[Hunk]) -> str:
    pieces = list[str]()
    for hunk in hunks:
        pieces += [*base[start : hunk.start], *hunk.pieces]
        start = hunk.end
    return "".join([*pieces, *base[start:end]])
