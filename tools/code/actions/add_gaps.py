"""Where the new parameter is already, so that only the gaps are filled."""

import re
from functools import cached_property

from ..finding.hits import Hit
from ..finding.plumbing import Plumbing, is_bare
from ..finding.search import Search
from ..reading.units import NOTES, Group, Unit

_VERSION = re.compile(r"(?<![a-z])v\d+|V\d+")


class Existing:
    def __init__(self, sibling: Search, new: Search) -> None:
        self._sibling, self._new = sibling, new
        self.is_declared = bool(new.declarations)

    @cached_property
    def _forms(self) -> set[tuple[Group, str]]:
        own = set(self._new.everywhere)
        return {
            (unit.group, _form(unit, hit))
            for hit in self._new.found
            for unit in hit.units
            if hit in own or hit.subject is unit
        }

    def has(self, unit: Unit) -> bool:
        """Whether a neighbour treats the new parameter as this unit treats the sibling."""
        forms = {_form(unit, hit) for hit in self._sibling.within(unit)} - {""}
        if unit.text.startswith("return"):
            forms.add("if")
        return any((unit.group, form) in self._forms for form in forms)

    def is_in_another_version(self, hit: Hit) -> bool:
        """Whether `v2/a.js` has it and this is `v1/a.js`, or likewise for numbered entries."""
        others = self._new.declaring_paths - {hit.doc.path}
        if _VERSION.sub("", hit.doc.path) in {_VERSION.sub("", path) for path in others}:
            return True
        numbered = (unit for unit in hit.units if re.fullmatch(r"[vV]?\d+", unit.name))
        return any(any(map(self._uses_it, u.peers)) and not self._uses_it(u) for u in numbered)

    def _uses_it(self, unit: Unit) -> bool:
        return any(not hit.is_prose for hit in self._new.within(unit))

    @cached_property
    def _files_with_logic(self) -> set[str]:
        near = self._new.declaring_paths & self._sibling.paths
        uses = (hit for hit in self._new.everywhere if hit.doc.path in near and not hit.is_prose)
        judge = Plumbing(self._new)
        return {h.doc.path for h in uses if not (unit := judge.unit_of(h)) or judge.doubt(unit)}

    def has_logic_near(self, hit: Hit) -> bool:
        return hit.doc.path in self._files_with_logic


def _form(unit: Unit, hit: Hit) -> str:
    """The kind of treatment that a unit gives the name at a hit. Empty if it gives none."""
    is_head, affixes = unit.head.holds(hit.start), "_".join(map("".join, hit.affixes))
    if unit.role in NOTES:
        tag = re.match(r":\w+", unit.text)
        return f"note {tag and tag[0]} {affixes}" if is_head else ""
    if unit.definition or (unit.binding and is_head):
        return f"{bool(unit.definition)} {affixes}" if is_head else ""
    if hit.is_prose and unit.role != "piece":
        return ""
    if is_bare(unit) or unit.role in ("piece", "link", "import"):
        return "item"
    if unit.binding:
        return f"use in {unit.name}" if unit.role == "statement" else f"value {affixes}"
    first = re.search(r"[A-Za-z_]\w*", unit.text)
    return "use" if not first or first.end() > hit.token.start - unit.start else first[0]
