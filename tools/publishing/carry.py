"""Repeating, on a new draft, what a model or a person did to an earlier one."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from ...state import Decider, Site
from ..code.ledger import Ledger
from ..code.tree import Tree
from .merge import distance, merge, splices_between

_QUOTED = 300


class Lost(NamedTuple):
    """Work that does not fit the new draft."""

    path: str
    line: int
    what: str

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: {self.what}"


def carry(old_draft: Tree, old_final: Tree, old_sites: list[Site], onto: Ledger) -> list[str]:
    """Repeat decisions and free edits in `onto`, and say what did not carry."""
    return [str(lost) for lost in carry_work(old_draft, old_final, old_sites, onto)]


def carry_work(old_draft: Tree, old_final: Tree, old_sites: list[Site], onto: Ledger) -> list[Lost]:
    decided = [site for site in old_sites if site.decided_by != "code" and site.fate != "open"]
    twins = _twins(old_sites, onto.sites)
    lost = [miss for site in decided if (miss := _decide_again(site, twins, onto))]
    edited = _without_decisions(old_draft, old_final, old_sites, decided)
    by_hand = [site for site in decided if site.fate == "edited" and not site.toggle]
    for path in sorted({*old_draft.changed(), *edited.changed(), *(s.path for s in by_hand)}):
        settled = [site for site in by_hand if site.path == path and site.id in twins]
        by = settled[0].decided_by if settled else "model"
        ids = [twins[site.id].id for site in settled]
        lost += carry_text(path, old_draft.text(path), edited.text(path), onto, by, ids)
    return lost


def carry_text(
    path: str,
    before: str | None,
    after: str | None,
    onto: Ledger,
    by: Decider,
    settles: Collection[int] = (),
) -> list[Lost]:
    """Make in `onto` the edits between two versions of a file, None being no file."""
    now = onto.tree.text(path)
    if after is None or now is None:
        if after in (before, now):
            return []
        if now != before:
            what = "deleting the file" if after is None else "an edit to a file that is gone"
            return [Lost(path, 1, what)]
        if after is None:
            onto.delete(path, by)
            return []
    elif before is None and after != now:
        return [Lost(path, 1, "creating a file that now exists with other text")]
    merged = merge(before or "", after, now or "")
    if merged.text != now or settles:
        splices = splices_between(now or "", merged.text)
        onto.edit(path, splices, by, settles=() if merged.conflicts else settles)
    return [
        Lost(path, line, f"changing {old[:_QUOTED]!r} to {new[:_QUOTED]!r}")
        for line, old, new in merged.conflicts
    ]


def _place(site: Site) -> tuple[int, str, str, str]:
    return site.change, site.path, site.owner, site.kind


def _twins(old: list[Site], new: list[Site]) -> dict[int, Site]:
    """For an old site's id, the same site in the new ledger."""
    twins = dict[int, Site]()
    # By text first; then by order, for a line that other work has changed meanwhile.
    for key in (lambda site: (_place(site), site.text), _place):
        paired = {site.id for site in twins.values()}
        groups: dict[object, tuple[list[Site], list[Site]]] = defaultdict(lambda: ([], []))
        for site in old:
            if site.id not in twins:
                groups[key(site)][0].append(site)
        for site in new:
            if site.id not in paired:
                groups[key(site)][1].append(site)
        for olds, news in groups.values():
            if len(olds) == len(news):
                twins |= {site.id: twin for site, twin in zip(olds, news, strict=True)}
    return twins


def _decide_again(site: Site, twins: dict[int, Site], onto: Ledger) -> Lost | None:
    """An open site that cannot be decided as before stays open, so nothing is lost there."""
    sites = {new.id: new for new in onto.sites}
    twin = sites[twins[site.id].id] if site.id in twins else None
    if site.fate == "edited":
        if twin and twin.toggle and site.toggle:
            onto.take([twin.id], site.decided_by)
        return None
    if twin and (twin.fate != "edited" or twin.toggle):
        onto.skip([twin.id], site.reason, site.decided_by)
        return None
    paired = {new.id for new in twins.values()}
    strays = (new for new in sites.values() if new.id not in paired and new.text == site.text)
    alike = (new for new in sites.values() if new.id not in paired and _place(new) == _place(site))
    redone = next((new for new in (twin, *strays, *alike) if new and new.fate == "edited"), None)
    if redone is None:
        return None
    return Lost(redone.path, redone.line, f"leaving {site.text!r} as it is ({site.reason})")


def _without_decisions(draft: Tree, final: Tree, sites: list[Site], decided: list[Site]) -> Tree:
    """The final tree with each decision undone, so that only free edits set it off the draft."""
    ledger = Ledger(final.copy(), sites)
    for id in [site.id for site in decided]:
        site = next(site for site in ledger.sites if site.id == id)
        if not site.toggle:
            continue
        if site.fate == "edited":
            ledger.skip([id], "", site.decided_by)
        elif _was_drafted(site, draft, ledger.tree):
            ledger.take([id], site.decided_by)
    return ledger.tree


def _was_drafted(site: Site, draft: Tree, final: Tree) -> bool:
    """A skipped site was either open or edited. Redoing an edit brings the draft nearer."""
    redone = final.copy()
    redone.splice(site.path, site.toggle)
    drafted, with_edit, without = (tree.text(site.path) or "" for tree in (draft, redone, final))
    return distance(drafted, with_edit) < distance(drafted, without)
