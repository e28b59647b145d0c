"""Running git."""

import os
import subprocess
from collections.abc import Mapping
from pathlib import Path

from ...state import BadInput, ServiceError

TIMEOUT_SECONDS = 900

# A caller inside a git hook has these set, and they would point every command at its repository.
_REPOSITORY_VARIABLES = (
    "GIT_DIR",
    "GIT_COMMON_DIR",
    "GIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_OBJECT_DIRECTORY",
)
# Hooks would run outside the sandbox, on code that a model wrote, and could read the token.
_NO_HOOKS = ("-c", f"core.hooksPath={os.devnull}", "-c", "core.fsmonitor=false")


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
    try:
        done = subprocess.run(
            ["git", "-C", str(folder), *_NO_HOOKS, *arguments],
            input=stdin,
            capture_output=True,
            env={**inherited, "GIT_TERMINAL_PROMPT": "0", **(env or {})},
            timeout=TIMEOUT_SECONDS,
        )
    except FileNotFoundError:
        raise BadInput("git is not on the PATH: install it, then try again.") from None
    except subprocess.TimeoutExpired:
        raise GitError(f"git did not finish within {TIMEOUT_SECONDS} seconds.") from None
    if done.returncode not in accept:
        words = " ".join(done.stderr.decode(errors="replace").split())
        raise GitError(f"git failed: {words}")
    return done.stdout


def git_text(
    folder: Path,
    *arguments: str,
    stdin: bytes = b"",
    env: Mapping[str, str] | None = None,
    accept: tuple[int, ...] = (0,),
) -> str:
    return os.fsdecode(git(folder, *arguments, stdin=stdin, env=env, accept=accept)).strip()


def git_paths(folder: Path, *arguments: str, env: Mapping[str, str] | None = None) -> list[str]:
    """The paths that a command given `-z` printed."""
    return [path for path in os.fsdecode(git(folder, *arguments, env=env)).split("\0") if path]


def resolve(repo: Path, revision: str) -> str | None:
    """The object that a revision names, or None where the repository lacks it."""
    return git_text(repo, "rev-parse", "--quiet", "--verify", revision, accept=(0, 1)) or None


def has_commit(repo: Path, commit: str) -> bool:
    return resolve(repo, f"{commit}^{{commit}}") is not None


def merge_base(repo: Path, one: str, other: str) -> str | None:
    return git_text(repo, "merge-base", one, other, accept=(0, 1)) or None


def is_ancestor(repo: Path, older: str, newer: str) -> bool:
    return older == newer or merge_base(repo, older, newer) == older


def differing_paths(repo: Path, one: str, other: str) -> list[str]:
    return git_paths(repo, "diff-tree", "-r", "-z", "--name-only", one, other)
