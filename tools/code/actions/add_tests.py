"""Which of the sibling's units in tests are copied."""

import re

from .. import names
from ..reading.units import Unit
from ..writing import values
from ..writing.copying import Copier, Copy

_ASSERTS = re.compile(r"(?i)\b(?:assert\w*|expect|require\.\w+|t\.(?:Error|Fatal)\w*)\b")


def doubt_about_test(unit: Unit, copier: Copier, copy: Copy) -> str | None:
    """None for a test of the plumbing alone, and for an expected default."""
    if unit.is_function:
        return _doubt_about_function(unit, copier, copy)
    around = unit.doc.units_at(unit.start)
    statement = next((outer for outer in around if outer.role == "statement"), unit)
    is_expected = _ASSERTS.search(statement.code) or re.search("(?i)expect|want", statement.name)
    if unit.role == "entry" and is_expected and copy.has_value and not copy.doubt:
        return None
    return f"it uses {copier.old} for a purpose of its own"


def _doubt_about_function(unit: Unit, copier: Copier, copy: Copy) -> str | None:
    if not re.search(r"(?i)test|^should", unit.text[: unit.head.end - unit.start]):
        return "it is a helper of the sibling's tests"
    checks = [_statement_at(unit, match.start()) for match in _ASSERTS.finditer(unit.code)]
    if not checks or not all(names.spelt_in(check, copier.old) for check in checks):
        return f"it tests more than the plumbing of {copier.old}"
    default, value = copier.traits.default, copier.change.value
    stated = [m for m in re.finditer(values.LITERAL, copy.text) if copier.traits.is_default(m[0])]
    others = [m[0] for m in re.finditer(rf"(?<![\w\"']){values.LITERAL}", unit.code)]
    samples = [text for text in others if text[0] != '"' and not copier.traits.is_default(text)]
    if copier.retyping.changes_kind and (samples or not stated):
        return f"its values suit the type of {copier.old} only"
    if default and value and "default" in unit.name.lower():
        for match in reversed(stated):
            if not re.match(r"[\w\[]", copy.text[match.start() - 1]):
                new = copier.value_like(match[0], unit)
                copy.text = copy.text[: match.start()] + new + copy.text[match.end() :]
    return None


def _statement_at(unit: Unit, offset: int) -> str:
    """In Go the check is the `if` around the call that reports."""
    found = [u for u in unit.doc.units_at(unit.start + offset) if u.role == "statement"]
    return (found[1] if len(found) > 2 and found[1].is_guard else found[0]).text
