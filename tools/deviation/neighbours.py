"""Whether the sibling, and the other parameters beside the change, are as they were."""

import re
from collections.abc import Iterator

from ..code import names
from .difference import Difference
from .evidence import Evidence, quoted, rows_of
from .source import survives, tokens
from .values import BOUND, LITERAL, holds, meaning

_BINDING = re.compile(rf"[\w-]+{BOUND},?")
# Sentences are left out: a message may well be reworded for a change.
_SENTENCE = re.compile(r'"\w+(?: [^" ]+){3,}"')
_LITERAL = re.compile(rf"""(?<![\w."'])(?!"[^"]* [^"]*"|'[^']* [^']*'){LITERAL}""")


def neighbour_faults(evidence: Evidence) -> Iterator[str]:
    # What an `other` change may touch is said only in prose.
    if evidence.has("other"):
        return
    siblings = [change.like for change in evidence.changes if change.like]
    for difference in evidence.differences("code"):
        if not evidence.is_as_drafted(difference.path):
            yield from _other_values(evidence, difference, siblings)
            yield from _edited_siblings(evidence, difference, siblings)
            yield from _lost_definitions(evidence, difference)


def _other_values(evidence: Evidence, difference: Difference, siblings: list[str]) -> Iterator[str]:
    """Lines that differ from the base commit's in nothing but a literal."""
    draft = evidence.drafted(difference.path)
    at_sites = {
        row
        for change in evidence.changes
        for site in evidence.sites(change)
        if change.action != "add" and site.path == difference.path
        for row in rows_of(site)
    }
    now = {tuple(tokens(difference.new.code[row])) for row in difference.added}
    for row in difference.removed:
        line, here = difference.old.code[row], range(row, row + 1)
        # Where the draft edits the line, its version is the one to compare with.
        expected = draft.code_for(here)
        if len(expected) != 1 or {tuple(tokens(line)), tuple(tokens(*expected))} & now:
            continue
        if row not in draft.removed and (row in at_sites or evidence.names_a_change(line)):
            continue
        is_siblings = any(names.spelt_in(line, sibling) for sibling in siblings)
        for other in difference.code_for(here):
            if _shape(other) != _shape(*expected):
                continue
            pairs = zip(_LITERAL.findall(expected[0]), _LITERAL.findall(other), strict=False)
            new_values = [meaning(new) for old, new in pairs if meaning(old) != meaning(new)]
            # The entries of a list may stand in any order.
            if _is_list(other) and evidence.names_a_change(other + expected[0]):
                continue
            if any(is_siblings or not holds(evidence.asked, value) for value in new_values):
                place, right = difference.place(row), quoted(*expected)
                yield f"{place} has a value that was not asked for: it should read {right}."


def _is_list(line: str) -> bool:
    return not _LITERAL.sub("", line).strip(" \t,[]()")


def _shape(line: str) -> list[str]:
    return tokens(_LITERAL.sub("0", line))


def _edited_siblings(
    evidence: Evidence, difference: Difference, siblings: list[str]
) -> Iterator[str]:
    """A line of the sibling's may gain the new parameter, or be wrapped, but may lose nothing."""
    added = [change for change in evidence.changes if change.action == "add"]
    sites = (s for change in added for s in evidence.sites(change) if s.path == difference.path)
    copied = {row for site in sites if site.fate == "edited" for row in rows_of(site)}
    draft = evidence.drafted(difference.path)
    moved = {tuple(tokens(difference.new.code[row])) for row in difference.added}
    for row in difference.removed:
        line = difference.old.code[row]
        is_siblings = row in copied or any(names.spelt_in(line, name) for name in siblings)
        if not is_siblings or tuple(tokens(line)) in moved:
            continue
        if evidence.names_a_change(line, "rename", "remove", "set_value", "change_type"):
            continue
        here = range(row, row + 1)
        is_intact = _is_intact(evidence, line, difference.code_for(here))
        if not is_intact and _is_intact(evidence, line, draft.code_for(here)):
            yield f"{difference.place(row)} changes the sibling's own code: restore {quoted(line)}."


def _is_intact(evidence: Evidence, line: str, now: list[str]) -> bool:
    # The sibling's description may be reworded, and the last of a chain loses its `return`.
    old = tokens(_SENTENCE.sub("", line))
    if old[:1] == ["return"] and any(re.match(r"\s*if\b.*\breturn\b", text) for text in now):
        return set(filter(str.isidentifier, old)) <= set(tokens(*now))
    now = [_SENTENCE.sub("", candidate) for candidate in now]
    for candidate in now:
        new = tokens(candidate)
        if survives(old, new) and (survives(new, old) or evidence.names_a_change(candidate, "add")):
            return True
    # The line may have been wrapped, with the new parameter on lines of its own.
    others = [candidate for candidate in now if not evidence.names_a_change(candidate, "add")]
    if survives(old, tokens(*others)):
        return len(now) > 1 and not any(survives(old, tokens(other)) for other in others)
    return survives(old, tokens(*now)) and not _BINDING.fullmatch(line.strip())


def _lost_definitions(evidence: Evidence, difference: Difference) -> Iterator[str]:
    """Only a removal takes functions and classes away."""
    if evidence.has("remove"):
        return
    left = set(tokens(*difference.new.code))
    for row in difference.removed:
        for name in difference.old.owners(row)[-1:] if difference.old.code[row].strip() else []:
            if name not in left and not (evidence.names_a_change(name) or name in evidence.asked):
                yield f"{difference.path} has lost {name}, which nobody asked for: restore it."
