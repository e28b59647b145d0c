"""Where the docs expect a new entry, although they hold no site."""

import re

from ..code.paths import area_of, untouchable
from ..code.tree import Tree, split_lines
from .file_view import Place

CHANGELOG_HEAD = 60
CHANGELOG_EXCERPT = 20

_CHANGELOG = re.compile(r"(docs?/)?(change[-_]?log|changes|history|news)(\.\w+)?", re.IGNORECASE)
_RELEASE = re.compile(r"[#=\s[]*v?\d+\.\d")
_UNRELEASED = re.compile(
    r"(?!//|<!--|.{60})\W*(?:\S+ +){0,3}\W*(unreleased|upcoming|in development)\b", re.I
)


def unreleased_section(tree: Tree) -> Place | None:
    """Only a changelog that collects coming changes expects an entry."""
    for path in filter(_CHANGELOG.fullmatch, tree.paths()):
        lines = list(enumerate(split_lines(tree.text(path) or ""), 1))
        if starts := [n for n, line in lines[:CHANGELOG_HEAD] if _UNRELEASED.match(line)]:
            excerpt = lines[starts[-1] : starts[-1] + CHANGELOG_EXCERPT]
            entries = [n for n, line in excerpt if re.match(r"\s*[-*+] ", line)]
            releases = [n for n, line in excerpt if _RELEASE.match(line)]
            # The whole section where it is short, and in any case an entry, for the style.
            last = max(
                releases[:1] + [n + 2 for n in entries[:1]], default=starts[-1] + len(excerpt)
            )
            return Place(path, starts[-1], last)
    return None


def entry_to_follow(tree: Tree, name: str) -> Place | None:
    """For a parameter with no sibling: its place among the docs' entries of the same prefix."""
    if not (prefix := re.match(r"[A-Za-z]+[_.-]", name)):
        return None
    entry = re.compile(rf"^[^\w\n]*({re.escape(prefix[0])}[\w.-]+)", re.MULTILINE)
    pages = (p for p in tree.grep(f"(?m){entry.pattern}") if area_of(p) == "docs")
    entries = [
        [
            (found[1], Place(path, number - 2, number + 5))
            for number, line in enumerate(split_lines(tree.text(path) or ""), 1)
            if (found := entry.match(line))
        ]
        for path in pages
        if not untouchable(tree, path)
    ]
    most = sorted(max(entries, key=len, default=[]))
    return next((place for other, place in most if other > name), most[-1][1] if most else None)
