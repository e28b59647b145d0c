"""Running git."""

import os
import subprocess
from collections.abc import Mapping
from pathlib import Path

from ...state import ServiceError

# A caller inside a git hook has these set, and they would point every command at its repository.
_REPOSITORY_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY")


class GitError(ServiceError):
    """A git command failed."""


def git(
    folder: Path,
    *arguments: str,
    stdin: bytes = b"",
    env: Mapping[str, str] | None = None,
    accept: tuple[int, ...] = (0,),
) -> bytes:
    """What the command printed. An exit status outside `accept` raises with git's own words."""
    inherited = {k: v for k, v in os.environ.items() if k not in _REPOSITORY_VARIABLES}
    done = subprocess.run(
        ["git", "-C", str(folder), *arguments],
        input=stdin,
        capture_output=True,
        env={**inherited, "GIT_TERMINAL_PROMPT": "0", **(env or {})},
    )
    if done.returncode not in accept:
        words = " ".join(done.stderr.decode(errors="replace").split())
        raise GitError(f"git failed: {words}")
    return done.stdout


def git_text(folder: Path, *arguments: str, accept: tuple[int, ...] = (0,)) -> str:
    return os.fsdecode(git(folder, *arguments, accept=accept)).strip()
