"""A name's words, and finding them in every spelling."""

import re
from collections.abc import Sequence
from functools import cache

_WORD = re.compile(
    r"[A-Z]{2,}s(?![a-z])|[A-Z]+\d*(?![a-z])|[A-Z]?[a-z]+\d*|\d+|[^\W\x00-\x7f]+",
)
# Markdown escapes an underscore.
_SEPARATOR = r"(?:__?|[-.]|\\_)?"


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


@cache
def written_words(name: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(name))


@cache
def words(name: str) -> tuple[str, ...]:
    """`APIAppID` and `--api-app-id` both give api, app, id."""
    return tuple(word.lower() for word in written_words(name))


@cache
def key(name: str) -> str:
    """Equal for all spellings of one name."""
    return "".join(words(name))


@cache
def pattern(name: str) -> str:
    """A regular expression for the name's words in any spelling, also inside a longer name."""
    parts = words(name)
    if not parts:
        return re.escape(name) or "(?!)"
    body = _SEPARATOR.join(map(re.escape, parts))
    if not body.isascii():
        return f"(?i:{body})"
    # The start is checked after the first letter, so that a search can skip ahead to that letter.
    start = r"(?:(?<![A-Za-z0-9].)|(?<=[a-z0-9][A-Z])|(?<=[A-Z])(?=[a-z])|(?<=\\[nt].))"
    end = r"(?:(?![A-Za-z0-9])|(?<![A-Z])(?=[A-Z])|(?=[A-Z][a-z]))"
    utf16 = r"[-_.\x00]*".join(r"\x00".join(word) for word in parts)
    wide = rf"|(?=\x00)(?i:{utf16[1:]})" if len(parts[0]) > 1 else ""
    return f"[{body[0]}{body[0].upper()}](?:{start}(?i:{body[1:]}){end}{wide})"


@cache
def regex(name: str) -> re.Pattern[str]:
    return re.compile(pattern(name))


@cache
def byte_regex(name: str) -> re.Pattern[bytes]:
    return re.compile(pattern(name).encode())


def shared_start(one: Sequence[str], other: Sequence[str]) -> int:
    """How many letters or words two sequences have in common at their start."""
    differing = (i for i, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


def spelt_in(text: str, name: str) -> bool:
    return regex(name).search(text) is not None
