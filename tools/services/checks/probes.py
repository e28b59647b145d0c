"""Showing that passing checks see our edits, by running them on copies that we tamper with.

A check that imports the user's original files, or that cannot fail, passes whatever we did.
"""

import re
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ....state import Splice
from ...code.paths import area_of
from ...code.tree import Tree
from .runner import Runner
from .testcases import Case, cases_in

MAX_EXTRA_RUNS = 6
# Valid in no language, and no setting survives it.
_BROKEN = ') ] } " broken on purpose, to see whether the checks notice\n'
_SCRIPTS = (".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx")
_PROGRAMS = (
    *_SCRIPTS,
    *(".py", ".pyx", ".java", ".kt", ".scala", ".groovy", ".go", ".rs", ".cs", ".swift", ".dart"),
    *(".c", ".cc", ".cpp", ".h", ".hpp", ".rb", ".php", ".ex", ".lua", ".sh", ".vue", ".svelte"),
)
# The mark is written in two halves, so that a report which quotes the source does not hold it.
_MARK = re.compile(r"paramwright-mark-(\d+)")
_PYTHON_MARK = '__import__("pathlib").Path(__file__ + ".paramwright-mark-{id}").touch()'
_SCRIPT_MARK = 'console.error("paramwright-" + "mark-{id}");'
_TEST_MARKS = {
    ".go": 'println("paramwright-" + "mark-{id}"); defer {test}.Fail();',
    ".java": 'if (true) throw new Error("paramwright-" + "mark-{id}");',
    ".kt": 'if (true) throw Error("paramwright-" + "mark-{id}");',
    **dict.fromkeys(_SCRIPTS, 'if (Date.now()) throw new Error("paramwright-" + "mark-{id}");'),
}


class Sight(NamedTuple):
    can_fail: bool
    """The checks failed when the changed files were broken."""
    unseen: list[str]
    ran: list[tuple[str, Case]]
    """Of the tests that were asked about."""
    steady: bool = True
    """False where the checks failed on files that they had passed, so a failure shows nothing."""


def is_program(path: str) -> bool:
    return path.endswith(_PROGRAMS) and not path.endswith(".d.ts")


def subjects(tree: Tree) -> list[str]:
    """The changed files that checks should see: the code, or failing that whatever changed."""
    changed = [path for path in tree.changed() if tree.exists(path)]
    return [path for path in changed if area_of(path) == "code"] or changed


def edited_tests(tree: Tree) -> list[tuple[str, Case]]:
    """The tests that are new, or that differ from the base commit's."""
    base, found = tree.base(), list[tuple[str, Case]]()
    for path in (path for path in tree.changed() if area_of(path) == "test"):
        old = {case.text for case in cases_in(path, base.read(path) or b"")}
        found += [(path, c) for c in cases_in(path, tree.read(path) or b"") if c.text not in old]
    return found


class Prober:
    def __init__(self, runner: Runner, tree: Tree, commands: list[str]) -> None:
        self._runner, self._tree, self._commands = runner, tree, commands
        self._runs, self._has_inferred = 0, False

    def look(self, tests: list[tuple[str, Case]]) -> Sight:
        files = subjects(self._tree)
        seen = self._break(files)
        if seen is None:
            return Sight(False, files, [])
        loaded, ran = self._trace([path for path in files if path not in seen], tests)
        seen |= loaded
        rest = [path for path in files if path not in seen]
        groups = [[p for p in rest if not is_program(p)], list(filter(is_program, rest))]
        while groups and self._runs < MAX_EXTRA_RUNS:
            group = groups.pop()
            named = self._break(group) if group else None
            if named:
                seen |= named
                groups.append([path for path in group if path not in named])
            elif named is not None:
                groups += [group[len(group) // 2 :], group[: len(group) // 2]]
        steady = not self._has_inferred or self._failure(self._tree) is None
        return Sight(True, [path for path in files if path not in seen], ran, steady)

    def _break(self, paths: list[str]) -> set[str] | None:
        """The broken files that the checks complain of, or None where the checks still pass."""
        broken = self._tree.copy()
        for path in paths:
            end = len(broken.read(path) or b"")
            # The first lines of a Go file may keep it out of the build, so they have to stay.
            broken.splice(path, [Splice(end if path.endswith(".go") else 0, end, f"\n{_BROKEN}")])
        if (output := self._failure(broken)) is None:
            return None
        named = {path for path in paths if re.search(_whole_path(path), output)}
        if named or len(paths) > 1:
            return named
        self._has_inferred = True
        return set(paths)

    def _failure(self, tree: Tree) -> str | None:
        """The output of the first check that fails."""
        work = self._lay_out(tree)
        results = (self._runner.run(work, command) for command in self._commands)
        return next((result.output for result in results if not result.passed), None)

    def _trace(
        self, files: list[str], tests: list[tuple[str, Case]]
    ) -> tuple[set[str], list[tuple[str, Case]]]:
        """An interpreter stops at the first broken file, so these files report being loaded."""
        marked, edits = self._tree.copy(), dict[str, list[Splice]]()
        for id, (path, case) in enumerate(tests):
            edits.setdefault(path, []).extend(_test_mark(self._tree, path, case, id))
        for id, path in enumerate(files, len(tests)):
            if path.endswith((".py", *_SCRIPTS)) and is_program(path):
                mark = (_PYTHON_MARK if path.endswith(".py") else _SCRIPT_MARK).format(id=id)
                end = len(marked.read(path) or b"")
                edits.setdefault(path, []).append(Splice(end, end, f"\n{mark}\n"))
        if not any(edits.values()):
            return set(), []
        for path, splices in edits.items():
            marked.splice(path, splices)
        work = self._lay_out(marked)
        traces = [self._runner.run(work, command).output for command in self._commands]
        folders = {(work / path).parent for path in edits}
        traces += [file.name for folder in folders for file in folder.glob("*.paramwright-mark-*")]
        ids = {int(id) for trace in traces for id in _MARK.findall(trace)}
        loaded = {path for id, path in enumerate(files, len(tests)) if id in ids}
        return loaded, [test for id, test in enumerate(tests) if id in ids]

    def _lay_out(self, tree: Tree) -> Path:
        self._runs += 1
        return self._runner.lay_out(tree)


def _whole_path(path: str) -> str:
    return rf"(?<![\w/.-])(\./|file://)?{re.escape(path)}(?![\w/-])"


def _test_mark(tree: Tree, path: str, case: Case, id: int) -> list[Splice]:
    """A first statement that shows the test ran. Runners hide what a passing test prints."""
    suffix = PurePosixPath(path).suffix
    if suffix == ".py":
        before = (tree.read(path) or b"")[: case.body].rpartition(b"\n")[2].decode()
        gap = "; " if before.strip() else f"\n{before}"
        return [Splice(case.body, case.body, _PYTHON_MARK.format(id=id) + gap)]
    handle = re.search(r"(\w+) \*testing\.T", case.text)
    mark = _TEST_MARKS.get(suffix, "").format(id=id, test=handle[1] if handle else "s.T()")
    return [Splice(case.body, case.body, mark)] if mark else []
