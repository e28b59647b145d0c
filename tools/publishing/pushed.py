"""Taking what other people committed to our branch into the run's patch."""

from collections.abc import Callable
from pathlib import Path

from ...state.publication import TheirEdit
from ...state.run import RunState
from ..code.ledger import Ledger
from ..code.tree import Tree
from ..services.git import differing_paths, has_commit, merge_base
from .carry import carry_text
from .commits import commits_in
from .errors import Refusal
from .merge import merge

Drafter = Callable[[str], Tree]
"""Gives the draft of the run's changes on a commit."""


def take_in(onto: Ledger, tip: str, seen: str | None, draft_on: Drafter) -> list[TheirEdit]:
    """Repeat in `onto` what people did between our commit and `tip`."""
    repo, base = onto.tree.snapshot.repo, onto.tree.snapshot.commit
    fork = merge_base(repo, tip, base)
    if fork is None:
        raise Refusal("The ticket's branch shares no history with its base: delete or rename it.")
    ours = seen if seen and has_commit(repo, seen) else _last_plain(repo, tip, base)
    expected = _our_files(repo, ours, base, fork, draft_on) if ours else {}
    start, theirs = Tree(repo, fork), Tree(repo, tip)
    reference = Tree(repo, ours) if ours else start
    paths = sorted({*differing_paths(repo, fork, tip), *expected})
    for tree in (start, theirs, onto.tree):
        tree.snapshot.load(paths)

    edits = list[TheirEdit]()
    for path in paths:
        before = expected[path] if path in expected else start.text(path)
        after = theirs.text(path)
        if not _is_a_text_edit(path, reference if path in expected else start, theirs):
            raise _stop(f"{path} (not a plain edit of text)")
        if after == before:
            continue
        own = onto.tree.text(path)
        if lost := carry_text(path, before, after, onto, "person"):
            raise _stop(str(lost[0]))
        same_text = after is not None and onto.tree.text(path) == after
        if same_text and onto.tree.saved_bytes(path) != theirs.snapshot.raw(path):
            raise _stop(f"{path} (saved in another encoding)")
        if onto.tree.text(path) != own:
            edits.append(TheirEdit(path=path, before=own, after=onto.tree.text(path)))
    return edits


def own_work(state: RunState, tree: Tree) -> tuple[RunState, Tree]:
    """The run less what people did on its branch, which is not the plan's to judge."""
    ledger = Ledger(tree.copy(), state.ledger)
    for edit in reversed(state.publication.their_edits):
        carry_text(edit.path, edit.after, edit.before, ledger, "person")
    return state.model_copy(update={"ledger": ledger.sites}), ledger.tree


def _last_plain(repo: Path, tip: str, base: str) -> str | None:
    commits = commits_in(repo, "--first-parent", tip, f"^{base}")
    return next((commit.id for commit in commits if commit.plain), None)


def _our_files(
    repo: Path, ours: str, base: str, fork: str, draft_on: Drafter
) -> dict[str, str | None]:
    """Our commit's files, as they would be had people merged the base and done nothing else."""
    made_on = merge_base(repo, ours, base) or fork
    published = Tree(repo, ours)
    files = {path: published.text(path) for path in differing_paths(repo, made_on, ours)}
    if made_on == fork:
        return files
    old, new = draft_on(made_on), draft_on(fork)
    return {
        path: text and merge(old.text(path) or "", text, new.text(path) or "").text
        for path, text in files.items()
    }


def _is_a_text_edit(path: str, before: Tree, after: Tree) -> bool:
    """A patch holds only text: no binary file, link, submodule or change of mode."""
    old, new = (tree.snapshot.entries.get(path) for tree in (before, after))
    if old == new:
        return True
    if old and before.read(path) is None:
        return False
    return new is None or (
        new.mode == (old.mode if old else "100644") and after.read(path) is not None
    )


def _stop(what: str) -> Refusal:
    return Refusal(
        f"A commit by someone else on the branch cannot be carried over, at {what}. "
        "Nothing was pushed: finish the branch by hand."
    )
