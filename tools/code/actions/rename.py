"""Renaming a parameter in every spelling, where it means that parameter."""

import re
from functools import cached_property

from ....state import Change, Splice
from .. import names
from ..finding import foreign
from ..finding.addresses import address_at
from ..finding.hits import PREFIXES, Hit
from ..finding.nesting import is_under
from ..finding.search import Search
from ..reading import calls
from ..reading.lexing import Span
from ..reading.units import NOTES, Unit
from ..writing.layout import splice
from ..writing.spelling import respell
from .decision import Decision, edited, skipped, undecided, unrelated
from .reach import Reach


def rename(search: Search, change: Change) -> list[Decision]:
    return Renaming(search, change.new_name or "").decide()


def _binds(hit: Hit) -> bool:
    """Whether it defines, declares or imports its name."""
    is_import = any(unit.role == "import" for unit in hit.units[:1])
    return not hit.is_prose and bool(
        hit.declares or is_import or (hit.subject and hit.subject.definition)
    )


class Renaming:
    def __init__(self, search: Search, new: str) -> None:
        self.search, self.old, self.new = search, search.name, new
        self.tree, self.reach = search.tree, Reach(search)

    def decide(self) -> list[Decision]:
        hits = [hit for hit in self.search.hits if not self._is_renamed(hit)]
        longer = [hit for hit in self.search.longer if not self._is_renamed(hit)]
        outside = [hit for hit in self.reach.outside if not self._is_renamed(hit)]
        return [
            *map(self._inside, hits),
            *filter(None, map(self._longer, longer)),
            *map(self._outside, outside),
            *self.reach.unplaced(),
        ]

    def _is_renamed(self, hit: Hit) -> bool:
        """The new name may hold the old one, as `max_size` holds `size`."""
        return (
            names.key(self.new) != names.key(self.old)
            and names.spelt_in(hit.word, self.new)
            and (names.key(self.old) in names.key(self.new))
        )

    def _edit(self, hit: Hit) -> list[Splice]:
        if hit.word == self.old and self._takes_it_as_written(hit):
            return [splice(hit.token, self.new)]
        return [splice(Span(hit.start, hit.end), respell(hit, self.old, self.new))]

    def _takes_it_as_written(self, hit: Hit) -> bool:
        """Where the ticket gives both names in one style, that is how they are spelt."""
        same_case = (self.old.isupper(), self.old.lstrip("_")[:1].isupper()) == (
            self.new.isupper(),
            self.new.lstrip("_")[:1].isupper(),
        )
        restyles = names.key(self.old) == names.key(self.new)
        underscored = self.old.startswith("_") or self.new.startswith("_")
        one_word = not self.search.is_distinctive and hit.doc.language.name == "python"
        return self.new.isidentifier() and (restyles or (same_case and (underscored or one_word)))

    def _renamed(self, hit: Hit, reason: str = "renamed") -> Decision:
        splices = self._edit(hit)
        if splices[0].text == hit.doc.text[splices[0].start : splices[0].end]:
            return skipped(hit, "it is spelt this way already")
        return edited(hit, reason, None, splices)

    def _inside(self, hit: Hit) -> Decision:
        if place := address_at(self.tree, hit):
            return unrelated(hit, f"it is part of {place}", None, self._edit(hit))
        if hit.is_prose:
            return self._in_prose(hit)
        if reason := self._belongs_elsewhere(hit):
            if self._is_shorthand(hit):
                return self._value_only(hit)
            return unrelated(hit, reason, None, self._edit(hit))
        if self.reach.is_local:
            return self._in_function(hit)
        doubt = self._doubt_about_keyword(hit) or self.reach.doubt_about_override(hit)
        if hit.word in self._exported:
            doubt = f"{self.old} is private, and {hit.word} is not: should it change too?"
        if doubt := doubt or self.reach.doubt_inside(hit) or self._doubt_about_wire_name(hit):
            return undecided(hit, doubt, None, self._edit(hit))
        return self._renamed(hit)

    @cached_property
    def _exported(self) -> set[str]:
        """Go's public functions that are named after a field which the ticket spells as private."""
        hits = [hit for hit in self.search.hits if hit.doc.language.name == "go"]
        declared = {hit.word for hit in hits if hit.declares and hit.is_exact}
        is_private = self.old[0].islower() and declared == {self.old} and not self.reach.is_local
        functions = (h for h in hits if h.subject and h.subject.is_function)
        return {
            h.word for h in functions if is_private and h.word[0].isupper() and h.doc.area == "code"
        }

    def _in_prose(self, hit: Hit) -> Decision:
        if hit.doc.path in self._templates:
            return skipped(hit, "it speaks of the key, which stays", None, self._edit(hit))
        is_marked = re.search(r"""(?:[`'"{.$]|--|@code |@link #?)\Z""", hit.before)
        if hit.before.endswith(("'", '"')) and hit.after[:1] != hit.before[-1]:
            is_marked = None
        is_entry = hit.subject is not None and hit.subject.role in NOTES
        is_code = self.search.is_distinctive or not hit.is_exact or hit.word.startswith("_")
        if is_entry or (is_marked and not hit.before.endswith("{/")) or is_code:
            is_address = self.reach.is_local and re.search(r"/\S*\Z", hit.before)
            return skipped(hit, "part of an address") if is_address else self._renamed(hit)
        return skipped(hit, "an ordinary word here", None, self._edit(hit))

    def _belongs_elsewhere(self, hit: Hit) -> str | None:
        unit = hit.subject
        taker = unit and foreign.foreign_taker(self.tree, unit)
        if other := taker or foreign.foreign_receiver(self.tree, hit):
            return f"it belongs to {other}, which is not ours"
        if reason := self.reach.is_anothers(hit):
            return reason
        if hit.context == "name" and hit.word in self._borrowed - self._own_constants:
            return f"{hit.word} is defined outside the scope"
        if unit and self._is_key_of_output(hit, unit):
            return "the key belongs to the program that reads this file"
        if hit.doc.area == "test" and hit.affixes[0][:1] == ("test",):
            spellings = self._spellings_in_code
            return None if hit.spelling[1:] in spellings else "only a test's title is like it"
        is_accessor = hit.affixes[0][:1] in [(), *((word,) for word in PREFIXES)]
        is_called = hit.after.startswith("(") and not hit.word.startswith("_")
        return f"{hit.word} is a name of its own" if is_called and not is_accessor else None

    @cached_property
    def _borrowed(self) -> set[str]:
        """Derived names that the scope uses, and that are bound only outside it."""
        inside = [hit for hit in self.search.hits if hit.context == "name" and not hit.is_exact]
        bound = {
            hit.word for hit in self.search.outside if _binds(hit) and not self.reach.follows(hit)
        }
        return {hit.word for hit in inside} & bound - {hit.word for hit in inside if _binds(hit)}

    @cached_property
    def _own_constants(self) -> set[str]:
        """Those among them that hold a value, and that no other code uses."""
        outside = [h for h in self.search.outside if h.word in self._borrowed and not h.is_prose]
        uses = (h for h in outside if h.doc.area == "code" and not _binds(h))
        declared = {h.word for h in outside if h.declares and not h.doc.class_at(h.start)}
        is_seen_whole = self.search.is_distinctive and not self.reach.is_local
        return declared - {hit.word for hit in uses} if is_seen_whole else set()

    @cached_property
    def _spellings_in_code(self) -> set[str]:
        """Without their first letters, whose case depends on what comes before."""
        return {hit.spelling[1:] for hit in self.search.hits if hit.doc.area == "code"}

    def _is_key_of_output(self, hit: Hit, unit: Unit) -> bool:
        """In `size = {{ size }}`, and in a provider's resource, only the value is ours."""
        if self.search.parents:
            return not is_under(hit, self.search.parents)
        if hit.doc.language.name == "hcl":
            block = hit.units[-1]
            return unit is not block and block.text.startswith(("resource", "data", "provider"))
        if "${" in unit.text and re.search(r"compose[\w.-]*\.ya?ml$", hit.doc.path):
            # Only another project's image reads a variable that none of our files does.
            readers = (h.doc.path for h in self.search.hits if h.doc.area == "code")
            is_shared = all(re.search(r"compose|\benv\b", path) for path in readers)
            return is_shared and len(self.search.within(unit)) > 1
        is_filled = re.match(r"[^{\n]+\{\{", unit.text) and len(self.search.within(unit)) > 1
        return bool(is_filled) and unit.role in ("line", "setting") and not self._is_in_a_program

    @cached_property
    def _templates(self) -> set[str]:
        """The files whose comments speak of another program's key."""
        keys = (hit for hit in self.search.hits if hit.subject and hit.doc.language.name != "hcl")
        return {h.doc.path for h in keys if h.subject and self._is_key_of_output(h, h.subject)}

    def _is_shorthand(self, hit: Hit) -> bool:
        unit = hit.subject
        is_entry = unit and unit.role == "entry" and unit.text == hit.word
        return bool(is_entry) and hit.doc.language.name in ("javascript", "typescript")

    def _value_only(self, hit: Hit) -> Decision:
        value = splice((hit.end, hit.end), f": {self._edit(hit)[0].text}")
        return edited(hit, "renamed; the key stays", None, [value])

    @cached_property
    def _is_in_a_program(self) -> bool:
        return any(
            hit.doc.language.is_program and hit.doc.area == "code" for hit in self.search.hits
        )

    def _doubt_about_keyword(self, hit: Hit) -> str | None:
        unit = hit.subject
        if not unit or unit.role != "argument" or calls.callee(unit.group) in self.reach.callees:
            return None
        if self.search.scope and not self.reach.may_pass_it_on(unit.group):
            return f"{calls.callee_path(unit.group)} is not in the scope, so the keyword may stay"
        path = foreign.undefined_callee(self.tree, unit.group)
        return path and f"{path} is not defined in the repository, so the keyword may not be ours"

    def _doubt_about_wire_name(self, hit: Hit) -> str | None:
        """A key that follows no convention from the field's name was chosen by someone else."""
        runs_together = hit.spelling.islower() and hit.spelling.isalnum() and hit.word != self.old
        is_tag = re.search(r"""(?:@\w+\((?:\w+ = )?|\bjson:)"\Z""", hit.before)
        if is_tag and runs_together and len(names.words(self.old)) > 1:
            return f'"{hit.word}" is its name on the wire: should that change too?'
        return None

    def _in_function(self, hit: Hit) -> Decision:
        """Only a function's own parameter is renamed: not the keys and fields that it fills."""
        unit = hit.subject
        if unit and unit.role == "argument":
            if calls.callee(unit.group) in self.reach.callees:
                return self._renamed(hit)
        elif self._is_shorthand(hit):
            return self._value_only(hit)
        elif hit.context == "name" and not hit.is_member and hit.word in self.reach.words:
            is_key = unit and unit.role == "entry" and hit.doc.language.name != "python"
            if not is_key:
                return self._renamed(hit)
        return skipped(
            hit, "not the function's parameter, only spelt like it", None, self._edit(hit)
        )

    def _longer(self, hit: Hit) -> Decision | None:
        if self.search.is_parameter(hit.word) or len(names.words(self.old)) < 2 or hit.is_exact:
            return None
        if hit.word in self._private_helpers:
            return self._renamed(hit, "a private helper that is named after it")
        return unrelated(hit, f"{hit.word} is a name of its own", None, self._edit(hit))

    @cached_property
    def _private_helpers(self) -> set[str]:
        defined = (hit for hit in self.search.longer if hit.subject and hit.subject.is_function)
        return {hit.word for hit in defined if hit.word.startswith("_") and not self.search.scope}

    def _outside(self, hit: Hit) -> Decision:
        follows = hit.word in self._own_constants or self.reach.follows(hit)
        if follows is None:
            reason = "outside the scope, but it may use what is renamed"
            return undecided(hit, reason, None, self._edit(hit))
        if follows:
            return self._renamed(hit, "outside the scope, but it uses what is renamed")
        return unrelated(hit, "outside the scope", None, self._edit(hit))
