"""Redoing a change on a new base, with everything that was added to its draft."""

from functools import cache
from pathlib import Path

from ...state import Patch, Site, open_sites
from ...state.checks import CheckReport
from ...state.publication import TheirEdit
from ...state.run import RunState, Update
from ..code.ledger import Ledger
from ..code.requirements import doubts_about
from ..code.rewriter import rewrite
from ..code.tree import Tree
from ..services.git import is_ancestor
from ..services.settings import read_settings
from ..services.workspace import write_tree
from .carry import Lost, carry_work
from .destination import Destination, has_strangers
from .errors import Refusal
from .pushed import take_in

_LOST_WORK = "earlier work"


def redo(state: RunState, tree: Tree, place: Destination) -> Update:
    """The state of the same change on the destination's base, ready to be verified again."""
    repo, publication = Path(state.repo), state.publication
    update, notes = Update(), list(state.notes)
    ledger = Ledger(tree.copy(), state.ledger)
    if place.base != state.base:
        ledger, update = _on_new_base(state, tree, Tree(repo, place.base))
        notes = [note for note in notes if not note.startswith("The change was redone on ")]
        notes.append(_base_note(state, place))

    theirs = list[TheirEdit]()
    tip = None if place.pull and place.pull.state == "merged" else place.tip
    if tip and has_strangers(state, place) and tip.tree != write_tree(repo, tree):

        @cache
        def draft_on(commit: str) -> Tree:
            drafted = Tree(repo, commit)
            rewrite(drafted, state.drafted, state.settings.protected)
            return drafted

        theirs = take_in(ledger, tip.id, publication.commit, draft_on)
        notes.append(
            f"The commits that were on {place.branch} are kept, and any checks ran with them."
        )

    return update | {
        "patch": ledger.tree.patch,
        "ledger": ledger.sites,
        "open_sites": open_sites(ledger.sites),
        "branch": place.branch if tip else state.branch,
        "base_branch": place.base_branch,
        "publication": publication.but(
            commit=tip.id if tip else None,
            their_edits=[*publication.their_edits, *theirs],
            rebases=publication.rebases + 1,
            moved=False,
        ),
        "notes": list(dict.fromkeys(notes)),
        "verified": False,
        "verification": "",
        "report": CheckReport(),
        "failed_trees": [],
        "repairs": 0,
    }


def _on_new_base(state: RunState, old: Tree, tree: Tree) -> tuple[Ledger, Update]:
    base, settings = tree.snapshot.commit, read_settings(tree)
    if doubts := [doubt for change in state.drafted for doubt in doubts_about(tree, change)]:
        raise Refusal(f"The change no longer fits the base, now {base[:7]}. {' '.join(doubts)}")
    sites = rewrite(tree, state.drafted, settings.protected)
    draft, ledger = tree.patch, Ledger(tree, sites)

    repo = tree.snapshot.repo
    # Verification generates these again, from the new base.
    old_draft, old_final = (
        Tree(repo, state.base, _without(patch, state.report.regenerated))
        for patch in (state.draft, old.patch)
    )
    lost = carry_work(old_draft, old_final, state.ledger, ledger)
    for miss in lost:
        if miss.path in state.publication.theirs:
            raise Refusal(
                f"Work on the branch does not fit the new base, at {miss}. "
                "Nothing was pushed: merge the base into the branch by hand."
            )
    unsettled = [s for s in state.ledger if s.kind == _LOST_WORK and s.fate == "open"]
    lost += [Lost(site.path, site.line, site.text) for site in unsettled]
    first_id = max((site.id for site in sites), default=0) + 1
    opened = [_open_site(tree, id, miss) for id, miss in enumerate(lost, first_id)]
    return Ledger(tree, [*ledger.sites, *opened]), {
        "base": base,
        "settings": settings,
        "draft": draft,
    }


def _without(patch: Patch, paths: list[str]) -> Patch:
    splices = {path: log for path, log in patch.splices.items() if path not in paths}
    return Patch(splices=splices, deleted=[path for path in patch.deleted if path not in paths])


def _open_site(tree: Tree, id: int, lost: Lost) -> Site:
    data = tree.read(lost.path) or b""
    start = sum(len(row) + 1 for row in data.split(b"\n")[: lost.line - 1])
    start = min(start, len(data))
    span = (start, start + len(data[start:].partition(b"\n")[0]))
    line = (tree.snapshot.utf8(lost.path) or b"").count(
        b"\n", 0, tree.base_offset(lost.path, start)
    )
    return Site(
        id=id,
        path=lost.path,
        line=line + 1,
        end_line=line + 1,
        kind=_LOST_WORK,
        text=lost.what,
        reason="this was done before the base moved, and no longer fits: redo it, or skip it",
        span=span,
    )


def _base_note(state: RunState, place: Destination) -> str:
    note = f"The change was redone on {place.base[:7]}, the head of {place.base_branch}"
    if place.hosting and not is_ancestor(Path(state.repo), state.base, place.base):
        return f"{note} on {place.hosting.remote.name}, which lacks {state.base[:7]}."
    return f"{note}."
