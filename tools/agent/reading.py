"""Tools that look at the repository."""

import difflib
import posixpath
import re

from ..code.requirements import similar_names
from ..code.tree import split_lines
from ..guard import refusal
from .tool import Desk, Refusal, tool

MOST_HITS = 40
MOST_LINES = 200
LONGEST_LINE = 400
AROUND_A_MATCH = 70


@tool
def search_codebase(desk: Desk, pattern: str, path: str = "", why: str = "") -> str:
    """Lines that match a regex, under a folder or file."""
    try:
        regex = re.compile(pattern, re.ASCII)
    except re.error:
        regex = re.compile(re.escape(pattern))
    under = _readable(desk, path)
    hits = [
        f"{found}:{number}: {excerpt(line, regex)}"
        for found in desk.tree.grep(regex.pattern)
        if under == "." or f"{found}/".startswith(f"{under}/")
        if not refusal(desk.tree, found, desk.settings, False)
        for number, line in enumerate(split_lines(desk.tree.text(found) or ""), 1)
        if regex.search(line)
    ]
    if not hits:
        similar = similar_names(desk.tree, pattern) if re.fullmatch(r"[\w.-]+", pattern) else []
        return f"No match. Similar names: {', '.join(similar)}" if similar else "No match."
    more = [f"{len(hits) - MOST_HITS} more: narrow the search."] if len(hits) > MOST_HITS else []
    return "\n".join([*hits[:MOST_HITS], *more])


@tool
def read_file(
    desk: Desk, path: str, start_line: int = 1, end_line: int | None = None, why: str = ""
) -> str:
    """Numbered lines of a file, or a folder's names."""
    path = _readable(desk, path)
    if names := _names_under(desk, path):
        return "\n".join(names[:MOST_LINES])
    lines = split_lines(existing_text(desk, path))
    start = max(start_line, 1)
    end = min(end_line or len(lines), start + MOST_LINES - 1, len(lines))
    if lines and start > end:
        raise Refusal(f"No such lines: {path} has lines 1 to {len(lines)}.")
    rest = f"\n({len(lines)} lines in all)" if end < len(lines) else ""
    return numbered(lines, start, end) + rest or "The file is empty."


def existing_text(desk: Desk, path: str) -> str:
    if (text := desk.tree.text(path)) is not None:
        return text
    if desk.tree.exists(path):
        raise Refusal(f"{path} is not a text file.")
    paths = desk.tree.paths()
    same_name = [p for p in paths if posixpath.basename(p) == posixpath.basename(path)]
    similar = same_name[:5] or difflib.get_close_matches(path, paths)
    raise Refusal(f"There is no {path}." + (f" Similar: {', '.join(similar)}" if similar else ""))


def numbered(lines: list[str], start: int, end: int) -> str:
    return "\n".join(f"{n}|{clip(line)}" for n, line in enumerate(lines[start - 1 : end], start))


def clip(line: str, length: int = LONGEST_LINE) -> str:
    return line if len(line) <= length else f"{line[:length]}…"


def excerpt(line: str, wanted: re.Pattern[str]) -> str:
    """The line or, of a long one, the part around what is wanted."""
    found = wanted.search(line) if len(line) > LONGEST_LINE else None
    if not found:
        return clip(line)
    start = max(found.start() - AROUND_A_MATCH, 0)
    return "…" * bool(start) + clip(line[start:], found.start() - start + 2 * AROUND_A_MATCH)


def _readable(desk: Desk, path: str) -> str:
    """A file or a folder, which may be the top one."""
    return "." if posixpath.normpath(path) == "." else desk.allow(path, writing=False)


def _names_under(desk: Desk, folder: str) -> list[str]:
    prefix = "" if folder == "." else f"{folder}/"
    inside = (p.removeprefix(prefix) for p in desk.tree.paths() if p.startswith(prefix))
    return sorted({"".join(path.partition("/")[:2]) for path in inside})
