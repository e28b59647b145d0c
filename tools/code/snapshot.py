"""The files of one commit, read from git's objects once and kept."""

import io
import os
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
        self._found: dict[str, list[str]] = {}

    @cached_property
    def entries(self) -> dict[str, Entry]:
        """Every path, symlinks and submodules included."""
        rows = os.fsdecode(git(self.repo, "ls-tree", "-r", "-z", "--full-tree", self.commit))
        pairs = (row.split("\t", 1) for row in rows.split("\0") if row)
        return {path: Entry(facts[:6], facts.rpartition(" ")[2]) for facts, path in pairs}

    def is_file(self, path: str) -> bool:
        return path in self.entries and self.entries[path].mode in FILE_MODES

    def load(self, paths: Iterable[str]) -> None:
        """Read many files with one git process."""
        wanted = [path for path in paths if path not in self._raw and self.is_file(path)]
        if not wanted:
            return
        request = "".join(f"{self.entries[path].blob}\n" for path in wanted).encode()
        reply = io.BytesIO(git(self.repo, "cat-file", "--batch", stdin=request))
        for path in wanted:
            header = reply.readline().split()
            if header[-1] != b"missing":
                self._raw[path] = reply.read(int(header[-1]) + 1)[:-1]

    def raw(self, path: str) -> bytes | None:
        self.load([path])
        return self._raw.get(path)

    def decoded(self, path: str) -> Decoded | None:
        if path not in self._decoded:
            data = self.raw(path)
            self._decoded[path] = None if data is None else decode(data)
        return self._decoded[path]

    def utf8(self, path: str) -> bytes | None:
        decoded = self.decoded(path)
        return None if decoded is None else decoded.text.encode()

    def grep(self, pattern: str) -> list[str]:
        """Paths whose bytes match, loaded and ready to read."""
        if pattern not in self._found:
            arguments = ("grep", "-l", "-z", "-P", "-e", pattern, self.commit, "--")
            rows = os.fsdecode(git(self.repo, *arguments, env={"LC_ALL": "C"}, accept=(0, 1)))
            paths = [row[len(self.commit) + 1 :] for row in rows.split("\0") if row]
            self.load(paths)
            self._found[pattern] = paths
        return self._found[pattern]


@lru_cache(maxsize=8)
def snapshot(repo: Path, commit: str) -> Snapshot:
    """A commit never changes, so the nodes of a run share one snapshot."""
    return Snapshot(repo, commit)
