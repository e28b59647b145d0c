"""How things stand where a run publishes: its base branch, its branch and its pull request."""

import os
from dataclasses import dataclass
from pathlib import Path

from ...state import BadInput
from ...state.run import RunState
from ..services.forges import Hosting, PullRequest, hosting_of
from ..services.git import git, is_ancestor, merge_base, resolve
from .commits import Commit, commits_in
from .naming import branch_for


@dataclass(frozen=True)
class Destination:
    branch: str
    base_branch: str | None
    base: str
    """The commit that the change should be made on now."""
    local: str | None
    checked_out: bool
    tip: Commit | None
    """The branch's head: the remote's where it has the branch, or else a usable local one."""
    pushed: str | None = None
    hosting: Hosting | None = None
    pull: PullRequest | None = None
    advice: str = ""
    """What would have to be set up for a pull request."""


def survey(state: RunState) -> Destination:
    repo = Path(state.repo)
    branch = state.branch or branch_for(state.source, state.settings)
    if branch == state.base_branch:
        raise BadInput(
            f"{branch} is this ticket's own branch: switch to the one it should go into."
        )
    hosting = hosting_of(repo) if state.publish == "pull_request" else ""
    if isinstance(hosting, str):
        return _locally(state, branch, hosting)
    if hosted := _on_forge(state, branch, hosting):
        return hosted
    start = state.base_branch or f"a branch that holds {state.base[:7]}"
    return _locally(state, branch, f"push {start} to {hosting.remote.name}")


def has_strangers(state: RunState, place: Destination) -> bool:
    """Whether the branch holds work that the run's patch has not taken in."""
    tip, seen = place.tip, state.publication.commit
    if tip is None or tip.id == seen or (seen is None and tip.plain):
        return False
    return not is_ancestor(Path(state.repo), tip.id, state.base)


def local_branch(repo: Path, branch: str) -> tuple[str | None, bool]:
    """Its commit, and whether some work tree has it checked out."""
    ref = f"refs/heads/{branch}"
    listing = git(repo, "for-each-ref", "--format=%(refname) %(objectname) %(worktreepath)", ref)
    rows = (row.split(" ", 2) for row in os.fsdecode(listing).splitlines())
    return next(((row[1], bool(row[2])) for row in rows if row[0] == ref), (None, False))


def _locally(state: RunState, branch: str, advice: str) -> Destination:
    repo = Path(state.repo)
    local, checked_out = local_branch(repo, branch)
    latest = resolve(repo, f"refs/heads/{state.base_branch}") if state.base_branch else None
    base = latest if latest and not is_ancestor(repo, latest, state.base) else state.base
    tip = _commit(repo, local)
    return Destination(branch, state.base_branch, base, local, checked_out, tip, advice=advice)


def _on_forge(state: RunState, branch: str, hosting: Hosting) -> Destination | None:
    """None where the remote has no branch for the pull request to go into."""
    repo, (remote, forge), base_branch = Path(state.repo), hosting, state.base_branch
    heads, default = remote.heads(branch, *filter(None, [base_branch]))
    if base_branch is None or base_branch not in heads:
        if default is None or default not in heads:
            return None
        remote.fetch(heads[default])
        if not is_ancestor(repo, state.base, heads[default]):
            return None
        base_branch = default

    pull = forge.find(branch, base_branch)
    if pull and pull.state == "open" and pull.base not in ("", base_branch):
        # A reviewer has given the pull request another base.
        heads |= remote.heads(pull.base).commits
        base_branch = pull.base if pull.base in heads else base_branch

    base, pushed = heads[base_branch], heads.get(branch)
    remote.fetch(*filter(None, [base, pushed]))
    if pushed and not merge_base(repo, base, pushed):
        remote.fetch_history(base, pushed)
    local, checked_out = local_branch(repo, branch)
    tip = _commit(repo, pushed)
    # Building on a local branch publishes its history, so that must be ours alone.
    if local and not pushed and all(commit.ours for commit in commits_in(repo, local, f"^{base}")):
        tip = _commit(repo, local)
    return Destination(branch, base_branch, base, local, checked_out, tip, pushed, hosting, pull)


def _commit(repo: Path, id: str | None) -> Commit | None:
    return commits_in(repo, "--max-count=1", id)[0] if id else None
