"""A commit's files with our edits on top. Nothing is checked out, so size costs little."""

import difflib
import hashlib
import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ...state import BadInput, Patch, Splice
from ..text import Decoded
from .snapshot import Snapshot, snapshot


class Tree:
    """Reads give UTF-8 whatever a file's encoding, and splices count in those bytes."""

    def __init__(self, repo: Path, commit: str, patch: Patch | None = None) -> None:
        self.snapshot: Snapshot = snapshot(repo, commit)
        self._splices = {p: list(log) for p, log in (patch.splices if patch else {}).items()}
        self._deleted = set(patch.deleted if patch else [])
        self._edited: dict[str, bytes] = {}

    @property
    def patch(self) -> Patch:
        splices = {path: list(log) for path, log in self._splices.items()}
        return Patch(splices=splices, deleted=sorted(self._deleted))

    def base(self) -> Tree:
        """The same commit with no edits."""
        return Tree(self.snapshot.repo, self.snapshot.commit)

    def copy(self) -> Tree:
        return Tree(self.snapshot.repo, self.snapshot.commit, self.patch)

    def frozen(self) -> FrozenTree:
        logs = tuple((path, tuple(log)) for path, log in self._splices.items())
        return FrozenTree(self.snapshot.repo, self.snapshot.commit, logs, frozenset(self._deleted))

    def paths(self) -> list[str]:
        return sorted((self.snapshot.entries.keys() | self._splices.keys()) - self._deleted)

    def exists(self, path: str) -> bool:
        known = path in self.snapshot.entries or path in self._splices
        return known and path not in self._deleted

    def is_edited(self, path: str) -> bool:
        return path in self._splices

    def read(self, path: str) -> bytes | None:
        """The file's text as UTF-8, or None where it is absent or is no text file."""
        if path in self._deleted:
            return None
        if path not in self._splices:
            return self.snapshot.utf8(path)
        if path not in self._edited:
            self._edited[path] = _replay(self.snapshot.utf8(path) or b"", self._splices[path])
        return self._edited[path]

    def text(self, path: str) -> str | None:
        data = self.read(path)
        return None if data is None else data.decode()

    def saved_bytes(self, path: str) -> bytes:
        """The file as it is to be saved: in its own encoding, with its own byte order mark."""
        original = self.snapshot.decoded(path) or Decoded("")
        try:
            return original.encode(self.text(path) or "")
        except UnicodeEncodeError as error:
            letters = error.object[error.start : error.end]
            raise BadInput(
                f"{path} is saved as {original.encoding}, which cannot hold {letters!r}."
            ) from None

    def grep(self, pattern: str, endings: tuple[str, ...] = ()) -> list[str]:
        """Paths whose text matches a regular expression that both Perl and Python accept."""
        touched = self._splices.keys() | self._deleted
        found = [path for path in self.snapshot.grep(pattern, endings) if path not in touched]
        regex = re.compile(pattern.encode(), re.MULTILINE)
        edited = (path for path in self._splices if path.endswith(endings or ""))
        found += [path for path in edited if regex.search(self.read(path) or b"")]
        return sorted(found)

    def splice(self, path: str, splices: Iterable[Splice]) -> None:
        """Make edits that all count from the file as it is now, and that do not overlap."""
        # Back to front keeps the offsets valid; insertions at one place keep their order.
        ordered = sorted(splices, key=lambda splice: splice[:2])[::-1]
        if path in self._deleted:
            self._deleted.remove(path)
            self._splices[path] = [Splice(0, len(self.snapshot.utf8(path) or b""), "")]
        self._edited[path] = _replay(self.read(path) or b"", ordered)
        self._splices.setdefault(path, []).extend(ordered)

    def delete(self, path: str) -> None:
        self._splices.pop(path, None)
        self._edited.pop(path, None)
        if path in self.snapshot.entries:
            self._deleted.add(path)

    def base_offset(self, path: str, offset: int) -> int:
        """Where a place in the edited file is in the base commit's file."""
        for start, end, text in reversed(self._splices.get(path, [])):
            new_end = start + len(text.encode())
            offset = offset - new_end + end if offset >= new_end else min(offset, start)
        return offset

    def changed(self) -> list[str]:
        """Paths that differ from the base commit."""
        self.snapshot.load(self._splices)
        edited = {path for path in self._splices if self.read(path) != self.snapshot.utf8(path)}
        return sorted(edited | self._deleted)

    def digest(self) -> str:
        """Equal for two trees of one commit exactly when their files are equal."""
        contents = [(os.fsencode(path), self.read(path)) for path in self.changed()]
        return hashlib.sha256(repr(contents).encode()).hexdigest()

    def diff(self, context: int = 3) -> str:
        """The edits as a unified diff, for reading."""
        base, lines = self.base(), list[str]()
        for path in self.changed():
            old, new = (split_lines(tree.text(path) or "") for tree in (base, self))
            lines += difflib.unified_diff(
                old, new, f"a/{path}", f"b/{path}", n=context, lineterm=""
            )
        return "\n".join(lines)


class FrozenTree(NamedTuple):
    """A tree as it is at one moment, to be a cache's key."""

    repo: Path
    commit: str
    logs: tuple[tuple[str, tuple[Splice, ...]], ...]
    deleted: frozenset[str]

    def thawed(self) -> Tree:
        splices = {path: list(log) for path, log in self.logs}
        return Tree(self.repo, self.commit, Patch(splices=splices, deleted=sorted(self.deleted)))


def split_lines(text: str) -> list[str]:
    """Lines as git counts them: `str.splitlines` would also break at form feeds."""
    return [line.removesuffix("\r") for line in text.removesuffix("\n").split("\n")] if text else []


def _replay(data: bytes, splices: Iterable[Splice]) -> bytes:
    buffer = bytearray(data)
    for start, end, text in splices:
        buffer[start:end] = text.encode()
    return bytes(buffer)
