"""Whether a result holds the same code as the real commit."""

import re
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path
from typing import Literal

from ..git import git
from .cases import Case
from .words import code_words

DOCS = re.compile(
    r"\.(md|mdx|rst|adoc|asciidoc|po|pot)$|(^|/)docs?/"
    r"|(^|/)(readme|changelog|changes|history|news|authors)(\.txt)?$",
    re.I,
)
TESTS = re.compile(
    r"(^|/)(tests?|__tests?__|testdata|testHelpers|specs?|examples?|samples?)/"
    r"|(^|/)(test_[^/]*|tests?\.py|conftest\.py)$|[_.-](test|spec)\.\w+$|Tests?\.\w+$"
)


@dataclass(frozen=True)
class Verdict:
    faults: list[str]
    companions_touched: int
    companions_expected: int


@dataclass(frozen=True)
class Score:
    case: Case
    verdict: Verdict
    stops: list[str]
    """Why the tool did not report a success. Empty where it did."""
    seconds: float

    @property
    def outcome(self) -> Literal["match", "wrong", "stopped"]:
        if self.stops:
            return "stopped"
        return "wrong" if self.verdict.faults else "match"


def text_at(repo: Path, revision: str, path: str) -> str:
    try:
        return git(repo, "show", f"{revision}:{path}")
    except subprocess.CalledProcessError:
        return ""


def changed(repo: Path, old: str, new: str) -> set[str]:
    return set(git(repo, "diff", "--name-only", "--no-renames", "-z", old, new).split("\0")) - {""}


def code_and_companions(case: Case, paths: set[str]) -> tuple[set[str], set[str]]:
    """The files that are compared, and the docs and tests that are only counted."""
    only_renames = all(change["action"] == "rename" for change in case.changes)
    kept = {path for path in paths if not any(fnmatch(path, glob) for glob in case.ignore)}
    companions = {p for p in kept if DOCS.search(p) or (TESTS.search(p) and not only_renames)}
    return kept - companions, companions


def judge(case: Case, ours: set[str], read: Callable[[str], str]) -> Verdict:
    """Judge a result, given the paths that it changed and a reader of its files."""
    theirs = changed(case.clone, case.base, case.commit)
    code, companions = code_and_companions(case, theirs | ours)
    faults = [] if ours else ["nothing changed"]
    for path in sorted(code):
        wanted = code_words(path, text_at(case.clone, case.commit, path))
        got = code_words(path, read(path))
        if wanted != got:
            faults.append(f"{path}: lacks {dict(wanted - got)}, has extra {dict(got - wanted)}")
    return Verdict(faults, len(companions & theirs & ours), len(companions & theirs))


def requirements(case: Case) -> list[str]:
    """What the real commit changes in the code that is compared."""
    return judge(case, set(), lambda path: text_at(case.clone, case.base, path)).faults[1:]
