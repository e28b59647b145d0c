"""Checks a model's reading of a ticket against the ticket's own words."""

import re

from ..state import Change
from .code.names import spelt_in

_LITERAL = r"-?\d+(?:\.\d+)*|true|false"
_STATED_DEFAULT = re.compile(
    r"(?:defaults?(?:ing)?(?: value)?(?: is| of| to| should be|:| =)?|기본값[은을:]?)"
    rf" *[`'\"]*({_LITERAL})(?![\w]|\.\d)",
    re.IGNORECASE | re.ASCII,
)
# Prose gives these as "optional", "off" or "unset", and not as they are written in code.
_WORDED = {"", "none", "null", "nil", "undefined", "true", "false", "[]", "{}"}


def ungrounded(changes: list[Change], text: str) -> list[str]:
    """A sentence for each name or value that the ticket's text does not support."""
    text, doubts = re.sub(r"(?<=\d)[,_](?=\d{3})", "", text), list[str]()
    for change in changes:
        names = [] if change.action == "other" else [change.parameter, change.new_name]
        doubts += [
            f"The ticket does not name `{name}`."
            for name in names
            if name and not spelt_in(text, name)
        ]
        if change.value and not _gives(text, _bare(change.value)):
            doubts.append(
                f"The ticket does not give the value {change.value} for {change.parameter}."
            )
    return doubts or _overlooked_default(changes, text)


def _overlooked_default(changes: list[Change], text: str) -> list[str]:
    """The last default that is stated wins, since a later comment may correct an earlier one."""
    stated = _STATED_DEFAULT.findall(text)
    if not stated or {change.action for change in changes} - {"other"} != {"add"}:
        return []
    if stated[-1].lower() in {_bare(change.value) for change in changes if change.value}:
        return []
    return [f"The ticket gives the default {stated[-1]}, which no change has as its value."]


def _bare(value: str) -> str:
    """A value as prose would give it: without quotes, a module's name or a number's suffix."""
    value = value.strip()
    if re.fullmatch(r"[A-Za-z_]\w*(\.\w+)+", value):
        return value.rpartition(".")[2].lower()
    if re.fullmatch(r"-?[\d_.]+[LlFf]?", value):
        return re.sub(r"[_LlFf]|\.0$", "", value)
    return value.strip("'\"`").lower()


def _gives(text: str, value: str) -> bool:
    text = text.lower().replace("zero", "zero 0")
    written = rf"(?<![\d.]){re.escape(value)}(?!\d|\.0*[1-9])"
    return value in _WORDED or bool(re.search(written, text))
