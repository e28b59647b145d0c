"""Checks a model's reading of a ticket against the ticket's own words."""

import re
from decimal import Decimal
from math import prod

from ..state import Change
from .code.names import spelt_in

_NUMBER = r"\d+(?:\.\d+)?"
_UNIT = r" ?(?:(?:m?s|h|[kmg]i?b)\b|sec|min|hour|day|week|%|초|분|시간|일)"
_STATED_DEFAULT = re.compile(
    r"(?:defaults?(?:ing)?(?: value)?(?: is| of| to| should be|:| =)?|기본값[은을:]?)"
    rf" *[`'\"]*((?:-?\d+(?:\.\d+)*|true|false)(?!\w|\.\d)(?:{_UNIT})?)",
    re.IGNORECASE | re.ASCII,
)
_LITERAL = re.compile(rf"""'[^']*'|"[^"]*"|(?<![\w.])-?{_NUMBER}""")
# Prose gives these as "optional", "off" or "unset", and not as they are written in code.
_WORDED = {"", "none", "null", "nil", "undefined", "true", "false", "[]", "{}"}
_UNIT_FACTORS = (1000, 10**6, 10**9, 60, 60_000, 3600, 3_600_000, 24, 86_400, 86_400_000, 7)
_UNIT_FACTORS += (1024, 1024**2, 1024**3, Decimal("0.001"), Decimal("0.01"))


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
        if change.value and _bare(change.value) not in _WORDED and not _gives(text, change.value):
            doubts.append(
                f"The ticket does not give the value {change.value} for {change.parameter}."
            )
    return doubts or _overlooked_default(changes, text)


def _overlooked_default(changes: list[Change], text: str) -> list[str]:
    """The last default that is stated wins, since a later comment may correct an earlier one."""
    stated = _STATED_DEFAULT.findall(text)
    if not stated or {change.action for change in changes} - {"other"} != {"add"}:
        return []
    if any(_gives(stated[-1], change.value) for change in changes if change.value):
        return []
    return [f"The ticket gives the default {stated[-1]}, which no change has as its value."]


def _gives(text: str, value: str) -> bool:
    """As it is, in another unit, or wrapped as code needs it, such as `timedelta(days=7)`."""
    text, bare = text.lower().replace("zero", "zero 0"), _bare(value)
    no_minus = r"(?<!(?<!\w)-)" if bare[:1].isdigit() else ""
    if bare and re.search(rf"(?<![\d.]){no_minus}{re.escape(bare)}(?!\d|\.0*[1-9])", text):
        return True
    if re.fullmatch(rf"{_NUMBER}( ?\* ?{_NUMBER})*", bare):
        amount = prod(map(Decimal, bare.split("*")))
        measured = map(Decimal, re.findall(rf"({_NUMBER}){_UNIT}", text, re.ASCII))
        return any(amount == number * factor for number in measured for factor in _UNIT_FACTORS)
    literals = _LITERAL.findall(value)
    is_wrapped = bool(literals) and value.strip() not in literals
    return is_wrapped and all(_gives(text, literal) for literal in literals)


def _bare(value: str) -> str:
    """A value as prose would give it: without quotes, a module's name or a number's suffix."""
    value = value.strip()
    if re.fullmatch(r"[A-Za-z_]\w*(\.\w+)+", value):
        return value.rpartition(".")[2].lower()
    if re.fullmatch(r"-?\d[\d_. *]*[LlFf]?", value):
        return re.sub(r"[_LlFf]|\.0$", "", value)
    return value.strip("'\"`").lower()
