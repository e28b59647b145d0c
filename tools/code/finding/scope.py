"""A change's scope: paths, and owners such as `Class.method`."""

import re
from collections.abc import Iterable
from functools import cache, cached_property

from .. import names
from ..paths import matches
from ..reading.calls import CONSTRUCTORS
from ..reading.document import Document
from ..tree import Tree

# A template reads a nested setting by its path.
_PATH_BEFORE = re.compile(r"(?<![\w-])(?:[\w-]+\.)+\Z")


class Scope:
    def __init__(self, tree: Tree, entries: Iterable[str]) -> None:
        self.tree = tree
        self.entries = [entry.strip().strip("`").removesuffix("()") for entry in entries]
        if {".", "./", "", "*"} & set(self.entries):
            self.entries = []
        self._owners = {entry: _owner_parts(entry) for entry in self.entries}
        self.holds_file = cache(self._holds_file)

    def __bool__(self) -> bool:
        return bool(self.entries)

    def holds(self, doc: Document, offset: int) -> bool:
        if not self or self.holds_file(doc.path):
            return True
        owners = doc.owners_at(offset)
        if not doc.language.is_program and (path := _PATH_BEFORE.search(doc.line_before(offset))):
            owners = [*owners, *path[0].split(".")[:-1]]
        return any(self._names(entry, doc.path, owners) for entry in self.entries)

    def names_owner(self, name: str) -> bool:
        return any(list(map(_key, parts[-1:])) == [_key(name)] for parts in self._owners.values())

    def _holds_file(self, path: str) -> bool:
        return any(matches(path, entry) or self._is_module(entry, path) for entry in self.entries)

    def _is_module(self, entry: str, path: str) -> bool:
        """`app.settings` names app/settings.py, unless it names a class or a function."""
        module = "/" + path.rpartition(".")[0]
        return module.endswith("/" + entry.replace(".", "/")) and not self._defines(entry, path)

    def _defines(self, entry: str, path: str) -> bool:
        name = re.escape(entry.rpartition(".")[2])
        definition = rf"\b(?:class|interface|def|fun|func|function|type|object)\s+{name}\b"
        return re.search(definition.encode(), self.tree.read(path) or b"") is not None

    def _names(self, entry: str, path: str, owners: list[str]) -> bool:
        wanted = [_key(part) for part in self._owners[entry]]
        if not wanted:
            return False
        within = [_key(owner) for owner in owners]
        if len(owners) > 1 and owners[-1] == owners[-2] and wanted[-1] == "__init__":
            within[-1] = "__init__"
        trail = [*map(_key, path.rpartition(".")[0].split("/")), *within]
        first = len(trail) - len(within)
        ends = range(max(first + 1, len(wanted)), len(trail) + 1)
        return any(trail[end - len(wanted) : end] == wanted for end in ends)

    def files(self) -> list[str]:
        """The files that it names, and those that may define the owners that it names."""
        named = [path for path in self.tree.paths() if any(matches(path, e) for e in self.entries)]
        found = self.tree.grep(self._mention.pattern.decode())
        defines = rb"(?:class|interface|def|fun|func|function|type|object|\))\s+(?:%s)\b"
        regex = re.compile(defines % self._mention.pattern)
        defining = [path for path in found if regex.search(self.tree.read(path) or b"")]
        return [*named, *(defining or found)]

    @cached_property
    def _mention(self) -> re.Pattern[bytes]:
        wanted = list[str]()
        for entry, parts in self._owners.items():
            named = [part for part in parts if part not in CONSTRUCTORS]
            wanted.append(named[-1] if named else entry.rpartition("/")[2].partition(".")[0])
        return re.compile("|".join(map(names.pattern, wanted)).encode())

    def concerns(self, path: str) -> bool:
        """Whether a file may hold a part of the scope, or a use of it. It is not parsed."""
        if not self or self.holds_file(path):
            return True
        return self.is_named_in(path) or bool(self._mention.search(path.encode(errors="replace")))

    def is_named_in(self, path: str) -> bool:
        return self._mention.search(self.tree.read(path) or b"") is not None

    def unknown(self) -> list[str]:
        """The entries that name nothing in the repository."""
        return [entry for entry in self.entries if not self._exists(entry)]

    def _exists(self, entry: str) -> bool:
        if any(matches(path, entry) for path in self.tree.paths()):
            return True
        parts = [part for part in self._owners[entry] if part not in CONSTRUCTORS]
        module = any(f"/{entry.replace('.', '/')}." in f"/{path}" for path in self.tree.paths())
        return module or bool(parts and self.tree.grep(names.pattern(parts[-1])))


def _owner_parts(entry: str) -> list[str]:
    """`pkg/a.py::Class.method` and `Class#method` both end in Class, method."""
    path, colon, owner = entry.replace("::", ":", 1).partition(":")
    if colon and re.search(r"/|\.\w{1,4}$", path):
        entry = f"{path.rpartition('.')[0].rpartition('/')[2]}.{owner}"
    return [] if "/" in entry else re.findall(r"[\w$-]+", entry)


def _key(owner: str) -> str:
    """Tolerant of spelling, except that a class and a method of one name stay apart."""
    if owner in CONSTRUCTORS:
        return "__init__"
    return owner[:1] + names.key(owner)[1:] if owner[:1].isalpha() else owner
