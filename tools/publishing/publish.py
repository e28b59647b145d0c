"""Commit, branch, push and pull request. Each step first looks whether it was already taken."""

from contextlib import suppress
from pathlib import Path

from ...state import ServiceError
from ...state.run import RunState, Update
from ..code.tree import Tree
from ..services.forges import Forge, ForgeError, PullRequest
from ..services.git import GitError, git, is_ancestor
from ..services.workspace import write_tree
from .body import new_body, updated_body
from .commits import commits_in, make_commit
from .destination import Destination, has_strangers, survey
from .errors import Refusal
from .naming import title_for

MOST_REBASES = 3
"""A busy base can move during every verification, and a run has to end."""

_RACES = 2
_OUTAGES = (None, 429, 500, 502, 503, 504)


def publish(state: RunState, tree: Tree) -> Update:
    """Publish the tree, or report that the change has to be redone first."""
    tree_id, place = write_tree(Path(state.repo), tree), survey(state)
    for _ in range(_RACES):
        try:
            return _publish_at(state, tree, tree_id, place)
        except GitError:
            # Git refuses to move a branch that someone else has just moved: look again.
            before, place = place, survey(state)
            if (place.pushed, place.local) == (before.pushed, before.local):
                raise
    return _publish_at(state, tree, tree_id, place)


def refuse_if_closed(pull: PullRequest | None) -> None:
    if pull and pull.state == "closed":
        raise Refusal(
            f"{pull.url} was closed without merging: reopen it to go on with this ticket."
        )


def _publish_at(state: RunState, tree: Tree, tree_id: str, place: Destination) -> Update:
    repo, tip, pull = Path(state.repo), place.tip, place.pull
    refuse_if_closed(pull)
    current = tip if tip and tip.tree == tree_id else None
    moved = place.base != state.base and state.publication.rebases < MOST_REBASES
    redo = {"publication": state.publication.but(moved=True)}
    if pull and pull.state == "merged":
        if current:
            return _published(state, place, current.id, pull, [])
        if moved:
            return redo
        raise Refusal(f"{pull.url} is merged already: file a new ticket for a further change.")
    strangers = not current and has_strangers(state, place)
    if strangers and state.publication.rebases >= MOST_REBASES:
        raise Refusal(f"{place.branch} keeps gaining commits: revise the run once it is quiet.")
    if moved or strangers:
        return redo

    if current and is_ancestor(repo, state.base, current.id):
        commit = current.id
    else:
        commit = make_commit(state, tree_id, tip.id if tip else None)
    notes = _move_local_branch(repo, place, commit)
    if tip and tip.plain and not current and state.publication.commit is None:
        notes.append(f"This result replaces that of an earlier run, which is commit {tip.id[:7]}.")
    if place.base != state.base:
        notes.append(f"{place.base_branch} has moved on again since the change was verified.")
    if place.hosting:
        if place.pushed != commit:
            place.hosting.remote.push(commit, place.branch)
        pull = _one_pull_request(state, tree, place, place.hosting.forge, notes)
    return _published(state, place, commit, pull, notes)


def _move_local_branch(repo: Path, place: Destination, commit: str) -> list[str]:
    if place.local == commit:
        return []
    left_behind = commits_in(repo, place.local, f"^{commit}") if place.local else []
    if place.checked_out and not place.hosting:
        raise ServiceError(f"{place.branch} is checked out: switch to another branch first.")
    if place.checked_out or not all(lost.ours for lost in left_behind):
        why = "is checked out" if place.checked_out else "has commits that were not pushed"
        return [f"The local {place.branch} {why}, so it was not moved: pull to update it."]
    # Naming the old value makes git refuse if the branch has moved since we looked.
    ref = f"refs/heads/{place.branch}"
    git(repo, "update-ref", "-m", "paramwright", ref, commit, place.local or "")
    return []


def _one_pull_request(
    state: RunState, tree: Tree, place: Destination, forge: Forge, notes: list[str]
) -> PullRequest:
    pull = place.pull
    if pull is None:
        title = title_for(state.source, state.settings)
        pull = _create(forge, place, title, new_body(state, tree))
    elif (body := updated_body(state, pull.body)) != pull.body:
        try:
            forge.describe(pull.number, body)
        except ForgeError as error:
            if error.status in _OUTAGES:
                raise
            notes.append(f"The pull request's description was not updated: {error}")
    if state.publication.number is None:
        extras = {
            "labels": (forge.label, state.settings.labels),
            "reviewers": (forge.request_review, state.settings.reviewers),
        }
        for what, (assign, names) in extras.items():
            try:
                if names:
                    assign(pull.number, names)
            except ServiceError as error:
                notes.append(f"Not all {what} could be set: {error}")
    return pull


def _create(forge: Forge, place: Destination, title: str, body: str) -> PullRequest:
    base = place.base_branch or ""
    try:
        return forge.create(place.branch, base, title, body)
    except ForgeError:
        # The forge may have stored it before failing, or another run may have opened it.
        with suppress(ForgeError):
            if pull := forge.find(place.branch, base):
                return pull
        raise


def _published(
    state: RunState, place: Destination, commit: str, pull: PullRequest | None, notes: list[str]
) -> Update:
    publication = state.publication.but(
        commit=commit,
        number=pull.number if pull else None,
        merged=pull is not None and pull.state == "merged",
        advice=place.advice,
        moved=False,
    )
    return {
        "branch": place.branch,
        "base_branch": place.base_branch,
        "pull_request_url": pull.url if pull else None,
        "publication": publication,
        "notes": list(dict.fromkeys([*state.notes, *notes])),
    }
