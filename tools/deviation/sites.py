"""Whether each change reached every place that it has to."""

import re
from collections import Counter
from collections.abc import Iterator

from ...state import Change, Site
from ..code import names
from ..code.paths import area_of, untouchable
from ..guard import is_workflow
from ..services.checks.probes import is_program
from .difference import Difference
from .evidence import Evidence, quoted, rows_of
from .source import Source, tokens
from .values import same_word

# A name of this many words means one thing wherever it is written.
_DISTINCTIVE_WORDS = 3


def site_faults(evidence: Evidence) -> Iterator[str]:
    for site in evidence.state.ledger:
        if site.fate == "open":
            place = f"{site.path}:{site.line} (site {site.id})"
            yield f"{place} is still open: edit it, {evidence.way_out}."
    for change in evidence.changes:
        yield from _absent(evidence, change)
        match change.action:
            case "add":
                yield from _missing_copies(evidence, change)
            case "rename" | "remove":
                yield from _leftovers(evidence, change)
                yield from _unlisted_leftovers(evidence, change)
            case "set_value" | "change_type":
                yield from _unaltered(evidence, change)


def _absent(evidence: Evidence, change: Change) -> Iterator[str]:
    """A change may leave no trace only where it was already made, or a person waived it."""
    waived = any(site.decided_by == "person" for site in evidence.skipped(change))
    if waived and not evidence.due(change):
        return
    needed = change.action == "other" or any(s.fate != "skipped" for s in evidence.sites(change))
    name = {"add": change.parameter, "rename": change.new_name}.get(change.action)
    if name and not needed:
        needed = not evidence.base.grep(names.pattern(name))
    if needed and not evidence.changed:
        yield f"Nothing was changed, but the plan is to {change}."
    elif needed and name:
        in_code = any(site.area == "code" for site in evidence.sites(change))
        files = evidence.differences(*(["code"] if in_code else ["code", "test", "docs"]))
        if not any(names.spelt_in(d.new.code[row], name) for d in files for row in d.added):
            yield f"No new code has the name {name}, but the plan is to {change}."


def _missing_copies(evidence: Evidence, change: Change) -> Iterator[str]:
    """Each function needs the new name once for each site in it. Its position is free."""
    name, by_path = change.parameter, dict[str, list[Site]]()
    for site in evidence.due(change):
        is_needed = site.fate == "edited" and site.area == "code" and not is_workflow(site.path)
        if is_needed and not evidence.is_as_drafted(site.path):
            by_path.setdefault(site.path, []).append(site)
    for path, sites in by_path.items():
        draft, wanted = evidence.drafted(path).new, dict[str, list[int]]()
        for site in sites:
            if (row := _row_of_copy(draft, site, name)) is not None:
                wanted.setdefault(_owner(draft, row, name), []).append(row)
        difference = evidence.difference(path)
        had, has = (_mentions(source, name) for source in (difference.old, difference.new))
        present = {tuple(tokens(line)) for line in difference.new.code}
        for owner, rows in wanted.items():
            if has[owner] - had[owner] < len(rows):
                row = next(
                    (r for r in rows if tuple(tokens(draft.code[r])) not in present), rows[0]
                )
                where = f"{path}:{row + 1}" + (f" (in {owner})" if owner else "")
                example = quoted(draft.code[row])
                yield f"{where} lacks {name}: write something like {example}, {evidence.way_out}."


def _row_of_copy(draft: Source, site: Site, name: str) -> int | None:
    for undo in site.toggle:
        first = draft.data.count(b"\n", 0, undo.start)
        for row, line in enumerate(draft.data[undo.start : undo.end].decode().split("\n"), first):
            if names.spelt_in(line, name) and names.spelt_in(draft.code[row], name):
                return row
    return None


def _mentions(source: Source, name: str) -> Counter[str]:
    counts = Counter[str]()
    for row, line in enumerate(source.code):
        if found := re.findall(names.pattern(name), line):
            counts[_owner(source, row, name)] += len(found)
    return counts


def _owner(source: Source, row: int, name: str) -> str:
    """An accessor is named after its parameter, in a way that the author may choose."""
    return ".".join(owner for owner in source.owners(row) if not names.spelt_in(owner, name))


def _leftovers(evidence: Evidence, change: Change) -> Iterator[str]:
    for site in evidence.due(change):
        if site.area == "docs" or (site.fate == "edited" and evidence.is_as_drafted(site.path)):
            continue
        if site.area == "test" and not evidence.state.ledger and _may_be_data(change, site):
            continue
        final, draft = evidence.difference(site.path), evidence.drafted(site.path)
        for row in rows_of(site):
            if not _old_names(change, *final.old.code[row : row + 1]):
                continue
            if site.fate == "open":
                left = row not in final.removed and _must_go(evidence, change, site)
            else:
                rows = _common_rows(row, final, draft)
                kept = sum(
                    _old_names(change, *final.old.code[rows_of(s).start : rows_of(s).stop])
                    for s in evidence.skipped(change)
                    if s.path == site.path and s.line - 1 in rows
                )
                allowed = _old_names(change, *draft.code_for(rows)) + kept
                left = _old_names(change, *final.code_for(rows)) > allowed
            if left and not _is_expected(evidence, change, site.path):
                now = next(
                    (r for r in final.became(row).new if _old_names(change, final.new.code[r])),
                    None,
                )
                if now is not None:
                    yield _leftover(change, final.new, now) + f", {evidence.way_out}."


def _may_be_data(change: Change, site: Site) -> bool:
    """Tests hold recordings and sample values, which a model with no ledger could not explain."""
    return not is_program(site.path) or change.parameter not in site.text


def _must_go(evidence: Evidence, change: Change, site: Site) -> bool:
    """With no ledger nobody could explain an open site, so only an unmistakable name counts."""
    if evidence.state.ledger:
        return True
    return site.area == "code" and _is_unmistakable(change)


def _is_unmistakable(change: Change) -> bool:
    return len(names.words(change.parameter)) >= _DISTINCTIVE_WORDS and not change.scope


def _unlisted_leftovers(evidence: Evidence, change: Change) -> Iterator[str]:
    """A plain search, which finds what the rewriter's overlooks and what an edit brought in."""
    if not _is_unmistakable(change):
        return
    listed = {(site.path, row) for site in evidence.sites(change) for row in rows_of(site)}
    excused = evidence.exempt | {site.path for site in evidence.skipped(change)}
    exact = re.compile(rf"(?<![\w-]){re.escape(change.parameter)}(?![\w-])", re.ASCII)
    for path in evidence.tree.grep(names.pattern(change.parameter)):
        if area_of(path) != "code" or path in excused or _is_expected(evidence, change, path):
            continue
        if untouchable(evidence.tree, path, evidence.state.settings.protected):
            continue
        difference = evidence.difference(path)
        rows = (row for row, line in enumerate(difference.old.code) if (path, row) in listed)
        judged = {new for row in rows for new in difference.became(row).new}
        for row, line in enumerate(difference.new.code):
            if row not in judged and exact.search(line):
                yield _leftover(change, difference.new, row) + "."


def _leftover(change: Change, source: Source, row: int) -> str:
    remedy = f"rename it to {change.new_name}" if change.new_name else "remove it"
    line = quoted(source.code[row])
    return f"{source.path}:{row + 1} still has {change.parameter} in {line}: {remedy}"


def _is_expected(evidence: Evidence, change: Change, path: str) -> bool:
    """The approved plan can keep an old name on purpose, as an alias for instance."""
    kept = (e.text for e in evidence.state.plan.expectations if e.path == path and e.present)
    return _old_names(change, *kept) > 0


def _old_names(change: Change, *lines: str) -> int:
    """How often the old name is spelt, other than as a part of the new one."""
    text, new = "\n".join(lines), change.new_name
    if new and names.key(new) == names.key(change.parameter):
        return text.count(change.parameter) - text.count(new) * (change.parameter in new)
    if new and names.spelt_in(new, change.parameter):
        text = re.sub(names.pattern(new), " ", text)
    return len(re.findall(names.pattern(change.parameter), text))


def _common_rows(row: int, *differences: Difference) -> range:
    """The fewest old rows around one that cut through no block of any of the differences."""
    rows, wider = range(0), range(row, row + 1)
    while wider != rows:
        rows = wider
        start = min(difference.became(rows[0]).old.start for difference in differences)
        wider = range(
            start, max(difference.became(rows[-1]).old.stop for difference in differences)
        )
    return rows


def _unaltered(evidence: Evidence, change: Change) -> Iterator[str]:
    """Wherever the draft writes the new value or type, the result must have it too."""
    for site in evidence.due(change):
        if site.fate != "edited" or site.area != "code" or evidence.is_as_drafted(site.path):
            continue
        final, draft = evidence.difference(site.path), evidence.drafted(site.path)
        for row in set(rows_of(site)).intersection(draft.removed):
            rows = _common_rows(row, final, draft)
            old = Counter(map(same_word, tokens(*final.old.code[rows.start : rows.stop])))
            wanted = Counter(map(same_word, tokens(*draft.code_for(rows))))
            got = Counter(map(same_word, tokens(*final.code_for(rows))))
            added = {same_word(t) for t in tokens(*(final.new.code[r] for r in final.added))}
            # The new text may stand elsewhere in the file, under a name of its own.
            if (old - wanted) & (got - wanted) or not set(wanted - old) <= added | set(got):
                example = quoted(" ".join(draft.code_for(range(row, row + 1))))
                yield f"{final.place(row)} should read {example}, to {change}; {evidence.way_out}."
