"""Making our commits, and telling them from other people's."""

import re
from pathlib import Path
from typing import NamedTuple

from ...state import ServiceError
from ...state.run import RunState
from ..services.git import GitError, git_text, is_ancestor
from .inert import line
from .naming import title_for

# Naming the tree lets us notice a commit that someone has amended.
_TREE_TRAILER = "Paramwright-Tree"
_REVISED_TRAILER = "Paramwright-Revised"
_FALLBACK_IDENTITY = ("-c", "user.name=Paramwright", "-c", "user.email=paramwright@localhost")


class Commit(NamedTuple):
    id: str
    tree: str
    ours: bool
    plain: bool
    """Ours, and made from the ticket alone, so a new run of the ticket may supersede it."""


def commits_in(repo: Path, *revisions: str) -> list[Commit]:
    """What `git rev-list` selects, newest first."""
    listing = git_text(repo, "rev-list", "--format=%T%n%B%x00", *revisions, "--")
    commits = list[Commit]()
    for id, tree, message in re.findall(r"commit (\w+)\n(\w+)\n([^\0]*)\0", listing):
        ours = f"\n{_TREE_TRAILER}: {tree}" in message
        commits.append(Commit(id, tree, ours, ours and f"\n{_REVISED_TRAILER}:" not in message))
    return commits


def make_commit(state: RunState, tree: str, tip: str | None) -> str:
    """A commit on top of the branch. A base that is new to the branch is its second parent."""
    repo, base = Path(state.repo), state.base
    if tip is None or is_ancestor(repo, tip, base):
        parents = [base]
    else:
        parents = [tip] if is_ancestor(repo, base, tip) else [tip, base]
    known = ("-c", "user.useConfigOnly=true", "var", "GIT_COMMITTER_IDENT")
    identity = () if git_text(repo, *known, accept=(0, 128)) else _FALLBACK_IDENTITY
    signed = git_text(repo, "config", "--type=bool", "commit.gpgSign", accept=(0, 1)) == "true"
    options = [*(word for parent in parents for word in ("-p", parent)), *(["-S"] * signed)]
    message = _message(state, tree, parents).encode()
    command = (*identity, "-c", "i18n.commitEncoding=UTF-8", "commit-tree", *options, tree)
    try:
        return git_text(repo, *command, stdin=message)
    except GitError as error:
        if not signed:
            raise
        raise ServiceError(
            f"commit.gpgSign is set and the commit could not be signed: repair signing ({error})."
        ) from None


def _message(state: RunState, tree: str, parents: list[str]) -> str:
    publication, subject = state.publication, title_for(state.source, state.settings)
    if parents != [state.base]:
        subject = f"{'Redo on the new base' if len(parents) > 1 else 'Revise'}: {subject}"
    changes = "\n".join(f"- {line(str(change), 200)}" for change in state.plan.changes)
    trailers = [f"Ticket: {line(state.source.url, 300)}"] if state.source.url else []
    trailers.append(f"{_TREE_TRAILER}: {tree}")
    if publication.revised or publication.theirs:
        trailers.append(f"{_REVISED_TRAILER}: yes")
    return "\n\n".join(filter(None, [subject, changes, "\n".join(trailers)])) + "\n"
