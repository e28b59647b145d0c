"""From "this text becomes that" to the fewest bytes that have to change."""

import difflib
import itertools
import re

from ..state import Decider, Splice
from .code.ledger import Ledger
from .code.names import shared_start

_LINE = re.compile(r"[^\n]*\n|[^\n]+")


def replace_text(ledger: Ledger, path: str, start: int, end: int, new: str, by: Decider) -> None:
    """Put `new` for characters `start` to `end`, unless the file's encoding cannot hold it."""
    splices = replacement(ledger.tree.text(path) or "", start, end, new)
    trial = ledger.tree.copy()
    trial.splice(path, splices)
    trial.saved_bytes(path)
    ledger.edit(path, splices, by)


def replacement(text: str, start: int, end: int, new: str) -> list[Splice]:
    """Lines that stay keep their endings, and new lines end as their neighbours do."""
    old_lines, new_lines = _LINE.findall(text[start:end]), _LINE.findall(new)
    offsets = list(itertools.accumulate(map(len, old_lines), initial=start))
    plain = ([line.replace("\r\n", "\n") for line in lines] for lines in (old_lines, new_lines))
    matcher = difflib.SequenceMatcher(None, next(plain), next(plain), autojunk=False)
    return [
        _smallest(text, offsets[first], offsets[last], "".join(new_lines[new_first:new_last]))
        for tag, first, last, new_first, new_last in matcher.get_opcodes()
        if tag != "equal"
    ]


def _smallest(text: str, start: int, end: int, new: str) -> Splice:
    line_end = text.find("\n", start if end > start else max(start - 1, 0))
    line_end = text.rfind("\n") if line_end < 0 else line_end
    ending = "\r\n" if text[line_end - 1 : line_end + 1] == "\r\n" else "\n"
    old, new = text[start:end], re.sub(r"\r?\n", ending, new)
    head = shared_start(old, new)
    tail = shared_start(old[head:][::-1], new[head:][::-1])
    first, last = (len(text[:place].encode()) for place in (start + head, end - tail))
    return Splice(first, last, new[head : len(new) - tail])
