"""Tools that change the tree."""

import difflib
import re
from collections.abc import Sequence

from ...state import BadInput, Splice
from ..code.tree import split_lines
from ..splicing import replace_text
from .reading import existing_text, numbered
from .tool import Desk, Refusal, tool


@tool
def edit_file(
    desk: Desk, path: str, old: str, new: str, line: int | None = None, every: bool = False
) -> str:
    """Replace the exact text `old`. If it recurs, give the nearest `line`, or `every`."""
    path = desk.allow(path, writing=True)
    text = existing_text(desk, path)
    spans = _occurrences(text, old)
    for start, end in reversed(spans) if every else [_the_one(text, spans, line)]:
        replace_text(desk.ledger, path, start, end, new, "model")
    return "Edited."


@tool
def create_file(desk: Desk, path: str, text: str) -> str:
    """Add a file."""
    path = desk.allow(path, writing=True)
    if any(f"{p}/".startswith(f"{path}/") or path.startswith(f"{p}/") for p in desk.tree.paths()):
        raise Refusal(f"{path} exists, or lies under a file. Use edit_file to change a file.")
    desk.ledger.edit(path, [Splice(0, 0, text)], "model")
    return "Created."


@tool
def delete_file(desk: Desk, path: str) -> str:
    """Delete a file."""
    path = desk.allow(path, writing=True)
    existing_text(desk, path)
    desk.ledger.delete(path, "model")
    return "Deleted."


@tool
def settle_sites(
    desk: Desk, take: Sequence[int] = (), skip: Sequence[int] = (), why: str = ""
) -> str:
    """Decide sites by number. `take` makes the offered edit. `skip` leaves an open site as it is,
    or undoes a drafted one, and needs `why`."""
    if skip and not why.strip():
        raise Refusal("Say `why` these sites need no edit.")
    for site in desk.ledger.sites:
        if site.id in take:
            desk.allow(site.path, writing=True)
    faults = list[str]()
    for number in [*skip, *take]:
        try:
            if number in take:
                desk.ledger.take([number], "model")
            else:
                desk.ledger.skip([number], why, "model")
        except BadInput as fault:
            faults.append(str(fault))
    if faults:
        raise Refusal(f"{' '.join(faults)} Any other site is settled.")
    return "Settled."


def _occurrences(text: str, old: str) -> list[tuple[int, int]]:
    if not old and text:
        raise Refusal("`old` is empty. Give the text beside the place, and repeat it in `new`.")
    pattern = r"\r?\n".join(map(re.escape, re.split(r"\r?\n", old)))
    spans = [match.span() for match in re.finditer(pattern, text)]
    if not spans:
        raise Refusal(f"`old` is not in the file. The nearest lines:\n{_nearest(text, old)}")
    return spans


def _the_one(text: str, spans: list[tuple[int, int]], line: int | None) -> tuple[int, int]:
    starts = [text.count("\n", 0, start) + 1 for start, _ in spans]
    distances = [abs(start - line) if line else 0 for start in starts]
    if distances.count(min(distances)) > 1:
        lines = split_lines(text)
        places = "\n".join(numbered(lines, start, start) for start in starts[:10])
        raise Refusal(f"`old` occurs {len(spans)} times. Give more of it, or `line`:\n{places}")
    return spans[distances.index(min(distances))]


def _nearest(text: str, old: str) -> str:
    lines, wanted = split_lines(text), [line.strip() for line in split_lines(old)] or [""]
    stripped, longest = [line.strip() for line in lines], max(wanted, key=len)
    closest = difflib.get_close_matches(longest, stripped, n=1, cutoff=0)
    first = stripped.index(closest[0]) + 1 - wanted.index(longest) if closest else 1
    return numbered(lines, max(first - 2, 1), first + len(wanted) + 2)
