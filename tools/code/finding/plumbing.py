"""Which unit stands for a parameter at a hit, and whether that unit is plumbing or logic."""

import re
from functools import cache, cached_property

from .. import names
from ..reading import calls
from ..reading.units import NOTES, Unit
from ..writing.types import TYPE_WORD
from ..writing.values import descriptions_in, is_labelled, slots_in
from .hits import Hit, hits_in
from .places import doubt_about_place, is_numbered
from .search import Search
from .shapes import Pattern, general, is_literal, shape_of, short_forms
from .traits import declaring_call, types_in

_KEYWORDS = names.word_set(
    "if else not is in and or return def fun func function public private protected static final "
    "const let var val this self void new none null nil undefined true false await async export "
    "override property readonly get set end then fi typeof len length isinstance assert del "
    "value type wording env let it"
)
# What a block says of the setting that it declares.
_SCHEMA = names.word_set("variable description required default type true false list map any")
_IDENTITY = re.compile(r"(?i)hash|equal|__eq__|repr|to_?string")
_SELECTIVE = re.compile(
    r"(?i)requir|mandator|mask|secret|sensitiv|redact|hidden|exclu|ignor|deprecat|skip|only"
    r"|immutable|unique|index|sort|order|encrypt|private|block|forbid"
)
_REFUSES = re.compile(r"\b(?:raise|throw|assert|panic|require\w*|check\w*)\b|\bErrorf?\b|errors\.")
_CHECKS_TYPE = re.compile(r"\b(?:isinstance|typeof|instanceof|is_\w+|isArray)\b")
_IS_ON = re.compile(r'"(?:1|true|yes|on)"')
_MANY = 8


def is_bare(unit: Unit) -> bool:
    """A mere item of a list, which says nothing of itself."""
    if unit.role in ("argument", "operand", "column"):
        return not unit.binding
    if unit.role == "entry":
        return not unit.binding or (unit.doc.language.name == "go" and not unit.binding.value)
    return unit.role == "element"


class Plumbing:
    """Judges the units of one parameter."""

    def __init__(self, search: Search) -> None:
        self.search, self.name = search, search.name
        self.pattern = cache(lambda unit: Pattern(unit, search.name))
        self.twins = cache(lambda unit: self.pattern(unit).twins())
        self.is_about = cache(self._is_about)

    def _is_about(self, unit: Unit) -> bool:
        """Whether the parameter is its name, its key or its condition."""
        if unit.definition and not unit.is_function:
            return False
        if any(unit.head.holds(hit.start) for hit in self.search.within(unit)):
            return True
        if unit.is_function:
            named = next(hits_in(unit.doc, self.name, unit.head), None)
            is_helper = named is not None and not self.search.is_parameter(named.word)
            is_helper = is_helper and unit.name not in self.search.operations
            return is_helper and unit.text.count("\n") < 15
        small = unit.binding and unit.binding.value and unit.end - unit.start < 300
        return bool(small) and any(
            unit.head.holds(s.start) for s, *_ in short_forms(unit, self.name)
        )

    def unit_of(self, hit: Hit) -> Unit | None:
        """The largest unit around the hit that belongs to the parameter alone."""
        for unit in reversed(hit.units):
            if unit.is_function and unit.name in self.search.operations:
                continue
            if self.is_about(unit) or (
                unit.role not in NOTES and self._is_one_of_a_kind(unit, hit)
            ):
                return unit
        return None if hit.context == "comment" else declaring_call(hit)

    def _is_one_of_a_kind(self, unit: Unit, hit: Hit) -> bool:
        if hit.context == "comment" or (is_bare(unit) and len(shape_of(unit)) < 4):
            return False
        if unit.role == "argument" and not unit.binding:
            return False
        if hit.is_prose and any(
            span.holds(hit.start) and is_labelled(unit.doc.text, span)
            for span in descriptions_in(unit)
        ):
            return False
        return bool(self.twins(unit))

    def fellows_in(self, unit: Unit) -> list[str]:
        """The other parameters that it mentions, and that its neighbours do not all use."""
        own = self.pattern(unit).own_tokens()
        found = {token for token in own if names.key(token) in self.search.fellows}
        shapes = [shape_of(peer) for peer in unit.peers]
        found -= {"TYPE", "VALUE", "WORDING"}
        return sorted(t for t in found if sum(t in shape for shape in shapes) < 3)

    def doubt(self, unit: Unit) -> str | None:
        """Why the unit is not plumbing, if it is not."""
        if unit.role in NOTES or unit.role in ("import", "piece"):
            return None
        if doubt := doubt_about_place(unit):
            return doubt
        if is_bare(unit) or self._is_listed(unit):
            return self._doubt_about_item(unit)
        return self._always_open(unit) or self._doubt_about_shape(unit)

    @staticmethod
    def _is_listed(unit: Unit) -> bool:
        return unit.role == "setting" and bool(
            re.fullmatch(r"""-\s+["']?[\w.-]+["']?""", unit.text)
        )

    def _doubt_about_item(self, unit: Unit) -> str | None:
        doc, operator = unit.doc, unit.group.separator
        owner = "".join(doc.owners_at(unit.start)[-1:])
        if unit.role == "operand":
            compares = len(self.search.within(unit)) > 1 and self.twins(unit)
            if _IDENTITY.search(owner) or (compares and operator in ("&&", "and")):
                return None
            is_sum = operator in ("+", "-", "*", "/", "%", "//")
            return f"{self.name} is part of a {'calculation' if is_sum else 'condition'}"
        if unit.role == "argument":
            callee = calls.callee_path(unit.group)
            if re.search(r"(?i)hash", callee) and len(unit.group.units) > 1:
                return None
            return f"{self.name} is passed by position to {callee or 'a function'}"
        if unit.role == "column":
            return f"{self.name} is one of a list of columns, whose order matters"
        if _IDENTITY.search(owner) and "%" not in doc.line_before(unit.start):
            return None
        if unit.role == "entry" and self._fills_its_field(unit):
            return None
        if len(shape_of(unit)) >= 4 and (self.twins(unit) or self._is_registered(unit)):
            return self._always_open(unit) or self._doubt_about_shape(unit)
        return self._doubt_about_membership(unit)

    def _fills_its_field(self, unit: Unit) -> bool:
        """A struct that is written without keys has its values in the order of its fields."""
        fields = (hit.subject for hit in self.search.declarations if hit.subject)
        place = unit.index, len(unit.group.units)
        return any((f.index, len(f.group.units)) == place for f in fields if f.role == "statement")

    def _is_registered(self, unit: Unit) -> bool:
        return any(declaring_call(hit) is unit for hit in self.search.within(unit))

    def _doubt_about_membership(self, unit: Unit) -> str | None:
        doc, outer = unit.doc, unit.doc.units_at(unit.start)
        title = next((u.name for u in outer[outer.index(unit) + 1 :] if u.binding), "")
        partial = f"{title or 'this list'} holds only some parameters"
        start = unit.group.node.start_byte if unit.group.node else unit.start
        if _SELECTIVE.search(title) or re.search(r"(?<!for )\b\w+ in\s*\Z", doc.line_before(start)):
            return partial
        if not doc.language.is_program:
            return None
        if not re.fullmatch(r"""["']?[\w.-]+["']?""", unit.text) or unit.text[0].islower():
            return f"{self.name} is one of several values whose order matters"
        listed = {names.key(peer.text.rpartition(".")[2]) for peer in unit.group.units}
        families = [{names.key(n) for n in group.names} - {"self"} for group in self.search.homes]
        is_whole = any(len(listed & family) >= 0.8 * len(family) for family in families)
        return None if is_whole or len(listed) >= _MANY or not families else partial

    def _always_open(self, unit: Unit) -> str | None:
        doc = unit.doc
        if _IDENTITY.search("".join(doc.owners_at(unit.start)[-1:])):
            return None
        hits = [hit for hit in self.search.within(unit) if hit.context in ("name", "string")]
        if any(_is_calculated(hit, unit) for hit in hits):
            return f"{self.name} is part of a calculation"
        if is_numbered(unit):
            return "the entries here are numbered"
        if unit.is_guard or unit.text.startswith("assert"):
            return self._doubt_about_condition(unit, hits)
        if unit.binding and not self.is_about(unit) and not self._accumulates(unit):
            return f"{self.name} gives {unit.name} its value"
        if len(hits) == 1 and unit.role == "statement" and not short_forms(unit, self.name):
            return self._doubt_about_partner(unit)
        return None

    def _doubt_about_partner(self, unit: Unit) -> str | None:
        """A copy would share the sibling's own setter, or the parameter that fills it."""
        if setter := re.fullmatch(r"[\w.]+\.(set\w+)\([\w.]+\);?", unit.code):
            is_named = names.spelt_in(setter[1], self.name)
            return None if is_named else f"{setter[1]} takes only {self.name}"
        function, value = unit.doc.function_at(unit.start), unit.binding and unit.binding.value
        parameters = function and function.child_by_field_name("parameters")
        if value and parameters and value.of(unit.doc.text) in unit.doc.group_of(parameters).names:
            return f"{self.name} gets its value from {value.of(unit.doc.text)}"
        return None

    def _accumulates(self, unit: Unit) -> bool:
        """A statement may assign to a shared name if it builds on it, or hands it to the next."""
        goes_on = unit.next and self.search.within(unit.next)
        return unit.role == "statement" and bool(goes_on or shape_of(unit).count(unit.name) > 1)

    def _doubt_about_condition(self, unit: Unit, hits: list[Hit]) -> str | None:
        condition = unit.condition if unit.is_guard else unit.code
        if re.search(r"\s(?:<=?|>=|>(?!\s*0\b))\s", condition):
            return f"{self.name} is compared with a limit"
        if _REFUSES.search(unit.code) and not (
            _CHECKS_TYPE.search(unit.code) or "err" in condition
        ):
            has_type = TYPE_WORD.search(condition)
            return None if has_type else f"this is a rule about {self.name}"
        if unit.is_guard and len(hits) < 2 and not short_forms(unit, self.name):
            return f"{self.name} decides what happens here"
        return None

    def _doubt_about_shape(self, unit: Unit) -> str | None:
        twins, own = self.twins(unit), self.pattern(unit).own_tokens()
        differing = [literals for literals in twins if literals]
        if differing and (len(differing) * 3 > len(twins) or not unit.binding):
            return f"{differing[0][0]} differs from one parameter to the next"
        if twins:
            return None
        if annotation := self._own_annotation(unit):
            return f"few other parameters have {annotation}"
        if literals := [token for token in own if is_literal(token) and not _IS_ON.match(token)]:
            return f"only {self.name} has {literals[0]} here"
        if unit.role in ("parameter", "binding") or self._is_plain_declaration(unit):
            return None
        if fellows := self.fellows_in(unit):
            return f"it also involves {fellows[0]}"
        known = {general(token) for peer in unit.peers for token in shape_of(peer)}
        known |= {*unit.doc.owners_at(unit.start), *self._type_words}
        known |= {hit.receiver for hit in self.search.within(unit)}
        words = [
            t for t in own if re.match(r"[A-Za-z_]", t) and general(t).lower() not in _KEYWORDS
        ]
        strange = [word for word in words if general(word) not in known]
        passes_on = len(self.pattern(unit).holes) > 1 or self.is_about(unit)
        # An accessor or an "if set, send it" block may name where it sends the value.
        sends = len(self.pattern(unit).holes) + unit.is_guard > 2 and not unit.binding
        allowed = 2 * (sends and not self._reworks_it(unit))
        if len(set(strange)) > allowed or not (passes_on or self._is_registered(unit)):
            return f"no other parameter is treated as {self.name} is here"
        return None

    def _own_annotation(self, unit: Unit) -> str | None:
        """One with arguments, which say something of this parameter and not of its neighbours."""
        lead = unit.text[: unit.head.start - unit.start]
        for found in re.finditer(r"(@(?![Dd]eprecated)[\w.]+)\([^()]+\)", lead):
            shared = sum(found[0] in peer.text for peer in unit.peers)
            if not names.spelt_in(found[0], self.name) and shared < min(2, len(unit.peers)):
                return found[1]
        return None

    @cached_property
    def _type_words(self) -> set[str]:
        units = (hit.subject for hit in self.search.declarations if hit.subject)
        types = (span.of(unit.doc.text) for unit in units for span in types_in(unit))
        return {word for type in types for word in re.findall(r"\w+", type)}

    def _reworks_it(self, unit: Unit) -> bool:
        """Whether the parameter is given a value that is made from its own."""
        heads = {hit.subject: hit for hit in self.search.within(unit) if hit.context == "name"}
        return any(
            re.search(rf"(?<![\w.]){re.escape(inner.head.of(unit.doc.text))}\b", value)
            for inner in heads
            if inner and inner.role == "statement" and inner.binding and inner.binding.value
            if (value := inner.binding.value.of(unit.doc.text))
        )

    def is_operation(self, unit: Unit) -> bool:
        """A function such as `list_volumes`, which is named after the word but never uses it."""
        hits = self.search.within(unit)
        named = next((hit for hit in hits if unit.head.holds(hit.start)), None)
        if not unit.is_function or not named or named.is_exact or not self.search.declarations:
            return False
        body = [hit for hit in hits if hit is not named and hit.context != "comment"]
        return bool(body) and all(h.context == "string" and h.before[-1:] == "/" for h in body)

    def _is_plain_declaration(self, unit: Unit) -> bool:
        binding = unit.binding
        if not binding or not self.is_about(unit):
            return False
        if not binding.value:
            words = {t for t in self.pattern(unit).own_tokens() if t.isalpha() and t.islower()}
            is_block = bool(words) and all(w in _SCHEMA or general(w) == "TYPE" for w in words)
            return "\n" not in unit.text or unit.doc.language.is_program or is_block
        value = binding.value.of(unit.doc.text)
        is_slot = any(slot.span == binding.value for slot in slots_in(unit))
        forwards = re.fullmatch(r"""["'${\s]*[\w.-]+[\s}"']*""", value)
        return is_slot or bool(forwards and names.spelt_in(value, self.name))


def _is_calculated(hit: Hit, unit: Unit) -> bool:
    for inner in hit.units[: hit.units.index(unit)]:
        if inner.role == "operand" and inner.group.separator in ("+", "-", "*", "/", "//"):
            joins_keys = hit.word.isupper() and re.search(r"_(?:KEY|CONFIG|PROPERTY)$", hit.word)
            return not joins_keys and not any('"' in peer.code for peer in inner.group.units)
    return bool(re.match(r"[\w.]+\s*[-+*/]=", unit.code)) and '"' not in unit.code
