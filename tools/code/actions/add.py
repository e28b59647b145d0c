"""Adding a parameter: copy the sibling's plumbing, and leave its logic open."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import takewhile

from ....state import Change, Splice
from ...guard import is_workflow
from .. import names
from ..finding.foreign import foreign_taker, undefined_callee
from ..finding.hits import Hit
from ..finding.meaning import namesakes, unlike_fields
from ..finding.plumbing import Plumbing, is_bare
from ..finding.search import Search, search_for
from ..finding.traits import Traits
from ..reading.bindings import read_binding
from ..reading.lexing import Span
from ..reading.units import NOTES, Unit
from ..tree import Tree
from ..writing import layout, values
from ..writing.copying import Copier, Copy, own_comment
from . import add_defaults
from .add_calls import Calls
from .add_gaps import Existing
from .add_models import copy_from_neighbour
from .add_order import anchor_for
from .add_tests import doubt_about_test
from .decision import (
    Decision,
    edited,
    namesake,
    out_of_scope,
    skipped,
    statement_of,
    undecided,
    unrelated,
)
from .positions import Signatures, is_optional

_PARTS = ("argument", "operand")
_JOINING = ("&&", "||", "and", "or", "+", "-")


def add(search: Search, change: Change, earlier: Sequence[str] = ()) -> list[Decision]:
    """`search` is the sibling's. `earlier` are the names that the same ticket has just added."""
    addition = copying(search, change, earlier)
    decisions = addition.with_consequences()
    return decisions + out_of_scope(search, decisions)


def copying(search: Search, change: Change, earlier: Sequence[str] = ()) -> Addition:
    addition = Addition(search, change, earlier)
    if addition.value_has_no_place:
        return Addition(search, change, earlier, gives_defaults=True)
    return addition


class Addition:
    def __init__(
        self, search: Search, change: Change, earlier: Sequence[str], gives_defaults: bool = False
    ) -> None:
        self.search, self.change, self.earlier = search, change, earlier
        self.tree: Tree = search.tree
        self.old, self.new = search.name, change.parameter
        self.gives_defaults = gives_defaults
        self.plumbing, self.namesakes = Plumbing(search), namesakes(search)
        self.hits = search.hits + self._constants_outside()
        own = [hit for hit in self.hits if hit not in self.namesakes]
        self.copier = Copier(change, search, Traits(own))
        self.existing = Existing(search, search_for(self.tree, self.new, change.scope))
        self.signatures = Signatures(search.everywhere)
        self.calls = Calls(self.tree, self.copier, self.signatures)
        self._unlike_fields = unlike_fields(search)
        self._copies: dict[Unit, Copy] = {}
        self._judged = self._units()
        self.decisions = self._decide_each(self._judged)
        """What becomes of each of the sibling's units."""

    def _constants_outside(self) -> list[Hit]:
        """A constant that the scope uses, such as its default, comes with it."""
        used = {hit.word for hit in self.search.hits if not hit.is_exact or hit.word.isupper()}
        used -= {hit.word for hit in self.search.hits if hit.declares}
        outside = (hit for hit in self.search.outside if hit.word in used and hit.declares)
        return [
            hit for hit in outside if not hit.doc.function_at(hit.start) and hit.word[0].isupper()
        ]

    @cached_property
    def _lives_outside_workflows(self) -> bool:
        return any(hit.doc.area == "code" and not is_workflow(hit.doc.path) for hit in self.hits)

    @property
    def value_has_no_place(self) -> bool:
        placed = any(copy.has_value for copy in self._copies.values()) or self.existing.is_declared
        return bool(self.change.value) and not placed

    def _decide_each(self, units: dict[Unit, Hit]) -> list[Decision]:
        parameters = [unit for unit in units if unit in self.signatures.of_unit]
        decisions = {unit: self._decide(units[unit], unit) for unit in parameters}
        self.calls.grown = {unit for unit in parameters if decisions[unit].fate == "edited"}
        self.calls.grown |= {unit for unit in parameters if self.existing.has(unit)}
        decisions |= {u: self._decide(hit, u) for u, hit in units.items() if u not in decisions}
        made = {unit for unit, decision in decisions.items() if decision.fate == "edited"}
        for unit, decision in decisions.items():
            if unit in self._copies and not decision.splices:
                decision.splices = self._insertion(unit, made)
        # What is in a copied unit, or in its comment, has been copied with it.
        whole = [d for u, d in decisions.items() if not made & set(_outer_units(d.hit, u))]
        is_in_comment = self._in_comments_of(made)
        whole = [decision for decision in whole if not is_in_comment(decision.hit)]
        return sorted(whole, key=lambda decision: (decision.hit.doc.path, decision.span))

    def with_consequences(self) -> list[Decision]:
        """The decisions, and those on calls and mentions that are no units of the sibling's."""
        made = {d.unit for d in self.decisions if d.unit and d.fate == "edited"}
        added = [unit for unit in self.signatures.of_unit if unit in made]
        required = [unit for unit in added if not self._is_optional(unit)]
        whole = self.decisions + self.calls.other_callers(required, added, self._judged)
        whole += self.calls.unkeyed_literals(made)
        self._question_the_whole(whole)
        return whole + self.mentions()

    def _units(self) -> dict[Unit, Hit]:
        units = dict[Unit, Hit]()
        for hit in self.hits:
            unit = self.plumbing.unit_of(hit)
            if not hit.is_prose and not (unit and self.plumbing.is_about(unit)):
                forwarding = self.signatures.forwarding(hit)
                unit = forwarding[0] if forwarding else unit or self._item_around(hit)
            if unit:
                units.setdefault(unit, hit)
        return units

    def _item_around(self, hit: Hit) -> Unit | None:
        """The statement or entry if that is plumbing, and else the item that holds the name."""
        passed = [unit for unit in hit.units if is_bare(unit) and unit.role in _PARTS]
        parts = list(takewhile(passed.__contains__, hit.units))
        whole = next((u for u in hit.units[len(parts) :][:1] if not u.definition), None)
        sound = (unit for unit in [*parts, whole] if unit and not self.plumbing.doubt(unit))
        joined = (unit for unit in parts if unit.group.separator in _JOINING)
        stands_once = whole and (whole.binding or whole.text.startswith("return"))
        return next(sound, None) or next(joined, parts[0] if parts and stands_once else whole)

    def mentions(self) -> list[Decision]:
        """The hits that are in no unit that was judged."""
        is_in_comment = self._in_comments_of(self._judged)
        loose = (hit for hit in self.hits if self._judged.keys().isdisjoint(hit.units))
        return [self._mention(hit) for hit in loose if not is_in_comment(hit)]

    def _in_comments_of(self, units: Iterable[Unit]) -> Callable[[Hit], bool]:
        comments = defaultdict[str, list[Span]](list)
        for unit in units:
            comments[unit.doc.path] += filter(None, [own_comment(unit, self.old)])
        return lambda hit: hit.is_prose and any(s.holds(hit.start) for s in comments[hit.doc.path])

    def _mention(self, hit: Hit) -> Decision:
        if self.namesakes.get(hit):
            return namesake(hit)
        if hit.is_prose and not (self.search.is_distinctive or hit.before.endswith(("`", "-"))):
            return unrelated(hit, "an ordinary word here")
        if hit.is_prose or self.existing.has_logic_near(hit):
            return skipped(hit, f"it only speaks of {self.old}")
        return undecided(hit, f"this is {self.old}'s own logic", statement_of(hit))

    def _decide(self, hit: Hit, unit: Unit) -> Decision:
        if self.existing.has(unit):
            return skipped(hit, f"{self.new} is here already", unit)
        if self.namesakes.get(hit):
            return namesake(hit, unit)
        if self.existing.is_in_another_version(hit):
            return skipped(hit, f"another version has {self.new}, and this one does without", unit)
        if self.plumbing.is_operation(unit):
            return unrelated(hit, f"{unit.name} is an operation of its own", unit)
        if is_workflow(hit.doc.path) and self._lives_outside_workflows:
            return skipped(hit, f"a job that sets {self.old} for itself", unit)
        forwarding = self.signatures.forwarding(hit) if not hit.is_prose else None
        if forwarding and forwarding[0] is unit and hit.doc.area != "docs":
            return self.calls.forward(hit, *forwarding)
        copy, doubt = self._copy(unit)
        self._copies[unit] = copy
        if is_workflow(hit.doc.path):
            doubt = f"{self.old} is found only in CI workflows: should this one change?"
        elif hit in self.namesakes:
            doubt = f"this may be another {hit.word}: none of its neighbours is here"
        elif hit in self._unlike_fields:
            doubt = f"several unlike classes have a {hit.word}: which of them is meant?"
        elif unit.role in NOTES:
            if not self._is_one_of_several_notes(unit):
                return skipped(hit, f"it only speaks of {self.old}", unit)
        elif hit.doc.area == "test" and not self._overrides(unit):
            doubt = doubt_about_test(unit, self.copier, copy)
            is_record = unit.role == "line" and not self.plumbing.is_about(unit)
            if doubt and (self.copier.retyping.changes_kind or is_record):
                del self._copies[unit]
        elif hit.doc.area == "docs":
            doubt = "it is an example"
        if not doubt:
            return edited(hit, f"copied from {self.old}", unit, [])
        if self.existing.has_logic_near(hit):
            return skipped(hit, f"{self.new} has logic of its own in this file already", unit)
        decision = undecided(hit, doubt, unit)
        decision.lacks_value = copy.lacks_value and doubt == copy.doubt and decision.fate == "open"
        return decision

    def _copy(self, unit: Unit) -> tuple[Copy, str | None]:
        """The new parameter's unit, and any reason not to take it unasked."""
        copy, doubt = self.copier.copy(unit), self.plumbing.doubt(unit)
        ends_a_chain = unit.text.startswith("return") and len(self.search.within(unit)) > 1
        if (ends_a_chain or copy.unsuited) and (other := copy_from_neighbour(self.copier, unit)):
            return other, None if ends_a_chain else doubt
        if unit.text.startswith("return"):
            doubt = f"this is {self.old}'s own logic"
        if signature := self.signatures.of_unit.get(unit):
            add_defaults.give_to_parameter(self.copier, signature, copy, self.gives_defaults)
        elif not unit.doc.language.is_program:
            add_defaults.give_to_block(self.copier, unit, copy)
        elif self.gives_defaults:
            add_defaults.give_to_field(self.copier, unit, copy)
        if unit.binding and unit.role in ("argument", "entry"):
            doubt = doubt or self._doubt_about_keyword(unit)
        return copy, doubt or copy.doubt or _doubt_about_key(unit, copy)

    def _is_optional(self, unit: Unit) -> bool:
        is_lenient = unit.doc.language.name in ("javascript", "sql")
        return is_optional(unit) or is_lenient or self._copies[unit].has_value

    def _doubt_about_keyword(self, unit: Unit) -> str | None:
        ignores_extras = unit.doc.language.name in ("javascript", "typescript")
        if not ignores_extras and (foreign := foreign_taker(self.tree, unit)):
            return f"{foreign} is not ours, and may not accept {self.new}"
        if unit.role != "argument":
            return None
        path = undefined_callee(self.tree, unit.group)
        if path and not path.startswith("super"):
            return f"{path} is not defined in the repository, and may not accept {self.new}"
        return self.calls.doubt_about_callee(unit.group)

    def _overrides(self, unit: Unit) -> bool:
        """A test's stand-in for one of our functions must keep that function's signature."""
        signature = self.signatures.of_unit.get(unit)
        namesakes = self.signatures.by_name[signature.name] if signature else []
        return any(other.unit.doc.area == "code" for other in namesakes)

    def _is_one_of_several_notes(self, unit: Unit) -> bool:
        if unit.doc.language.is_program and re.match(r"\W*[@:]\w", unit.text):
            return True
        if unit.role == "note" and re.match(r"[`*]+[^`*]+[`*]+ \w", unit.text):
            return False
        alike = [peer.name for peer in unit.peers if peer.name and peer.role == unit.role]
        if unit.doc.language.is_program or not self.search.fellows:
            return bool(alike) or ":" in unit.text.partition("\n")[0]
        ends = tuple(self.search.fellows)
        return any(names.key(name).endswith(ends) for name in alike)

    def _insertion(self, unit: Unit, made: set[Unit]) -> list[Splice]:
        copy = self._copies[unit]
        if copy.text == unit.text or unit.role == "column":
            return []
        if unit.text.startswith("return"):
            is_guard = unit.previous and not copy.text.startswith("return")
            return (
                layout.insert_after(unit.previous, copy.text) if is_guard and unit.previous else []
            )
        if signature := self.signatures.of_unit.get(unit):
            anchor = signature.anchor
        else:
            anchor = anchor_for(unit, self.copier.renamed(unit, unit.head), made, self.earlier)
        text = _with_separator(unit, copy.text) if unit.role == "piece" else copy.text
        return layout.insert_after(anchor, text, copy.above, copy.beside)

    def _question_the_whole(self, decisions: list[Decision]) -> None:
        """Each unit can be plumbing while the parameter as a whole is still not done."""
        made = [d for d in decisions if d.fate == "edited" and d.hit.doc.area == "code"]
        made = [decision for decision in made if decision.unit and decision.unit.role not in NOTES]
        if not made or any(decision.fate == "open" for decision in decisions):
            return
        value = self.change.value or ""
        if self.gives_defaults and self.value_has_no_place and not values.is_neutral(value):
            made[0].fate = "open"
            made[0].reason = f"{self.old} has no default, so there is no place for {value}"


def _doubt_about_key(unit: Unit, copy: Copy) -> str | None:
    """The copy's key can be there already, with a fixed value."""
    binding = unit.role in ("line", "setting", "entry") and unit.binding
    new = binding and read_binding(copy.text, unit.role, unit.doc.language)
    if not new or not new.value or (key := new.name.of(copy.text)) == unit.head.of(unit.doc.text):
        return None
    is_taken = any(peer.head.of(unit.doc.text) == key for peer in unit.group.units if peer.binding)
    return f"{key} is set here already" if is_taken else None


def _outer_units(hit: Hit, unit: Unit) -> list[Unit]:
    return hit.units[hit.units.index(unit) + 1 :]


def _with_separator(piece: Unit, text: str) -> str:
    """The first field of a built-up string has no comma before it, but its copy needs one."""
    label = re.match(r"""(["'])[^"']*?(\w+\W*["'])""", text)
    others = (re.match(r"""["'](,\s*)""", peer.text) for peer in piece.peers)
    comma = next(filter(None, others), None)
    if not label or not comma or text[1] == ",":
        return text
    return label[1] + comma[1] + text[label.start(2) :]
