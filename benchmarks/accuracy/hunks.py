"""How much of the real commit the ledger points to."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from paramwright.state import BadInput
from paramwright.tools.code.ledger import Ledger
from paramwright.tools.code.tree import Tree

from ..git import git
from .cases import Case
from .drafts import Draft, draft, saved_text
from .judging import changed, code_and_companions, text_at
from .words import code_words

HEADER = re.compile(r"^@@ -(\d+)(?:,(\d+))? .*\n", re.M)


@dataclass(frozen=True)
class Hunk:
    path: str
    lines: range
    """In the parent commit, with git's three lines of context."""
    added: Counter[str]
    removed: Counter[str]


@dataclass(frozen=True)
class Coverage:
    in_place: list[Hunk]
    elsewhere: list[Hunk]
    missed: list[Hunk]
    open_sites: int


def coverage(case: Case) -> Coverage:
    made = draft(case)
    proposed = _with_proposals(made)
    result = Coverage([], [], [], len(made.open_sites))
    code, _ = code_and_companions(case, changed(case.clone, case.base, case.commit))
    for path in sorted(code):
        text = text_at(case.clone, case.base, path)
        before, after = code_words(path, text), code_words(path, saved_text(proposed, path))
        added, removed = after - before, before - after
        sites = [site for site in made.ledger if site.path == path and site.fate != "skipped"]
        for hunk in _code_hunks(case, path, text, before):
            if any(s.line < hunk.lines.stop and hunk.lines.start <= s.end_line for s in sites):
                result.in_place.append(hunk)
            elif hunk.added <= added and hunk.removed <= removed:
                result.elsewhere.append(hunk)
            else:
                result.missed.append(hunk)
    return result


def _with_proposals(made: Draft) -> Tree:
    ledger = Ledger(made.tree.copy(), made.ledger)
    for site in made.open_sites:
        with suppress(BadInput):  # The site has no proposed edit.
            ledger.take([site.id], "person")
    return ledger.tree


def _code_hunks(case: Case, path: str, text: str, before: Counter[str]) -> Iterator[Hunk]:
    diff = git(case.clone, "diff", "-U3", "--no-renames", case.base, case.commit, "--", path)
    parts, old = HEADER.split(diff)[1:], text.split("\n")
    for first, count, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        lines = range(int(first), int(first) + int(count or 1))
        new = [line[1:] for line in body.split("\n") if line.startswith((" ", "+"))]
        # A hunk is lexed inside its file: alone, a docstring's lines would pass for code.
        patched = [*old[: max(lines.start - 1, 0)], *new, *old[lines.stop - 1 :]]
        after = code_words(path, "\n".join(patched))
        if after != before:
            yield Hunk(path, lines, after - before, before - after)
