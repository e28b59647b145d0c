"""A parameter that is declared as a record: `name = "size"` beside `default = 0`."""

import re

from ..reading.units import Unit
from .hits import Hit


def naming_field(hit: Hit) -> Unit | None:
    """The field whose value is the hit, where that field gives a record its name."""
    if hit.context != "string" or not hit.doc.language.is_program:
        return None
    unit = hit.units[0]
    value = unit.binding and unit.binding.value
    is_whole = value and value.of(hit.doc.text).strip("\"'`-") == hit.word
    is_field = unit.role != "statement" or not hit.doc.function_at(hit.start)
    return unit if is_whole and is_field and unit.name.lower() in ("name", "key") else None


def record_of(hit: Hit) -> Unit | None:
    """The class, or the item of a list, that the hit names."""
    if not naming_field(hit) or len(hit.units) < 2:
        return None
    record = hit.units[1]
    return record if record.definition or record.role in ("element", "entry") else None


def default_field(hit: Hit) -> Unit | None:
    field = naming_field(hit)
    peers = field.peers if field else []
    return next((p for p in peers if re.fullmatch(r"(?i)default_?(value)?|value", p.name)), None)
