"""Whether the sibling, and the other parameters beside the change, are as they were."""

import re
from collections import Counter
from collections.abc import Iterator

from ..code import names
from .difference import Difference
from .evidence import Evidence, quoted, rows_of
from .source import survives, tokens
from .values import BOUND, meaning

_BINDING = re.compile(rf"(?<![\w-])(?P<name>[A-Za-z_][\w-]*){BOUND}")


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
    draft = evidence.drafted(difference.path)
    old = Counter(pair for pair, _ in _bindings(difference.old.code, difference.removed))
    new = list(_bindings(difference.new.code, difference.added))
    drafted = {pair for pair, _ in _bindings(draft.new.code, draft.added)}
    lost = {name for name, _ in old - Counter(pair for pair, _ in new)}
    for (name, value), row in new:
        if name not in lost or (name, value) in old or (name, value) in drafted:
            continue
        is_sibling = any(names.spelt_in(name, sibling) for sibling in siblings)
        is_asked = names.spelt_in(evidence.asked, name) and not is_sibling
        # A key such as `default:` stands for the parameter that it is nested under.
        is_ours = any(
            site.path == difference.path and row in difference.became(old_row).new
            for change in evidence.changes
            if change.action != "add"
            for site in evidence.sites(change)
            for old_row in rows_of(site)
            if not names.spelt_in(site.text, change.parameter) or site.end_line > site.line
        )
        if not (is_asked or is_ours or evidence.names_a_change(name)):
            place = f"{difference.path}:{row + 1}"
            yield f"{place} changes the value of {name}, which nobody asked for: restore it."


def _bindings(
    code: list[str], rows: list[int]
) -> Iterator[tuple[tuple[str, tuple[str, ...]], int]]:
    for row in rows:
        for match in _BINDING.finditer(code[row]):
            yield (match["name"], meaning(match["value"])), row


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
    old = tokens(line)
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
