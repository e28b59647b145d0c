"""What an action makes of a hit."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from ....state import Splice
from ....state.site import Fate
from ..finding.hits import Hit
from ..finding.search import Search
from ..reading.lexing import Span
from ..reading.units import Unit

_KINDS = {"binding": "parameter", "note": "docs entry", "row": "table row", "piece": "text"}


@dataclass
class Decision:
    hit: Hit
    fate: Fate
    reason: str
    unit: Unit | None = None
    splices: list[Splice] = field(default_factory=list[Splice])
    """An edited site's edit, or another site's proposed one."""
    lacks_value: bool = False
    unrelated: bool = False

    @property
    def span(self) -> Span:
        return self.unit.span if self.unit else self.hit.token

    @property
    def kind(self) -> str:
        unit = self.unit
        if not unit:
            return "comment" if self.hit.is_prose else self.hit.context
        if unit.definition or unit.is_guard:
            return "block" if unit.is_guard else "function" if unit.is_function else "class"
        if unit.role == "statement" and self.hit.declares and self.hit.subject is unit:
            return "declaration"
        return _KINDS.get(unit.role, unit.role)


def edited(hit: Hit, reason: str, unit: Unit | None, splices: Iterable[Splice]) -> Decision:
    return Decision(hit, "edited", reason, unit, list(splices))


def skipped(
    hit: Hit, reason: str, unit: Unit | None = None, splices: Iterable[Splice] = ()
) -> Decision:
    return Decision(hit, "skipped", reason, unit, list(splices))


def unrelated(
    hit: Hit, reason: str, unit: Unit | None = None, splices: Iterable[Splice] = ()
) -> Decision:
    """Skipped, as no part of the change at all."""
    return Decision(hit, "skipped", reason, unit, list(splices), unrelated=True)


def namesake(hit: Hit, unit: Unit | None = None, splices: Iterable[Splice] = ()) -> Decision:
    return unrelated(hit, f"another {hit.word}: none of its neighbours is here", unit, splices)


def undecided(
    hit: Hit, reason: str, unit: Unit | None = None, splices: Iterable[Splice] = ()
) -> Decision:
    """Open in code. In tests and docs it does not hold the run up."""
    if hit.doc.area == "code":
        return Decision(hit, "open", reason, unit, list(splices))
    where = "a test" if hit.doc.area == "test" else "docs"
    return skipped(hit, f"left as it is in {where}: {reason}", unit, splices)


def statement_of(hit: Hit) -> Unit | None:
    """The smallest unit around a hit that makes sense on its own."""
    if hit.is_prose and hit.context == "comment":
        return None
    whole = (u for u in hit.units if u.binding or u.role in ("statement", "line", "setting"))
    return next(whole, None)


def out_of_scope(search: Search, handled: Iterable[Decision]) -> list[Decision]:
    """One decision for each line outside the scope, so that the ledger shows what was left."""
    seen = {(d.hit.doc, d.hit.doc.line_number(d.hit.start)) for d in handled}
    lines = {(hit.doc, hit.doc.line_number(hit.start)): hit for hit in reversed(search.outside)}
    return [unrelated(hit, "outside the scope") for line, hit in lines.items() if line not in seen]
