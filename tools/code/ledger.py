"""Editing a tree while the ledger keeps track of where each site is and what became of it."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable
from itertools import accumulate

from ...state import BadInput, Decider, Site, Splice
from .tree import Tree


class Ledger:
    def __init__(self, tree: Tree, sites: Iterable[Site]) -> None:
        self.tree = tree
        self._sites = {site.id: site for site in sites}

    @property
    def sites(self) -> list[Site]:
        return list(self._sites.values())

    def take(self, ids: Iterable[int], by: Decider) -> None:
        """Make each site's proposed edit. One edit may be the proposal of several sites."""
        for site in map(self._site, ids):
            if site.fate == "edited":
                continue
            if not site.toggle:
                raise BadInput(f"Site {site.id} has no proposed edit: edit it, or skip it.")
            twins = [s for s in self._in(site.path) if s.toggle == site.toggle and s is not site]
            self._flip(site)
            for each in (site, *twins):
                self._decide(each.id, "edited", "took the proposed edit", by)

    def skip(self, ids: Iterable[int], reason: str, by: Decider) -> None:
        """Leave each site as the base commit has it, undoing its edit where there is one."""
        for site in map(self._site, ids):
            if site.fate == "edited" and site.toggle:
                self._flip(site)
            elif site.fate == "edited" and not self._is_as_it_was(site):
                raise BadInput(f"Site {site.id} was edited again: restore it first, then skip it.")
            self._decide(site.id, "skipped", reason, by)

    def edit(
        self, path: str, splices: list[Splice], by: Decider, settles: Collection[int] | None = None
    ) -> None:
        """Make free edits. They settle the given open sites, or else those that they adjoin."""
        data = self.tree.read(path) or b""
        for site in self._in(path):
            adjoins = (_adjoins(data, site.span, splice) for splice in splices)
            if site.fate == "open" and (any(adjoins) if settles is None else site.id in settles):
                self._decide(site.id, "edited", f"edited by the {by}", by)
                self._sites[site.id] = self._sites[site.id].but(toggle=[])
        self._splice(path, splices)

    def delete(self, path: str, by: Decider) -> None:
        self.edit(path, [Splice(0, len(self.tree.read(path) or b""), "")], by)
        self.tree.delete(path)

    def _site(self, id: int) -> Site:
        if id not in self._sites:
            raise BadInput(f"There is no site {id}.")
        return self._sites[id]

    def _in(self, path: str) -> list[Site]:
        return [site for site in self._sites.values() if site.path == path]

    def _is_as_it_was(self, site: Site) -> bool:
        now, before = (tree.read(site.path) or b"" for tree in (self.tree, self.tree.base()))
        start, end = (self.tree.base_offset(site.path, offset) for offset in site.span)
        return now[slice(*site.span)] == before[start:end]

    def _decide(self, id: int, fate: str, reason: str, by: Decider) -> None:
        self._sites[id] = self._sites[id].but(fate=fate, reason=reason, decided_by=by)

    def _flip(self, site: Site) -> None:
        undo = inverse(self.tree.read(site.path) or b"", site.toggle)
        self._splice(site.path, site.toggle)
        self._sites[site.id] = self._sites[site.id].but(toggle=undo)

    def _splice(self, path: str, splices: list[Splice]) -> None:
        self.tree.splice(path, splices)
        shift = Shift(splices)
        self._sites.update({site.id: follow(site, shift) for site in self._in(path)})


def inverse(data: bytes, splices: list[Splice]) -> list[Splice]:
    """The splices that restore `data` once `splices` have been made in it."""
    undo, growth = list[Splice](), 0
    for start, end, text in sorted(splices, key=lambda splice: splice[:2]):
        size = len(text.encode())
        undo.append(Splice(start + growth, start + growth + size, data[start:end].decode()))
        growth += size - (end - start)
    return undo


class Shift:
    """How edits that do not overlap move the rest of a file."""

    def __init__(self, splices: Iterable[Splice]) -> None:
        self._splices = sorted(splices, key=lambda splice: splice[:2])
        self._ends = [splice.end for splice in self._splices]
        sizes = (len(text.encode()) - (end - start) for start, end, text in self._splices)
        self._growth = [0, *accumulate(sizes)]

    def cutting_into(self, start: int, end: int) -> range:
        first = bisect_right(self._ends, start)
        return range(first, max(first, bisect_left(self._splices, end, key=lambda s: s.start)))

    def move(self, start: int, end: int) -> tuple[int, int]:
        cuts = self.cutting_into(start, end)
        if cuts:
            start = min(start, self._splices[cuts[0]].start)
            end = max(end, self._splices[cuts[-1]].end)
        return start + self._growth[cuts.start], end + self._growth[cuts.stop]

    def carry(self, site: Site) -> Site:
        toggle = [Splice(*self.move(start, end), text) for start, end, text in site.toggle]
        return site.but(span=self.move(*site.span), toggle=toggle)


def follow(site: Site, edits: list[Splice] | Shift) -> Site:
    """The site after other edits to its file. One that cuts into its toggle makes that void."""
    shift = edits if isinstance(edits, Shift) else Shift(edits)
    spoilt = any(shift.cutting_into(start, end) for start, end, _ in site.toggle)
    return shift.carry(site.but(toggle=[]) if spoilt else site)


def _adjoins(data: bytes, span: tuple[int, int], splice: Splice) -> bool:
    gap = data[span[1] : splice.start] + data[splice.end : span[0]]
    return gap.strip().count(b"\n") <= 1
