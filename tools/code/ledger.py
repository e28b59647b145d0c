"""Editing a tree while the ledger keeps track of where each site is and what became of it."""

from collections.abc import Iterable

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
        """Make each site's proposed edit."""
        for site in map(self._site, ids):
            if site.fate == "edited":
                continue
            if not site.toggle:
                raise BadInput(f"Site {site.id} has no proposed edit: edit it, or skip it.")
            self._flip(site)
            self._decide(site.id, "edited", "took the proposed edit", by)

    def skip(self, ids: Iterable[int], reason: str, by: Decider) -> None:
        """Leave each site as the base commit has it, undoing its edit where there is one."""
        for site in map(self._site, ids):
            if site.fate == "edited":
                if not site.toggle:
                    raise BadInput(f"Site {site.id} cannot be undone alone: edit it back.")
                self._flip(site)
            self._decide(site.id, "skipped", reason, by)

    def edit(self, path: str, splices: list[Splice], by: Decider) -> None:
        """Make free edits. They settle the open sites that they touch or stand next to."""
        data = self.tree.read(path) or b""
        for site in self._in(path):
            if site.fate == "open" and any(_adjoins(data, site.span, s) for s in splices):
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

    def _decide(self, id: int, fate: str, reason: str, by: Decider) -> None:
        self._sites[id] = self._sites[id].but(fate=fate, reason=reason, decided_by=by)

    def _flip(self, site: Site) -> None:
        undo = inverse(self.tree.read(site.path) or b"", site.toggle)
        self._splice(site.path, site.toggle)
        self._sites[site.id] = self._sites[site.id].but(toggle=undo)

    def _splice(self, path: str, splices: list[Splice]) -> None:
        self.tree.splice(path, splices)
        self._sites.update({site.id: follow(site, splices) for site in self._in(path)})


def inverse(data: bytes, splices: list[Splice]) -> list[Splice]:
    """The splices that restore `data` once `splices` have been made in it."""
    undo, growth = list[Splice](), 0
    for start, end, text in sorted(splices, key=lambda splice: splice[:2]):
        size = len(text.encode())
        undo.append(Splice(start + growth, start + growth + size, data[start:end].decode()))
        growth += size - (end - start)
    return undo


def follow(site: Site, splices: list[Splice]) -> Site:
    """The site after other edits to its file. One that cuts into its toggle makes that void."""
    spoilt = any(s.start < t.end and t.start < s.end for s in splices for t in site.toggle)
    toggle = [] if spoilt else [Splice(*_move(t[:2], splices), t.text) for t in site.toggle]
    return site.but(span=_move(site.span, splices), toggle=toggle)


def _move(span: tuple[int, int], splices: list[Splice]) -> tuple[int, int]:
    start, end = span
    for s in sorted(splices, key=lambda splice: splice[:2], reverse=True):
        growth = len(s.text.encode()) - (s.end - s.start)
        if s.end <= start:
            start, end = start + growth, end + growth
        elif s.start < end:
            start, end = min(start, s.start), max(end, s.end) + growth
    return start, end


def _adjoins(data: bytes, span: tuple[int, int], splice: Splice) -> bool:
    gap = data[span[1] : splice.start] + data[splice.end : span[0]]
    return gap.strip().count(b"\n") <= 1
