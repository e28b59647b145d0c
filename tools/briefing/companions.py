"""The tests and docs that the draft did not edit and that a maintainer probably would."""

import posixpath
import re
from collections import defaultdict
from typing import NamedTuple

from ...state import Site
from ..agent.reading import LONGEST_LINE
from ..code.ledger import Ledger
from ..code.names import key
from ..code.paths import area_of, untouchable
from ..code.tree import Tree, split_lines

MOST_FILES = 4
MOST_SITES_OF_A_FILE = 2
CHANGELOG_HEAD = 60

_CHANGELOG = re.compile(r"(change_?log|changes|history|news)(\.\w+)?", re.IGNORECASE)
_UNRELEASED = re.compile(r"\W*(?:\S+ +){0,3}\W*(unreleased|upcoming|in development)\b", re.I)


class Place(NamedTuple):
    path: str
    first: int
    last: int


def sites_left(ledger: Ledger) -> list[Site]:
    """Skipped sites in tests and docs, from the files most closely tied to the edited code."""
    tree, subjects = ledger.tree, _subjects(ledger)
    by_path = defaultdict[str, list[Site]](list)
    for site in ledger.sites:
        if site.fate == "skipped" and site.area != "code" and _is_readable(tree, site):
            by_path[site.path].append(site)

    def closeness(site: Site) -> int:
        around = f"{key(posixpath.basename(site.path))} {key(site.owner)}"
        tied = sum(subject in around for subject in subjects)
        return (
            2 * min(tied, 2)
            + 2 * bool(site.toggle)
            + (-1 if getattr(site, "unrelated", "scope" in site.reason) else 1)
        )

    best = [
        sorted(sites, key=closeness, reverse=True)[:MOST_SITES_OF_A_FILE]
        for path, sites in by_path.items()
        if not untouchable(tree, path)
    ]
    best.sort(key=lambda sites: closeness(sites[0]), reverse=True)
    return [site for sites in best[:MOST_FILES] for site in sites if closeness(site) > 0]


def test_to_follow(ledger: Ledger) -> Place | None:
    """For a change that no test mentions: a use of the edited code in its own test file."""
    tree, subjects = ledger.tree, _subjects(ledger)
    tests = [
        path
        for path in tree.paths()
        if area_of(path) == "test" and re.sub("tests?|spec", "", _stem(path)) in {*subjects, ""}
    ]
    owners = {site.owner.rpartition(".")[2] for site in _in_code(ledger)} - {""}
    for path in tests[:MOST_FILES]:
        lines = split_lines(tree.text(path) or "")
        uses = [n for n, line in enumerate(lines, 1) if any(f"{o}(" in line for o in owners)]
        if uses:
            return Place(path, uses[-1] - 5, uses[-1] + 8)
    return None


def unreleased_section(tree: Tree) -> Place | None:
    """Only a changelog that collects coming changes expects an entry."""
    for path in filter(_CHANGELOG.fullmatch, tree.paths()):
        head = split_lines(tree.text(path) or "")[:CHANGELOG_HEAD]
        if starts := [n for n, line in enumerate(head, 1) if _UNRELEASED.match(line)]:
            return Place(path, starts[-1], starts[-1] + 10)
    return None


def _is_readable(tree: Tree, site: Site) -> bool:
    """Not a whole file that was passed over, nor a line of recorded data too long to show."""
    data, start = tree.read(site.path) or b"", site.span[0]
    length = data.find(b"\n", start) - data.rfind(b"\n", 0, start)
    return site.span != (0, 0) and length <= LONGEST_LINE


def _in_code(ledger: Ledger) -> list[Site]:
    return [site for site in ledger.sites if site.area == "code" and site.fate != "skipped"]


def _subjects(ledger: Ledger) -> set[str]:
    """The names of the files, classes and functions that the change is in."""
    names = {_stem(site.path) for site in _in_code(ledger)}
    names |= {key(part) for site in _in_code(ledger) for part in site.owner.split(".")}
    return {name for name in names if len(name) > 3} - {"init", "index", "main", "constructor"}


def _stem(path: str) -> str:
    return key(posixpath.basename(path).partition(".")[0])
