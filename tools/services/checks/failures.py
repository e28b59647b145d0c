"""Reading failures out of a check's output, to tell new ones from those of the base commit."""

import re
from collections import Counter
from collections.abc import Callable
from textwrap import shorten

from .process import Result

_FAILED_TEST = re.compile(
    r"^(?:(?:FAILED|ERROR) (\S+\.py\S*(?:\[.*?\])?)"  # pytest
    r"|SUBFAILED(.*? \S+\.py::\S+)"  # pytest, whose test passes though a subtest fails
    r"|(?:FAIL|ERROR): (\w+ \(.*)"  # unittest
    r"|\s*--- FAIL: (\S+)|FAIL\s+(\S+ \[\w+ failed\])|(\S+\.go:\d+:\d+: .*)"  # Go
    r"|\s*not ok \d+ (?:- )?(.*)"  # TAP
    r"|\s*[●✖] (?!Console|failing tests)(.*?)(?: \([\d.]+ ?m?s\))?$"  # Jest, Node
    r"|\s*FAIL\s+(\S+ > .*)"  # Vitest
    r"|\s*✘ \[fail\]: (.*)"  # AVA
    r"|\s+\d+\) (\S.*)"  # Mocha, JUnit
    r"|(?:\[ERROR\] )?(?!Tests run)(\S+).*<<< (?:FAILURE|ERROR)"  # Maven
    r"|(\S.* > .*) FAILED$)",  # Gradle
    re.MULTILINE,
)
_COMPLAINT = re.compile(
    r"(?!\s*(?:[✔✓⚠]|ok\b)).*(?:error|fail|fatal|panic|exception|\.\w+[:(]\[?\d+)", re.IGNORECASE
)
# What differs from one run to the next, or with an edit further up the file.
_INCIDENTAL = re.compile(r"0x[0-9a-f]+|\S*/(?:tmp|scratch)\S*|\d+(?:\.\d+)?|\s+")
_POSITION = re.compile(r"(?<=\.go):\d+:\d+|^\s*\d+:\d+\s")
# A part that was never installed explains every failure that follows from it.
_MISSING = re.compile(
    r"No module named \S+|Cannot find (module|package) \S+|\S+: (command )?not found$"
)
_OFFLINE = re.compile(
    r"offline mode|dial tcp|name resolution|resolve host|UnknownHost|EAI_AGAIN|ENOTFOUND"
    r"|[Nn]etwork is unreachable|Connection ?[Rr]efused|ECONNREFUSED"
)
_LONGEST_LINE = 400
_LONGEST_CAUSE = 160


def new_failures(ours: Result, base: Result, renamed: dict[str, str]) -> list[str]:
    """What went wrong with our edits and not without them. `renamed` maps patterns to new names."""
    if base.passed or ours.limit != base.limit:
        return _failed_tests(ours) or _complaints(ours) or [_ending(ours)]
    if ours.limit:
        return []

    def same(text: str) -> str:
        for old, new in renamed.items():
            text = re.sub(old, "", re.sub(new, "", text))
        return text

    our_tests, base_tests = _failed_tests(ours), _failed_tests(base)
    if our_tests:
        return _beyond(our_tests, base_tests, same)
    if base_tests or ours.status != base.status:
        # The base got as far as its tests, or ended in another way.
        return _complaints(ours) or [_ending(ours)]
    our_lines, base_lines = (_complaints(result) or _lines(result) for result in (ours, base))
    return _beyond(our_lines, base_lines, lambda line: _INCIDENTAL.sub("", same(line)))


def cause_of(result: Result) -> str:
    """The words of the output that best say why the command failed."""
    missing = [found[0] for found in map(_MISSING.search, _lines(result)) if found]
    causes = missing or _failed_tests(result) or _complaints(result) or _lines(result)[-1:]
    return shorten(causes[0], _LONGEST_CAUSE, placeholder=" …") if causes else _ending(result)


def needs_network(result: Result) -> bool:
    return _OFFLINE.search(result.output) is not None


def _beyond(lines: list[str], known: list[str], key: Callable[[str], str]) -> list[str]:
    """Each known line excuses one of its kind, since two packages may have a test of one name."""
    allowed, new = Counter(map(key, known)), list[str]()
    for line in lines:
        allowed[key(line)] -= 1
        if allowed[key(line)] < 0:
            new.append(line)
    return new


def _lines(result: Result) -> list[str]:
    return [line[:_LONGEST_LINE] for line in result.output.splitlines() if line.strip()]


def _failed_tests(result: Result) -> list[str]:
    matches = filter(None, map(_FAILED_TEST.match, _lines(result)))
    return [_POSITION.sub("", match[match.lastindex or 0]).strip() for match in matches]


def _complaints(result: Result) -> list[str]:
    return [line.strip() for line in _lines(result) if _COMPLAINT.match(line)]


def _ending(result: Result) -> str:
    return result.limit or f"exit status {result.status}"
