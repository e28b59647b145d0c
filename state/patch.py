"""Edits as data, so that any machine can rebuild the tree from the base commit."""

from typing import NamedTuple

from .record import Record


class Splice(NamedTuple):
    """Put `text` in place of bytes `start` to `end` of a file's text, counted in UTF-8."""

    start: int
    end: int
    text: str


class Patch(Record):
    splices: dict[str, list[Splice]] = {}
    """For each path, applied one after another. A new file starts empty."""
    deleted: list[str] = []
