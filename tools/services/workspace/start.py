"""The commit that a run starts from."""

from pathlib import Path
from typing import NamedTuple

from ....state import BadInput
from ..git import GitError, git, git_text


class Start(NamedTuple):
    repo: Path
    """The top of the user's checkout."""
    base: str
    base_branch: str | None
    """None for a detached HEAD."""
    notes: list[str]


def find_start(repo: str) -> Start:
    folder = Path(repo).expanduser()
    if not folder.is_dir():
        raise BadInput(f"There is no folder {repo}: name the repository with --repo.")
    try:
        top = Path(git_text(folder, "rev-parse", "--show-toplevel"))
    except GitError as error:
        why = "" if "not a git repository" in str(error) else f" ({error})"
        raise BadInput(
            f"{folder.resolve()} is not a git checkout: name one with --repo{why}."
        ) from None

    # Without optional locks, `status` leaves the user's index as it is.
    status = git(top, "--no-optional-locks", "status", "--porcelain=v2", "--branch")
    rows = status.decode(errors="replace").split("\n")[:-1]
    facts = dict(row[2:].split(" ", 1) for row in rows if row.startswith("# "))
    base, branch = facts["branch.oid"], facts["branch.head"]
    if base == "(initial)":
        raise BadInput(f"{top} has no commits: commit its files first.")
    notes = []
    if len(rows) > len(facts):
        notes.append(
            f"The run starts from the last commit, {base[:7]}: "
            "uncommitted changes are left alone and are no part of it."
        )
    return Start(top, base, None if branch == "(detached)" else branch, notes)
