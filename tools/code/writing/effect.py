"""Whether a value that is written in a place would really be the default there."""

import re

from ..reading import calls
from ..reading.units import Unit
from .values import Slot, is_neutral, kind_of_value, meaning

_DURATION = re.compile(r"\btime\.[A-Z]|\btimedelta\(|\bDuration\.")
_OFF_UNLESS_GIVEN = re.compile(r"""action\s*=\s*["']store_true["']""")
_ON_UNLESS_GIVEN = re.compile(r"""action\s*=\s*["']store_false["']|!==? false\s*;?$""")


def doubt_about_slot(unit: Unit, slot: Slot, new: str) -> str | None:
    """Why `new` would not do in place of the slot's value."""
    lead = unit.doc.line_before(slot.span.start)
    if meaning(new) == "true" and re.search(r"(?:\|\||\bor)\s*\Z", lead):
        return f"with {new} as its fallback, it could never be turned off"
    if _DURATION.search(slot.text) and kind_of_value(new) == "int" and not is_neutral(new):
        return f"{slot.text} has a unit of time, and {new} has none"
    is_field = unit.role == "statement" and calls.is_signature(unit)
    if is_field and unit.binding and slot.span == unit.binding.value and new[0] in "[{":
        return "a field's default cannot be a list or a dict: it needs a factory"
    return None


def doubt_about_switch(unit: Unit, value: str) -> str | None:
    """A switch can have its default built into its form, where no value shows it."""
    if unit.definition or unit.is_guard:
        return None
    for form, implied in ((_OFF_UNLESS_GIVEN, "false"), (_ON_UNLESS_GIVEN, "true")):
        if (found := form.search(unit.text)) and meaning(value) not in (implied, "null"):
            return f"`{found[0].rstrip(';')}` makes it {implied} unless it is set"
    return None
