"""Removing a parameter, with its accessors, guards, arguments and newly unused imports."""

import re
from collections import defaultdict

from ....state import Change, Splice
from .. import names
from ..finding import foreign
from ..finding.addresses import address_at
from ..finding.hits import Hit
from ..finding.places import doubt_about_place
from ..finding.plumbing import Plumbing, is_bare
from ..finding.records import record_of
from ..finding.search import Search, search_for
from ..finding.traits import Traits
from ..paths import area_of
from ..reading import calls
from ..reading.lexing import Span, top_level
from ..reading.units import NOTES, Unit
from ..writing import layout, values
from ..writing.copying import own_comment
from .decision import (
    Decision,
    edited,
    out_of_scope,
    skipped,
    statement_of,
    undecided,
    unrelated,
)
from .positions import Signatures, destructurings, hit_at
from .reach import Reach
from .unused import left_unused, open_if_still_used

_IS_SET = re.compile(
    r"""\(*(?:!!|len\()?[\w$.\[\]"\x01\x02?]+(?:\(\x02*\))?\)?"""
    r"""(?:\s*(?:is not|!==?|>|in)\s*(?P<other>[\w."\x01]+))?\)*"""
)


def remove(search: Search, change: Change) -> list[Decision]:
    decisions = Removal(search).decide()
    return decisions + out_of_scope(search, decisions)


class Removal:
    def __init__(self, search: Search) -> None:
        self.search, self.name, self.tree = search, search.name, search.tree
        self.plumbing, self.reach = Plumbing(search), Reach(search)
        default = Traits(search.hits).default
        self.default = None if not default or values.is_neutral(default.text) else default.text
        """What it is when nobody sets it, unless that is nothing."""
        self.signatures = Signatures(search.hits)

    def decide(self) -> list[Decision]:
        following = {hit: self.reach.follows(hit) for hit in self.reach.outside}
        hits = self.search.hits + [hit for hit, follows in following.items() if follows]
        decisions = dict[Unit | Hit, Decision]()
        for hit in hits:
            unit = None if self.reach.is_anothers(hit) else self._unit_of(hit)
            if (unit or hit) not in decisions:
                decisions[unit or hit] = self._decide(hit, unit)
        for decision in [*self._arguments(decisions), *self._unkeyed_values(decisions)]:
            decisions[decision.unit or decision.hit] = decision
        going = {d.unit for d in decisions.values() if d.unit and d.fate == "edited"}
        kept = self._not_within(list(decisions.values()), going)
        for decision in kept:
            if decision.unit and not decision.splices:
                decision.splices = self._removal(decision.hit, decision.unit, going)
        unsure = [hit for hit, follows in following.items() if follows is None]
        reason = "outside the scope, but it may use what is removed"
        kept = open_if_still_used(self.tree, kept, self.name)
        kept += left_unused(kept) + self.reach.unplaced()
        return [*kept, *(undecided(hit, reason) for hit in unsure)]

    def _not_within(self, decisions: list[Decision], going: set[Unit]) -> list[Decision]:
        """Without those that go anyway, in a larger unit or in its comment."""
        comments = defaultdict[str, list[Span]](list)
        for unit in going:
            found = own_comment(unit, self.name), layout.comment_after(unit)
            comments[unit.doc.path] += filter(None, found)

        def goes(decision: Decision) -> bool:
            hit, unit = decision.hit, decision.unit
            around = unit.doc.units_at(unit.start) if unit else hit.units
            outer = [u for u in around if u is not unit and (not unit or u.end >= unit.end)]
            if hit.context == "comment" and any(s.holds(hit.start) for s in comments[hit.doc.path]):
                return True
            return any(u in going and (not unit or u.span != unit.span) for u in outer)

        return [decision for decision in decisions if not goes(decision)]

    def _unit_of(self, hit: Hit) -> Unit | None:
        if address_at(self.tree, hit):
            return None
        if record := record_of(hit):
            return record
        shared = next((unit for unit in hit.units if unit.declarators), None)
        if shared and not hit.is_prose and any(p.holds(hit.start) for p in shared.declarators):
            return shared
        unit = self.plumbing.unit_of(hit)
        if unit and (self.plumbing.is_about(unit) or not self.signatures.forwarding(hit)):
            return unit
        if hit.is_prose:
            return None
        if forwarding := self.signatures.forwarding(hit):
            return forwarding[0]
        for item in hit.units:
            is_listed = item.role in ("element", "import", "piece", "link") or (
                item.role == "entry" and is_bare(item)
            )
            if is_listed or (is_bare(item) and not self.plumbing.doubt(item)):
                return item
            if not is_bare(item):
                break
        return statement_of(hit)

    def _decide(self, hit: Hit, unit: Unit | None) -> Decision:
        if reason := self.reach.is_anothers(hit):
            return unrelated(hit, reason)
        if place := address_at(self.tree, hit):
            return unrelated(hit, f"it is part of {place}")
        if not unit:
            if hit.is_prose:
                return skipped(hit, f"prose that speaks of {self.name}, and may need rewording")
            return undecided(hit, f"{self.name} is used here")
        if self._is_anothers_keyword(hit, unit):
            return skipped(hit, "the keyword belongs to a function that keeps it", unit)
        doubt = self.reach.doubt_inside(hit) if not hit.is_prose else None
        if doubt := doubt or self.reach.doubt_about_override(hit) or self._doubt(hit, unit):
            return undecided(hit, doubt, unit)
        return edited(hit, "removed", unit, [])

    def _is_anothers_keyword(self, hit: Hit, unit: Unit) -> bool:
        if unit.role != "argument" or not unit.binding or len(self.search.within(unit)) > 1:
            return False
        return hit.subject is unit and bool(foreign.foreign_taker(self.tree, unit))

    def _doubt(self, hit: Hit, unit: Unit) -> str | None:
        is_about, signature = self.plumbing.is_about(unit), self.signatures.of_unit.get(unit)
        if doubt := doubt_about_place(unit) or (signature and signature.doubt_about_removal):
            return doubt
        if anchor := _anchor_in_use(unit):
            return f"other settings refer to its value as *{anchor}"
        if unit is record_of(hit):
            return self._doubt_about_record(unit)
        if unit.role == "note" and self._is_a_choice(unit):
            return "it may be a value of another setting"
        if unit.role in NOTES or unit.role in ("import", "piece") or unit.declarators:
            return None
        if unit.is_guard:
            return self._doubt_about_guard(unit) if is_about else self.plumbing.doubt(unit)
        if unit.is_function:
            others = hit.doc.area == "code" and self.plumbing.fellows_in(unit)
            return f"it also involves {others[0]}" if others else None
        is_alias = is_about and not any(unit.head.holds(h.start) for h in self.search.within(unit))
        if is_alias and self.default and unit.role == "argument":
            return f"{self.name} is {self.default} unless it is set: should that stay here?"
        if is_about or ((forwarding := self.signatures.forwarding(hit)) and forwarding[0] is unit):
            return self._doubt_about_binding(unit)
        if unit.text.startswith(("...", "*")):
            return f"{self.name} is unpacked here"
        if is_bare(unit) and re.fullmatch(r"""["'][\w.-]+["']|(?:\w+\.)*[A-Z\d_]+""", unit.text):
            return None if unit.role != "argument" else self.plumbing.doubt(unit)
        if _ends_a_comparison(unit) and len(self.search.within(unit)) > 1:
            return None
        if unit.text.startswith("assert") and not self.plumbing.fellows_in(unit):
            return None
        is_filled = unit.binding or (unit.role == "line" and "{{" in unit.text)
        if self.default and unit.role != "operand" and hit.context == "name" and is_filled:
            return f"{self.name} is {self.default} unless it is set: should that stay here?"
        if unit.text.startswith("return") or (unit.binding and not self.plumbing.twins(unit)):
            return f"{self.name} is used here"
        is_setter = hit.affixes[0] in (("set",), ("with",)) and hit.after.startswith("(")
        if is_setter and (unit.role == "link" or unit.code.count("(") - hit.after.count("(") < 1):
            return None
        return None if unit.binding and unit.role != "statement" else self.plumbing.doubt(unit)

    def _doubt_about_record(self, record: Unit) -> str | None:
        if not record.definition:
            return None
        uses = (hit for hit in search_for(self.tree, record.name).found if hit.word == record.name)
        used = any(h.context in ("name", "type") and record not in h.units for h in uses)
        return f"{record.name} is used elsewhere" if used else None

    def _is_a_choice(self, note: Unit) -> bool:
        """A common word alone in a list of words that are no parameters."""
        if self.search.is_distinctive or len(names.words(note.text)) > 1:
            return False
        return not any(names.key(peer.name) in self.search.fellows for peer in note.peers)

    def _doubt_about_binding(self, unit: Unit) -> str | None:
        value = unit.binding and unit.binding.value
        text = value.of(unit.doc.text) if value else ""
        acts = re.search(r"\w\.[a-z]\w*\(", text) and not names.spelt_in(text, self.name)
        if acts and unit.role == "statement" and unit.doc.function_at(unit.start):
            return "the call that gives it its value may be needed for its effect"
        # A value that is fixed in a call, not passed on, may be meant for the function called.
        if unit.role == "argument" and unit.binding and self.search.scope:
            is_ours = calls.callee(unit.group) in self.reach.callees
            if not is_ours and len(self.search.within(unit)) == 1:
                return f"{calls.callee(unit.group)} is outside the scope, and may still take it"
        return None

    def _doubt_about_guard(self, unit: Unit) -> str | None:
        if self._only_handles_it(unit) or self._only_checks_it(unit):
            return None
        if re.search(r"\b(?:else|elif)\b", top_level(unit.text, unit.doc.language)) and (
            unit.doc.language.name != "python"
            or re.search(rf"\n{layout.indent_of(unit)}el(?:se|if)\b", unit.code)
        ):
            return "one of its branches must stay"
        if self.default or not self._needs_it_set(unit):
            return f"{self.name} decides what happens here: should the block go, or stay?"
        return None

    def _only_handles_it(self, unit: Unit) -> bool:
        """A block each of whose statements passes the parameter on, sets it, or refuses it."""
        if self.plumbing.fellows_in(unit):
            return False
        if not self.plumbing.doubt(unit):
            return True
        body = re.split(r"(?<![,(\[+])\n(?!\s*[)\]\"'])", unit.text[unit.head.end - unit.start :])
        idle = r"[\s{}:;)%-]*(?:(?:else|end|endif|fi)\b[\s{}:%-]*|(?:raise|throw|#|//)[\s\S]*)?"
        is_sent = all(re.fullmatch(idle, s) or names.spelt_in(s, self.name) for s in body)
        return is_sent and not re.search(r"\breturn\b(?! false| (?:nil, )?(?:fmt|err))", unit.code)

    def _only_checks_it(self, unit: Unit) -> bool:
        """A Go test's assertion: `if got.Size != 1 { t.Error(...) }`."""
        reports = r"if [^;{&|]+\{\s*(?:t\.(?:Error|Fatal|Fail)\w*\(.*\)\s*)+\}"
        return unit.doc.area == "test" and re.fullmatch(reports, unit.code) is not None

    def _needs_it_set(self, unit: Unit) -> bool:
        """Whether the block runs only when the parameter is set, which it now never is."""
        text = unit.head.of(unit.doc.text)
        text = re.sub(r"^\W*(?:if|ifdef|with)\s*|\s*(?:-?[%}]\}|;\s*then).*$", "", text).strip()
        text = re.sub(r"^\((.*)\)$|^\[+ (?:-n )?(.*) \]+$", r"\1\2", text, flags=re.DOTALL)
        top = top_level(text, unit.doc.language)
        if re.search(r"\|\||\bor\b", top):
            return False
        for term in re.finditer(
            r"\S.*?(?=\s*(?:&&|\band\b|$))", re.sub(r"&&|\band\b", "\n", top), re.M
        ):
            is_set = _IS_SET.fullmatch(term[0])
            if is_set and names.spelt_in(text[term.start() : term.end() + 3], self.name):
                other = is_set["other"] or ""
                return " in " in term[0] or values.is_neutral(other)
        return False

    def _arguments(self, decided: dict[Unit | Hit, Decision]) -> list[Decision]:
        """What callers pass in its position, under whatever name."""
        removed = [s for u, s in self.signatures.of_unit.items() if s.position is not None]
        removed = [s for s in removed if s.unit in decided and decided[s.unit].fate == "edited"]
        found = [
            undecided(hit, f"if this takes a {signature.name} apart, its fields have moved")
            for signature in removed
            for hit in destructurings(self.tree, signature)
        ]
        for arguments, signature, is_unsure in self.signatures.callers(self.tree, removed):
            given, position = calls.positional_arguments(arguments), signature.position or 0
            if position >= len(given) or given[position] in decided:
                continue
            hit, reason = hit_at(arguments), f"{signature.name} no longer takes it"
            if is_unsure or any(unit.text[0] == "*" for unit in given[: position + 1]):
                found.append(
                    undecided(hit, f"{reason}, if that is what is called", given[position])
                )
            else:
                found.append(edited(hit, reason, given[position], []))
        return found

    def _unkeyed_values(self, decided: dict[Unit | Hit, Decision]) -> list[Decision]:
        """A Go struct that is written without keys has a value in the place of each field."""
        found = list[Decision]()
        for hit in self.search.declarations:
            field, struct = hit.subject, hit.doc.class_at(hit.start)
            is_going = field in decided and decided[field].fate == "edited"
            if not (field and struct and is_going and hit.doc.language.name == "go"):
                continue
            name = hit.doc.name_of(struct)
            for literal in calls.literals_of(self.tree, name):
                given = literal.units
                if len(given) == len(field.group.units) and all(map(is_bare, given)):
                    reason = f"{name} no longer has a field for it"
                    found.append(edited(hit_at(literal), reason, given[field.index], []))
        return found

    def _removal(self, hit: Hit, unit: Unit, going: set[Unit]) -> list[Splice]:
        if parts := unit.declarators:
            index = next((i for i, part in enumerate(parts) if part.holds(hit.start)), 0)
            gone = (
                (parts[index - 1].end, parts[index].end)
                if index
                else (parts[0].start, parts[1].start)
            )
            return [layout.splice(gone, "")]
        if _ends_a_comparison(unit):
            return [layout.splice(unit.span, "return true" + ";" * unit.text.endswith(";"))]
        if (
            unit.previous
            and unit.previous.text == "*"
            and (not unit.next or unit.next.text[0] == "*")
        ):
            # Python allows no bare star without a parameter after it.
            start = unit.previous.previous.end if unit.previous.previous else unit.previous.start
            return [
                layout.splice(
                    (
                        start,
                        unit.end if unit.previous.previous or not unit.next else unit.next.start,
                    ),
                    "",
                )
            ]
        if unit.role == "import" and len(unit.group.units) == 1:
            unit = next(u for u in unit.doc.units_at(unit.start) if u.role == "statement")
        unit = self._with_emptied_options(unit) or self._with_emptied_parents(unit)
        return layout.remove(unit, own_comment(unit, self.name), going)

    def _with_emptied_options(self, unit: Unit) -> Unit | None:
        """A last argument that would be `{}` goes too, where that is its default anyway."""
        around = unit.doc.units_at(unit.start)
        given = next(iter(around[around.index(unit) + 1 :]), None)
        if unit.peers or not given or given.node != unit.group.node or given.next:
            return None
        called = calls.lists_named(self.tree, [name := calls.callee(given.group)])
        takers = [g for g in called if g.role == "parameter" and calls.signature_name(g) == name]
        taken = [g.units[given.index].text if g.units[given.index :] else "" for g in takers]
        is_default = taken and all(re.search(r"=\s*\{\}$", text) for text in taken)
        return given if given.role == "argument" and is_default else None

    def _with_emptied_parents(self, unit: Unit) -> Unit:
        """A YAML key goes with its last entry, unless something else reads it."""
        around = unit.doc.units_at(unit.start)
        for parent in around[around.index(unit) + 1 :] if unit.doc.language.name == "yaml" else []:
            if unit.peers or not parent.name or parent.head.holds(unit.start) or not parent.peers:
                break
            read = rf"""[.\["']{re.escape(parent.name)}\b(?!\.{re.escape(unit.name)}\b)"""
            if "&" in parent.text or any(area_of(p) == "code" for p in self.tree.grep(read)):
                break
            unit = parent
        return unit


def _anchor_in_use(unit: Unit) -> str | None:
    anchors = re.findall(r"\s&([\w-]+)", unit.code) if unit.doc.language.name == "yaml" else []
    return next((anchor for anchor in anchors if f"*{anchor}" in unit.doc.text[unit.end :]), None)


def _ends_a_comparison(unit: Unit) -> bool:
    """The last field of an `equals` method is compared in its `return`."""
    before = unit.previous
    return unit.text.startswith("return") and bool(before and "return false" in before.text)
