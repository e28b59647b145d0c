"""Checking that what is published is what was verified, and saying what comes next."""

from pathlib import Path

from ...state.run import RunState
from ..code.tree import Tree
from ..services.forges import remote_of
from ..services.git import differing_paths, is_ancestor, resolve
from ..services.workspace import write_tree
from .errors import Refusal


def later_commits(state: RunState, tree: Tree) -> str | None:
    """Refuses unless the branch holds our commit. Says so if someone has built on it already."""
    repo, commit = Path(state.repo), state.publication.commit
    if (
        commit is None
        or resolve(repo, f"{commit}^{{tree}}") != write_tree(repo, tree)
        or sorted(differing_paths(repo, state.base, commit)) != tree.changed()
        or not is_ancestor(repo, state.base, commit)
    ):
        raise Refusal(f"The commit on {state.branch} is not the change that was checked.")
    head = _head(state, repo)
    if head is None or not is_ancestor(repo, commit, head):
        raise Refusal(f"{state.branch} no longer holds {commit[:7]}: revise the run to go on.")
    if head == commit:
        return None
    return f"the checks saw {commit[:7]}, and {state.branch} has gained commits since"


def closing_message(state: RunState) -> str:
    publication = state.publication
    if publication.merged:
        return f"{state.pull_request_url} is merged already, so nothing was added."
    if state.pull_request_url:
        return f"The change is ready for review at {state.pull_request_url}"
    where = f"The change is on the branch {state.branch}."
    if publication.advice:
        return f"{where} For a pull request, {publication.advice}, then revise the run."
    return f"{where} Merge it, or push it and open a pull request."


def _head(state: RunState, repo: Path) -> str | None:
    branch = state.branch or ""
    remote = remote_of(repo) if state.pull_request_url else None
    if remote is None:
        return resolve(repo, f"refs/heads/{branch}")
    head = remote.heads(branch).commits.get(branch)
    if head and head != state.publication.commit:
        remote.fetch(head)
    return head
