"""How one file differs from the base commit's, line by line."""

from bisect import bisect_left
from difflib import SequenceMatcher
from functools import cached_property
from typing import NamedTuple

from .source import Source


class Block(NamedTuple):
    """Rows of the old file, counted from 0, and the rows that took their place."""

    old: range
    new: range


class Difference:
    def __init__(self, old: Source, new: Source) -> None:
        self.path, self.old, self.new = new.path, old, new

    @cached_property
    def blocks(self) -> list[Block]:
        if self.old.data == self.new.data:
            return []
        old, new = (["".join(line.split()) for line in s.lines] for s in (self.old, self.new))
        opcodes = SequenceMatcher(None, old, new).get_opcodes()
        return [Block(range(a, b), range(c, d)) for tag, a, b, c, d in opcodes if tag != "equal"]

    @cached_property
    def added(self) -> list[int]:
        return [row for block in self.blocks for row in block.new]

    @cached_property
    def removed(self) -> list[int]:
        return [row for block in self.blocks for row in block.old]

    def became(self, row: int) -> Block:
        """The block that holds an old row. An untouched row is a block of its own."""
        index = bisect_left(self.blocks, row + 1, key=lambda block: block.old.stop)
        if index < len(self.blocks) and row in self.blocks[index].old:
            return self.blocks[index]
        shift = self.blocks[index - 1].new.stop - self.blocks[index - 1].old.stop if index else 0
        return Block(range(row, row + 1), range(row + shift, row + shift + 1))

    def code_for(self, rows: range) -> list[str]:
        """The code that now stands where these old rows stood."""
        return self.new.code[self.became(rows[0]).new.start : self.became(rows[-1]).new.stop]

    def place(self, row: int) -> str:
        """Where an old row is now, as `path:line`."""
        return f"{self.path}:{self.became(row).new.start + 1}"
