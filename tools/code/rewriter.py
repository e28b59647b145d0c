"""Making the draft: each change's decisions become edits to the tree and sites in the ledger."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from ...state import Change, Site, Splice
from . import names
from .actions.decide import Outcome, decide
from .actions.decision import Decision, statement_of
from .finding.search import name_in_code, search_for
from .ledger import Shift, follow
from .paths import area_of, untouchable
from .reading.lexing import as_unicode
from .siblings import with_sibling
from .tree import Tree
from .writing.alignment import realignment

_SHOWN = 160


def rewrite(tree: Tree, changes: Sequence[Change], protected: Sequence[str] = ()) -> list[Site]:
    """Make the changes in `tree`, one after another, and return the ledger."""
    ledger = defaultdict[str, list[Site]](list)
    for index, change in enumerate(changes):
        earlier = tuple(other.parameter for other in changes[:index] if other.action == "add")
        for path, sites in _sites_by_path(tree, change, index, protected, earlier).items():
            before = tree.read(path) or b""
            splices, sites = _make_edits(tree, path, sites)
            shift = Shift(splices)
            ledger[path] = [*(follow(site, shift) for site in ledger[path]), *sites]
            if padding := _realign(tree, path, before, splices):
                ledger[path] = [padding.carry(site) for site in ledger[path]]
    return _numbered(site for sites in ledger.values() for site in sites)


def find_sites(tree: Tree, changes: Sequence[Change], protected: Sequence[str] = ()) -> list[Site]:
    """The sites of the changes, with nothing edited: those that need an edit are open."""
    found = list[Site]()
    for index, change in enumerate(changes):
        for sites in _sites_by_path(tree, change, index, protected, ()).values():
            found += [s.but(fate="open", reason="") if s.fate == "edited" else s for s in sites]
    return _numbered(found)


def sites_of(tree: Tree, name: str, scope: Iterable[str] = ()) -> list[Site]:
    """Every site of a name, whatever is to be done with it."""
    search = search_for(tree, name_in_code(tree, name), scope)
    places = dict[tuple[str, int], Decision]()
    for hit in search.hits:
        decision = Decision(hit, "open", "", hit.subject or statement_of(hit))
        places.setdefault((hit.doc.path, hit.doc.line_number(hit.start)), decision)
    sites = [_site(tree, decision, 0).but(line=line) for (_, line), decision in places.items()]
    return _numbered([*sites, *_untouchable_sites(tree, Outcome(search, []), 0)])


def _sites_by_path(
    tree: Tree, change: Change, index: int, protected: Sequence[str], earlier: tuple[str, ...]
) -> dict[str, list[Site]]:
    found = defaultdict[str, list[Site]](list)
    if change.action == "other":
        return found
    outcome = decide(tree, with_sibling(tree, change), earlier)
    for decision in outcome.decisions:
        found[decision.hit.doc.path].append(_site(tree, decision, index))
    for path, sites in found.items():
        if reason := untouchable(tree, path, protected):
            found[path] = [_left(site, reason) for site in sites]
    for site in _untouchable_sites(tree, outcome, index):
        found[site.path].append(site)
    return found


def _site(tree: Tree, decision: Decision, change: int) -> Site:
    hit, (start, end) = decision.hit, decision.span
    doc = hit.doc
    line = doc.line_at(hit.start)
    shown = doc.text[max(line.start, hit.start - _SHOWN // 2) : min(line.end, hit.start + _SHOWN)]
    return Site(
        change=change,
        path=doc.path,
        line=_base_line(tree, decision, start),
        end_line=_base_line(tree, decision, max(start, end - 1)),
        owner=as_unicode(".".join(doc.owners_at(start if decision.unit else hit.start))),
        kind=decision.kind,
        area=doc.area,
        text=as_unicode(shown).strip()[:_SHOWN],
        fate=decision.fate,
        reason=as_unicode(decision.reason),
        unrelated=decision.unrelated,
        span=(start, end),
        toggle=decision.splices,
    )


def _base_line(tree: Tree, decision: Decision, offset: int) -> int:
    doc = decision.hit.doc
    if not tree.is_edited(doc.path):
        return doc.line_number(offset)
    return tree.snapshot.line_number(doc.path, tree.base_offset(doc.path, offset))


def _untouchable_sites(tree: Tree, outcome: Outcome, change: int) -> list[Site]:
    """One site for each such file: its content is neither edited nor shown."""
    search = outcome.search
    reasons = {p: why for p, why in search.untouchable.items() if search.scope.concerns(p)}
    for path, entry in tree.snapshot.links.items():
        if entry is None and not search.scope:
            reasons[path] = "a submodule, which is not searched"
        elif entry and (entry in search.paths or names.spelt_in(entry, search.name)):
            reasons[path] = f"a symlink to {entry}"
    sites = list[Site]()
    for path, reason in reasons.items():
        raw = tree.snapshot.raw(path) or b""
        found = names.byte_regex(search.name).search(raw)
        line = raw.count(b"\n", 0, found.start() if found else 0) + 1
        site = Site(path=path, line=line, end_line=line, kind="file", area=area_of(path))
        sites.append(_left(site.but(change=change), reason))
    return sites


def _left(site: Site, reason: str) -> Site:
    return site.but(fate="skipped", reason=reason, unrelated=True, toggle=[])


def _make_edits(tree: Tree, path: str, sites: list[Site]) -> tuple[list[Splice], list[Site]]:
    """Make the edited sites' edits, and give each the toggle that undoes its own."""
    owned = [(s, i) for i, site in enumerate(sites) if site.fate == "edited" for s in site.toggle]
    if not owned:
        return [], sites
    data, made, undo = tree.read(path) or b"", list[Splice](), defaultdict[int, list[Splice]](list)
    done = growth = 0
    for (start, end, text), index in sorted(owned, key=lambda pair: pair[0][:2]):
        if start < done and (text or end <= done):
            continue
        # Two removals may both claim the blank line or the comma between them.
        start, size = max(start, done), len(text.encode())
        made.append(Splice(start, end, text))
        undo[index].append(Splice(start + growth, start + growth + size, data[start:end].decode()))
        done, growth = end, growth + size - (end - start)
    tree.splice(path, made)
    shift, moved = Shift(made), list[Site]()
    for index, site in enumerate(sites):
        if site.fate == "edited" and index not in undo:
            site = site.but(fate="open", reason="its edit clashes with another", toggle=[])
        site = follow(site, shift)
        moved.append(site.but(toggle=undo[index]) if site.fate == "edited" else site)
    return made, moved


def _realign(tree: Tree, path: str, before: bytes, splices: list[Splice]) -> Shift | None:
    shift = Shift(splices)
    places = [(splice.start, shift.move(splice.start, splice.start)[0]) for splice in splices]
    padding = realignment(path, before, tree.read(path) or b"", places) if places else []
    if not padding:
        return None
    tree.splice(path, padding)
    return Shift(padding)


def _numbered(sites: Iterable[Site]) -> list[Site]:
    ordered = sorted(sites, key=lambda site: (site.change, site.path, site.line, site.span))
    return [site.but(id=number) for number, site in enumerate(ordered, 1)]
