"""The tests and docs that the draft did not edit and that a maintainer probably would."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import PurePath

from ...state import Change, Site
from ..code.ledger import Ledger
from ..code.names import key, pattern, words
from ..code.paths import area_of, untouchable
from ..code.tree import split_lines
from ..services.checks.testcases import Case, cases_in
from .file_view import Place
from .mentions import Definition

MOST_FILES = {"test": 3, "docs": 2}
MOST_SITES_OF_A_FILE = 3
MOST_CALLS = 8
MOST_RETYPED = 30
MOST_WHOLE_TESTS = 3
LONGEST_TEST = 30

_EXAMPLE = re.compile(r"(^|/)(examples?|samples?)/")


class Companions:
    def __init__(self, ledger: Ledger, changes: list[Change], named: list[Definition]) -> None:
        """`named`: the functions and classes of the ticket that the plan means to edit."""
        self.tree, self.sites, self.changes, self.named = ledger.tree, ledger.sites, changes, named
        in_code = [site for site in self.sites if site.area == "code" and site.fate != "skipped"]
        self.owners = {part for site in in_code for part in site.owner.split(".") if part}
        self.owners |= {definition.name for definition in named}
        self.stems = {_stem(place.path) for place in (*in_code, *named)}
        subjects = {name for name in (*self.stems, *map(key, self.owners)) if len(name) > 3}
        self.subjects = subjects - {"init", "index", "main", "constructor"}
        self._parsed = dict[str, list[Case]]()
        self.documented = {s.change for s in self.sites if (s.area, s.fate) == ("docs", "edited")}

    def sites_left(self) -> Iterator[Site]:
        """Skipped sites in tests and docs, from the files most closely tied to the edited code."""
        for area, most in MOST_FILES.items():
            by_path = defaultdict[str, list[Site]](list)
            wanted = (site for site in self.sites if site.area == area and self._may_follow(site))
            for site in sorted(wanted, key=self._closeness, reverse=True):
                by_path[site.path].append(site)
            # Whatever still speaks of a removed parameter is wrong, so more of it is shown.
            times = 2 if any(change.action == "remove" for change in self.changes) else 1
            paths = [path for path in by_path if not untouchable(self.tree, path)]
            for path in paths[: most * times]:
                related = [site for site in by_path[path] if not site.unrelated]
                yield from (related or by_path[path])[: MOST_SITES_OF_A_FILE * times]

    def tests_to_follow(self, shown: list[Site]) -> Iterator[Place]:
        """For new behaviour: a test of the edited code, from each of its test files not in view."""
        if self.changes and not self.named and all(c.action != "add" for c in self.changes):
            return
        in_view = {s.path for s in shown if s.area == "test" and not _EXAMPLE.search(s.path)}
        uses = re.compile("|".join(rf"\b{re.escape(name)}\b" for name in self.owners) or "(?!)")
        for path in self._own_tests():
            is_wanted = path not in in_view and (not in_view or _bare_stem(path) in self.stems)
            if is_wanted and (cases := [c for c in self._cases(path) if uses.search(c.text)]):
                in_view.add(path)
                yield _place_of(path, max(cases, key=lambda case: _fitness(case, uses)))

    def retyped_in_tests(self) -> list[Site]:
        """Each of these may compare the parameter with a value of the old type."""
        left = (
            s for s in self.sites if (s.area, s.fate, s.unrelated) == ("test", "skipped", False)
        )
        return [s for s in left if self.changes[s.change].action == "change_type"][:MOST_RETYPED]

    def calls_in_tests(self) -> list[Place]:
        """A new signature breaks these."""
        places = list[Place]()
        for name, defined_in, _ in self.named:
            # A plain word, such as `New`, is this function only behind its module's name.
            module = "" if len(words(name)) > 1 else rf"{re.escape(PurePath(defined_in).stem)}\."
            call, bare = rf"\b{module}{name}\(", rf"(?<![\w.])(?<!class ){name}\("
            own = [path for path in self._own_tests() if _stem(defined_in) in _stem(path)]
            for path in {*own, *self.tree.grep(call)}:
                calls = re.compile(f"{call}|{bare}" if path in own else call)
                lines = split_lines(self.tree.text(path) or "") if area_of(path) == "test" else []
                places += [Place(path, n, n) for n, x in enumerate(lines, 1) if calls.search(x)]
        return sorted(places)[:MOST_CALLS]

    def whole_tests(self, shown: list[Site]) -> Iterator[Place]:
        """A test of a removed parameter may have to go, and one of a sibling is a model."""
        actions = {change.action for change in self.changes}
        is_copied = any((site.area, site.fate) == ("test", "edited") for site in shown)
        most = MOST_WHOLE_TESTS if "remove" in actions else int("add" in actions and not is_copied)
        places = {
            _place_of(site.path, case): None
            for site in shown
            if most and site.area == "test"
            for case in self._cases(site.path)
            if case.span[0] <= site.span[0] < case.span[1] and case.text.count("\n") < LONGEST_TEST
        }
        return islice(places, most)

    def recordings(self, tests: list[Site]) -> list[str]:
        """Data files named after these tests, which a test is replayed or compared against."""
        names = {key(s.owner) for s in tests if s.area == "test" and "test" in key(s.owner)}
        data = (site.path for site in self.sites if site.area == "test" and not site.owner)
        stems = {path: key(posixpath.splitext(posixpath.basename(path))[0]) for path in data}
        return [path for path, stem in stems.items() if stem in names][: MOST_FILES["test"]]

    def _cases(self, path: str) -> list[Case]:
        if path not in self._parsed:
            self._parsed[path] = cases_in(path, self.tree.read(path) or b"")
        return self._parsed[path]

    def _may_follow(self, site: Site) -> bool:
        if site.fate != "skipped" or site.span == (0, 0):
            return False
        action = self.changes[site.change].action
        if site.unrelated:
            return action == "add" and site.area == "test" and self._is_own_test(site.path)
        if site.toggle or action in ("remove", "rename"):
            return True
        if site.area == "test":
            return action != "set_value" or self._is_own_test(site.path)
        return self._is_entry(site) or (action == "add" and site.change not in self.documented)

    def _closeness(self, site: Site) -> int:
        around = f"{key(posixpath.basename(site.path))} {key(site.owner)}"
        tied = min(sum(subject in around for subject in self.subjects), 2)
        strong = tied + bool(site.toggle) + (site.area == "docs" and self._is_entry(site))
        return 2 * strong - 2 * site.unrelated - 3 * bool(_EXAMPLE.search(site.path))

    def _is_entry(self, site: Site) -> bool:
        """A heading, a row or an item that starts with the name."""
        change = self.changes[site.change]
        name = pattern(change.like or change.parameter)
        return re.match(rf"\W*(?:[A-Z_]+_)?{name}", site.text) is not None

    def _is_own_test(self, path: str) -> bool:
        return _bare_stem(path) in {*self.stems, *self.subjects, ""}

    def _own_tests(self) -> list[str]:
        """Test files named after the edited code, the longest such name first."""

        def likeness(path: str) -> tuple[bool, int]:
            shared = (len(name) for name in self.subjects if name in _stem(path))
            return self._is_own_test(path), max(shared, default=0)

        tests = (p for p in self.tree.paths() if area_of(p) == "test" and not _EXAMPLE.search(p))
        alike = [path for path in tests if any(likeness(path))]
        return sorted(alike, key=likeness, reverse=True)[: MOST_FILES["test"]]


def _fitness(case: Case, uses: re.Pattern[str]) -> tuple[int, int]:
    """Many of the edited names, and then as near to a full excerpt as it comes."""
    return len(set(uses.findall(case.text))), -abs(case.text.count("\n") - LONGEST_TEST)


def _bare_stem(path: str) -> str:
    return re.sub("tests?|spec", "", _stem(path))


def _place_of(path: str, case: Case) -> Place:
    return Place(path, case.line - 1, case.line + min(case.text.count("\n"), LONGEST_TEST) + 1)


def _stem(path: str) -> str:
    return key(posixpath.basename(path).partition(".")[0])
