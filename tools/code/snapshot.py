"""The files of one commit, read from git's objects once and kept."""

import io
import os
import posixpath
import re
from collections.abc import Iterable
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from ..services.git import git
from ..text import Decoded, decode

FILE_MODES = ("100644", "100755")


class Entry(NamedTuple):
    mode: str
    blob: str


class Snapshot:
    def __init__(self, repo: Path, commit: str) -> None:
        self.repo, self.commit = repo, commit
        self._raw: dict[str, bytes] = {}
        self._decoded: dict[str, Decoded | None] = {}
        self._utf8: dict[str, bytes | None] = {}
        self._found: dict[tuple[str, tuple[str, ...]], list[str]] = {}

    @cached_property
    def entries(self) -> dict[str, Entry]:
        """Every path, symlinks and submodules included."""
        rows = os.fsdecode(git(self.repo, "ls-tree", "-r", "-z", "--full-tree", self.commit))
        pairs = (row.split("\t", 1) for row in rows.split("\0") if row)
        return {path: Entry(facts[:6], facts.rpartition(" ")[2]) for facts, path in pairs}

    @cached_property
    def stems(self) -> set[str]:
        """The names of all folders, and of all files without their endings."""
        return {part.partition(".")[0] for path in self.entries for part in path.split("/")}

    @cached_property
    def subpackages(self) -> set[str]:
        """Python modules that exist only inside a package, where no absolute import looks."""
        inner, outer = set[str](), set[str]()
        for path in (path for path in self.entries if path.endswith(".py")):
            folder, _, name = path.removesuffix(".py").removesuffix("/__init__").rpartition("/")
            (inner if f"{folder}/__init__.py" in self.entries else outer).add(name)
        return inner - outer

    @cached_property
    def file_names(self) -> set[str]:
        return {posixpath.basename(path) for path in self.entries}

    @cached_property
    def links(self) -> dict[str, str | None]:
        """Each symlink with the path that it points to, and each submodule with None."""
        modes = {path: entry.mode for path, entry in self.entries.items()}
        targets = self._blobs([path for path, mode in modes.items() if mode == "120000"])
        links: dict[str, str | None] = {path: None for path in modes if modes[path] == "160000"}
        for path, target in targets.items():
            links[path] = posixpath.normpath(posixpath.join(path, "..", os.fsdecode(target)))
        return links

    def is_file(self, path: str) -> bool:
        return path in self.entries and self.entries[path].mode in FILE_MODES

    def load(self, paths: Iterable[str]) -> None:
        """Read many files with one git process."""
        wanted = [path for path in paths if path not in self._raw and self.is_file(path)]
        self._raw.update(self._blobs(wanted))

    def _blobs(self, paths: list[str]) -> dict[str, bytes]:
        if not paths:
            return {}
        request = "".join(f"{self.entries[path].blob}\n" for path in paths).encode()
        reply = io.BytesIO(git(self.repo, "cat-file", "--batch", stdin=request))
        blobs = dict[str, bytes]()
        for path in paths:
            header = reply.readline().split()
            if header[-1] != b"missing":
                blobs[path] = reply.read(int(header[-1]) + 1)[:-1]
        return blobs

    def raw(self, path: str) -> bytes | None:
        self.load([path])
        return self._raw.get(path)

    def decoded(self, path: str) -> Decoded | None:
        if path not in self._decoded:
            data = self.raw(path)
            self._decoded[path] = None if data is None else decode(data)
        return self._decoded[path]

    def utf8(self, path: str) -> bytes | None:
        if path not in self._utf8:
            decoded = self.decoded(path)
            self._utf8[path] = None if decoded is None else decoded.text.encode()
        return self._utf8[path]

    def line_number(self, path: str, offset: int) -> int:
        return (self.utf8(path) or b"").count(b"\n", 0, offset) + 1

    def grep(self, pattern: str, endings: tuple[str, ...] = ()) -> list[str]:
        """Paths whose bytes match, loaded and ready to read. `endings` spare git other files."""
        if (pattern, endings) not in self._found:
            among = (f"*{ending}" for ending in endings)
            arguments = ("grep", "-l", "-z", "-P", "-e", pattern, self.commit, "--", *among)
            rows = os.fsdecode(git(self.repo, *arguments, env={"LC_ALL": "C"}, accept=(0, 1)))
            paths = [row[len(self.commit) + 1 :] for row in rows.split("\0") if row]
            self.load(paths)
            self._found[pattern, endings] = paths
        return self._found[pattern, endings]

    def grep_each(self, patterns: Iterable[str]) -> None:
        """Get ready for many searches with one git process."""
        wanted = sorted({pattern for pattern in patterns if (pattern, ()) not in self._found})
        paths = self.grep("|".join(wanted)) if wanted else []
        for pattern in wanted:
            regex = re.compile(pattern.encode(), re.MULTILINE)
            self._found[pattern, ()] = [p for p in paths if regex.search(self._raw.get(p, b""))]


@lru_cache(maxsize=8)
def snapshot(repo: Path, commit: str) -> Snapshot:
    """A commit never changes, so the nodes of a run share one snapshot."""
    return Snapshot(repo, commit)
