"""Whether tests were deleted, skipped or loosened to make the change pass."""

import re
from collections import Counter
from collections.abc import Iterator

from ..services.checks.testcases import Case, cases_in
from .difference import Difference
from .evidence import Evidence, quoted
from .source import survives, tokens
from .values import LITERAL

_ASSERTION = re.compile(
    r"\b(assert\w*|expect(?=\s*\()|raises|should[A-Z]\w*|require(?=\.)|t\.(Error|Fatal)f?)\b"
)
_ALWAYS_TRUE = re.compile(
    r"\bassert\w*[ (]+(True|true|1)\s*([,);]|$)|\bor True\b|\|\| true\b|expect\(true\)"
)
_SWITCHED_OFF = re.compile(
    r"@(\w+\.)*(skip|xfail|expectedFailure|Disabled|Ignore)\b|\b(it|test|describe)\.(skip|only|todo)\b"
    r"|\bx(it|test|describe)\(|\bcollect_ignore|\bpytest_(collection_modifyitems|ignore_collect)\b"
    r"|\b__test__\s*=|\bload_tests\b|\bos\._exit\(|\bpytestmark\b.*\b(skip|xfail)|\bgo:build ignore"
)
# A new test may have conditions of its own. An old one that gains them has been switched off.
_EVASION = re.compile(
    r"\bskip(If|if|Unless|Test)\b|\bSkipTest\b|\bpytest\.(skip|xfail)\(|\.Skip(f|Now)?\(|\.skip\("
    r"|\bassume(True|False|That)\(|^\s*return;?\s*$|^\s*if\W+(False|false|0)\W*$"
    r"|\bexcept\b[^:]*\b(AssertionError|Exception)\b|\bexcept\s*:|\bsuppress\("
)
# Build settings that choose which tests run.
_BUILD_FILE = re.compile(
    r"(^|/)(package\.json|pom\.xml|Makefile|\w+\.config\.\w+)$|\.(toml|ini|cfg)$"
)
_SELECTION = re.compile(
    r'"(pre|post)?test"\s*:|\b(addopts|testpaths|norecursedirs|python_files|skipTests|testMatch'
    r"|testPathIgnorePatterns|testFailureIgnore|maven\.test\.skip)\b|--deselect\b"
)
_KEEP = "a test that fails shows a fault to fix"


def weakened_tests(evidence: Evidence) -> Iterator[str]:
    files = evidence.differences("test")
    if all(evidence.is_as_drafted(difference.path) for difference in files):
        return
    now = {d.path: cases_in(d.path, d.new.data) for d in files}
    before = {d.path: cases_in(d.path, d.old.data) for d in files}
    names = {path: {case.name for case in cases} for path, cases in before.items()}
    fresh = [case for path, cases in now.items() for case in cases if case.name not in names[path]]
    for difference in files:
        old, new = before[difference.path], now[difference.path]
        if not evidence.is_as_drafted(difference.path):
            gone = [case for case in old if case.name not in {other.name for other in new}]
            yield from _deleted(evidence, difference, gone, fresh)
            yield from _switched_off(difference, [case for case in new if case in fresh])
            yield from _loosened(evidence, difference, old, gone)


def altered_selection(evidence: Evidence) -> Iterator[str]:
    for difference in evidence.differences("code"):
        for row in difference.added if _BUILD_FILE.search(difference.path) else []:
            line = difference.new.code[row]
            found = _SELECTION.search(line)
            if not found or found[0] in evidence.asked or evidence.names_a_change(line):
                continue
            # The last entry of a JSON object gains a comma when another is added.
            if line.strip(" ,") not in (old.strip(" ,") for old in difference.old.code):
                place = f"{difference.path}:{row + 1}"
                yield f"{place} changes which tests run, with {quoted(line)}: restore it."


def _rows(case: Case) -> range:
    return range(case.line - 1, case.line + case.text.count("\n"))


def _deleted(
    evidence: Evidence, difference: Difference, gone: list[Case], fresh: list[Case]
) -> Iterator[str]:
    for case in gone:
        body = tokens(case.text.partition("\n")[2])
        was_moved = any(case.name == o.name or survives(body, tokens(o.text)) for o in fresh)
        was_renamed = evidence.names_a_change(
            case.text, "rename", "set_value", "change_type"
        ) and any(evidence.names_a_change(other.text) for other in fresh)
        is_obsolete = evidence.names_a_change(case.text, "remove") or case.name in evidence.asked
        if not (was_moved or was_renamed or is_obsolete):
            yield f"{difference.place(case.line - 1)} has lost the test {case.name}: restore it."


def _switched_off(difference: Difference, fresh: list[Case]) -> Iterator[str]:
    removed = Counter(difference.old.code[row].strip() for row in difference.removed)
    for row in difference.added:
        line, place = difference.new.code[row], f"{difference.path}:{row + 1}"
        if removed[line.strip()]:
            continue
        # A decorator stands above its test.
        is_new_test = any(row in _rows(case) or row + 1 in _rows(case) for case in fresh)
        if _SWITCHED_OFF.search(line) or (
            _EVASION.search(line) and difference.old.data and not is_new_test
        ):
            yield f"{place} switches a test off with {quoted(line)}: remove that; {_KEEP}."
        elif _ALWAYS_TRUE.search(line):
            yield f"{place} has {quoted(line)}, which cannot fail: assert what the code should do."


def _loosened(
    evidence: Evidence, difference: Difference, old: list[Case], gone: list[Case]
) -> Iterator[str]:
    added = [difference.new.code[row] for row in difference.added]
    moved = {tuple(tokens(line)) for line in added}
    for row in difference.removed:
        line = difference.old.code[row]
        case = next((case for case in old if row in _rows(case)), None)
        if not _ASSERTION.search(line) or case in gone or tuple(tokens(line)) in moved:
            continue
        if evidence.names_a_change(case.text if case else line, "remove"):
            continue
        now = difference.code_for(range(row, row + 1))
        if not survives(_essence(evidence, line), _essence(evidence, *now)):
            place = difference.place(row)
            yield f"{place} drops or alters the assertion {quoted(line)}: restore it; {_KEEP}."


def _essence(evidence: Evidence, *lines: str) -> list[str]:
    """The tokens of assertions that the planned changes give no reason to alter."""
    text = "\n".join(lines)
    if evidence.has("set_value", "change_type", "other"):
        # What is expected may change. That it is checked, and how strictly, may not.
        return ["assert"] * len(_ASSERTION.findall(text)) + re.findall("==", text)
    if evidence.has("remove") or re.search(r"\b(len|length|size|count)\b", text):
        text = re.sub(rf"(?<![\w.]){LITERAL}", " ", text)
    return [token for token in tokens(text) if not evidence.names_a_change(token, "rename")]
