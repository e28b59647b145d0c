"""Where the new parameter's unit goes among its neighbours."""

from collections.abc import Collection, Sequence
from itertools import pairwise

from .. import names
from ..reading.units import NOTES, Unit

_LEAST_SORTED = 6


def anchor_for(unit: Unit, new: str, made: Collection[Unit], earlier: Sequence[str]) -> Unit:
    """The unit that the copy of `unit`, which is called `new`, follows."""
    if sorted_place := _place_in_alphabet(unit, new):
        return sorted_place
    # A getter and its setter stay together, and the ticket's parameters keep their order.
    while (following := unit.next) and not following.text.startswith("return"):
        about = following.head.of(unit.doc.text) if following.definition else following.text[:400]
        is_alike = (following.node and following.node.type) == (unit.node and unit.node.type)
        is_earlier = is_alike and any(names.spelt_in(about, name) for name in earlier)
        if not (following in made or is_earlier) or following.is_function != unit.is_function:
            break
        unit = following
    return unit


def _place_in_alphabet(unit: Unit, new: str) -> Unit | None:
    """Only among settings, entries and docs, whose order means nothing to a program."""
    is_entry = unit.role == "entry" and unit.binding and unit.binding.value
    if not (is_entry or unit.role == "setting" or unit.role in NOTES):
        return None

    alike = [other for other in unit.group.units if other.role == unit.role and other.name]
    runs = [alike[:1]]
    for above, below in pairwise(alike):
        is_next = below.previous is above and names.words(above.name) <= names.words(below.name)
        runs += [] if is_next else [[]]
        runs[-1].append(below)
    run = next((run for run in runs if unit in run and len(run) >= _LEAST_SORTED), [])
    return next((o for o in reversed(run) if names.words(o.name) < names.words(new)), None)
