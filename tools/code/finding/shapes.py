"""A unit's shape: its tokens, apart from the name, the type, the value and the wording."""

import re
from functools import lru_cache

from .. import names
from ..reading.lexing import Span, spliced, tokens
from ..reading.units import Unit
from ..writing.types import TYPE_WORD
from ..writing.values import LITERAL, Slot, deprecations_in, descriptions_in, is_neutral, slots_in
from .hits import hits_in

_LONGEST = 4000
_RADIX = re.compile(r"(?:[pP]arse|Format)U?[iI]nt\([^\n,]*(, 10(?:, (?:32|64))?)\)")


@lru_cache(maxsize=16384)
def shape_of(unit: Unit) -> tuple[str, ...]:
    if unit.end - unit.start > _LONGEST:
        return ()
    blanks = [(span, "WORDING") for span in descriptions_in(unit)]
    stated = (
        slot for slot in slots_in(unit) if re.fullmatch(LITERAL, slot.text) or _is_named(slot)
    )
    blanks += [(slot.span, "VALUE") for slot in stated]
    blanks += [(Span(*m.span(1)), "") for m in _RADIX.finditer(unit.doc.text, *unit.span)]
    blanks += [(span, "") for span in deprecations_in(unit)]
    if unit.binding and unit.binding.type:
        blanks.append((unit.binding.type, "TYPE"))
    text = spliced(unit.text, [(span.moved(-unit.start), word) for span, word in blanks])
    found = tokens(text.removeprefix("#"), unit.doc.language)
    joined = found if unit.doc.language.is_program else _with_dashed_keys(found, text)
    # Formatters differ on these from one line to the next.
    return tuple(token.replace("'", '"') for token in joined if token not in (",", ";"))


def _is_named(slot: Slot) -> bool:
    return slot.rank == 2 and slot.text.isupper()


def _with_dashed_keys(found: list[str], text: str) -> list[str]:
    keys = list[str]()
    for token in found:
        key = "".join([*keys[-2:], token])
        if keys[-1:] in (["-"], ["."]) and re.fullmatch(r"\w[\w.-]+", key) and key in text:
            keys[-2:] = [key]
        else:
            keys.append(token)
    return keys


def general(token: str) -> str:
    """`getInt`, `getboolean` and `get` are one word, and so are all plain types."""
    return TYPE_WORD.sub("", token) or "TYPE"


def is_literal(token: str) -> bool:
    return bool(re.fullmatch(LITERAL, token)) and not is_neutral(token) and token.lower() != "true"


def short_forms(unit: Unit, name: str) -> list[tuple[Span, int, int]]:
    """Where a unit drops words from the name, as in `max_size=ws_max_size`, and which it keeps."""
    parts, doc = names.written_words(name), unit.doc
    taken = [hit.token for hit in hits_in(doc, name, unit.span)]
    cuts = [(first, len(parts)) for first in range(1, len(parts))]
    found = list[tuple[Span, int, int]]()
    for first, stop in [*cuts, (0, len(parts) - 1)] if cuts else []:
        for hit in hits_in(doc, "_".join(parts[first:stop]), unit.span):
            if hit.is_prose or any(span.holds(hit.start) for span in taken):
                continue
            after_prefix = hit.is_member and names.key(hit.before).endswith(
                parts[first - 1].lower()
            )
            is_key = hit.is_exact and unit.head.holds(hit.start) and bool(unit.binding)
            is_setter = hit.affixes in ((("set",), ()), (("with",), ()))
            if is_key or (
                first and (after_prefix or is_setter or (stop - first > 1 and hit.is_exact))
            ):
                found.append((Span(hit.start, hit.end), first, stop))
                taken.append(hit.token)
    return found


class Pattern:
    """A unit's shape with a hole wherever it has the name."""

    def __init__(self, unit: Unit, name: str) -> None:
        self.unit, self.name, self.tokens = unit, name, shape_of(unit)
        short = {span.of(unit.doc.text) for span, _, _ in short_forms(unit, name)}
        self.holes = {
            index
            for index, token in enumerate(self.tokens)
            if names.spelt_in(token, name) or any(names.spelt_in(token, form) for form in short)
        }

    def differences(self, other: Unit) -> list[str] | None:
        """Its literals that differ in the other unit, or None where the shape itself differs."""
        theirs = shape_of(other)
        if len(theirs) != len(self.tokens) or not self.holes:
            return None
        literals = list[str]()
        for index, (mine, their) in enumerate(zip(self.tokens, theirs, strict=True)):
            if index in self.holes:
                if mine == their or (mine[0] == '"') != (their[0] == '"'):
                    return None
            elif general(mine) != general(their) and not (is_neutral(mine) and is_neutral(their)):
                if not (is_literal(mine) and is_literal(their)):
                    return None
                literals.append(mine)
        return literals

    def twins(self) -> list[list[str]]:
        """For each neighbour of the same shape, the literals in which it differs."""
        return [found for peer in self.unit.peers if (found := self.differences(peer)) is not None]

    def own_tokens(self) -> list[str]:
        return [token for index, token in enumerate(self.tokens) if index not in self.holes]
