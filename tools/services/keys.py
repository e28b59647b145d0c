"""Keys as people type them, for tickets and settings alike."""

import re
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from typing import Any

from pydantic import ValidationError

from ...state import BadInput


def known(word: str, choices: Collection[str], kind: str) -> str:
    """The choice that a word spells, whatever its case and separators."""
    if word in choices:
        return word
    by_letters = {_letters(choice): choice for choice in choices}
    if _letters(word) in by_letters:
        return by_letters[_letters(word)]
    if nearest := get_close_matches(_letters(word), by_letters, n=1):
        hint = f"did you mean `{by_letters[nearest[0]]}`?"
    else:
        hint = f"use one of {', '.join(sorted(choices)[:20])}."
    raise BadInput(f"`{word[:80]}` is not a known {kind}; {hint}")


def with_known_keys(data: Mapping[Any, Any], keys: Collection[str]) -> dict[str, Any]:
    return without_repeats([(known(str(key), keys, "key"), item) for key, item in data.items()])


def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Parsers let the last of two equal keys win, which would lose the first in silence."""
    data: dict[str, Any] = {}
    for key, item in pairs:
        if key in data:
            raise BadInput(f"`{key[:80]}` is given twice; keep one, or start a new list entry.")
        data[key] = item
    return data


def complaint(error: ValidationError) -> str:
    """The first fault as one sentence."""
    fault = error.errors()[0]
    words = fault["msg"].removeprefix("Value error, ")
    words = re.sub("^(Input|String) ", "", words)
    return f"`{fault['loc'][0]}` {words}." if fault["loc"] else f"{words}."


def _letters(word: str) -> str:
    return re.sub(r"[\W_]+", "", word).casefold()
