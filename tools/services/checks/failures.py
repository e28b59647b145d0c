"""Reading failures out of a check's output, to tell new ones from those of the base commit."""

import re
from collections import Counter

from .process import Result

_FAILED_TEST = re.compile(
    r"^(?:(?:FAILED|ERROR) (\S+\.py\S*(?:\[.*?\])?)"  # pytest
    r"|(?:FAIL|ERROR): (\w+ \(.*)"  # unittest
    r"|\s*--- FAIL: (\S+)|FAIL\s+(\S+ \[\w+ failed\])"  # Go
    r"|\s*not ok \d+ (?:- )?(.*)"  # TAP
    r"|\s*[●✖] (?!Console|failing tests)(.*?)(?: \([\d.]+ ?m?s\))?$"  # Jest, Node
    r"|\s*FAIL\s+(\S+ > .*)"  # Vitest
    r"|\s+\d+\) (\S.*)"  # Mocha, JUnit
    r"|(?:\[ERROR\] )?(?!Tests run)(\S+).*<<< (?:FAILURE|ERROR)"  # Maven
    r"|(\S.* > .*) FAILED$)",  # Gradle
    re.MULTILINE,
)
_COMPLAINT = re.compile(r"error|fail|fatal|panic|exception|\.\w+[:(]\[?\d+", re.IGNORECASE)
# What differs from one run to the next, or with an edit further up the file.
_INCIDENTAL = re.compile(r"0x[0-9a-f]+|\S*/(?:tmp|scratch)\S*|\d+(?:\.\d+)?|\s+")
_LONGEST_LINE = 400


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
        known = set(map(same, base_tests))
        return [test for test in dict.fromkeys(our_tests) if same(test) not in known]
    if base_tests or ours.status != base.status:
        # The base got as far as its tests, or ended in another way.
        return _complaints(ours) or [_ending(ours)]
    allowed = Counter(_INCIDENTAL.sub("", same(line)) for line in _complaints(base) or _lines(base))
    new = list[str]()
    for line in _complaints(ours) or _lines(ours):
        allowed[key := _INCIDENTAL.sub("", same(line))] -= 1
        if allowed[key] < 0:
            new.append(line)
    return new


def _lines(result: Result) -> list[str]:
    return [line[:_LONGEST_LINE] for line in result.output.splitlines() if line.strip()]


def _failed_tests(result: Result) -> list[str]:
    matches = filter(None, map(_FAILED_TEST.match, _lines(result)))
    return [match[match.lastindex or 0].strip() for match in matches]


def _complaints(result: Result) -> list[str]:
    return [line.strip() for line in _lines(result) if _COMPLAINT.search(line)]


def _ending(result: Result) -> str:
    return result.limit or f"exit status {result.status}"
