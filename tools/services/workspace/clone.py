"""A run's private clone. It borrows the user's objects, and exists only once checks need it."""

import hashlib
import os
import re
import shutil
from pathlib import Path

from ....state import Patch, ServiceError
from ...code.tree import Tree
from ..git import GitError, git, git_paths, git_text, has_commit
from .objects import write_tree

_commits_seen: set[tuple[Path, str]] = set()


class Workspace:
    """Checks may write anywhere in the clone, so nothing is committed or pushed from it."""

    def __init__(self, run_id: str, repo: Path, base: str) -> None:
        from ....state.environment import data_folder  # A tenth of the time of `impact`.

        self.repo, self.base = repo, base
        # A thread id is any text that a caller chose.
        is_plain = re.fullmatch(r"[\w-]{1,64}", run_id, re.ASCII)
        name = run_id if is_plain else hashlib.sha256(run_id.encode()).hexdigest()[:16]
        self.folder = data_folder() / "workspaces" / name
        self._work = self.folder / "work"
        self._index = self.folder / "index"

    def tree(self, patch: Patch | None = None) -> Tree:
        if (self.repo, self.base) not in _commits_seen:
            self._obtain_base()
            _commits_seen.add((self.repo, self.base))
        return Tree(self.repo, self.base, patch)

    def checkout(self, tree: Tree) -> Path:
        """A work tree that holds exactly `tree`: the base is its HEAD and our edits are staged."""
        self._renew_git_folder(tree.snapshot.commit)
        env = self._git_environment()
        git(self._work, "read-tree", "--reset", "-u", write_tree(self._work, tree), env=env)
        git(self._work, "clean", "-ffdxq", env=env)
        shutil.copy2(self._index, self._work / ".git" / "index")
        return self._work

    def altered(self) -> list[str]:
        """Paths written or deleted since the last checkout, less those that git ignores."""
        self._renew_git_folder(self.base)
        listing = ("ls-files", "-z", "--modified", "--others", "--exclude-standard")
        return sorted(set(git_paths(self._work, *listing, env=self._git_environment())))

    def remove(self) -> None:
        _delete(self.folder)

    def _obtain_base(self) -> None:
        if not self.repo.is_dir():
            raise ServiceError(f"The run's repository is not at {self.repo}: clone it there.")
        if has_commit(self.repo, self.base):
            return
        from ..forges import remote_of

        try:
            if remote := remote_of(self.repo):
                remote.fetch(self.base)
                return
        except GitError:
            pass
        raise ServiceError(
            f"{self.repo} lacks the run's base commit {self.base}, and it could not be fetched: "
            "push it from where the run began."
        )

    def _git_environment(self) -> dict[str, str]:
        # Our copy of the index is beyond the checks' reach, so it tells truly what they changed.
        return {"GIT_INDEX_FILE": str(self._index), "GIT_LFS_SKIP_SMUDGE": "1"}

    def _renew_git_folder(self, head: str) -> None:
        """Start `.git` afresh: a check could have left a command in its configuration."""
        folder = self._work / ".git"
        _delete(folder)
        self._work.mkdir(parents=True, exist_ok=True)
        self._index.with_suffix(".lock").unlink(missing_ok=True)
        facts = git_text(self.repo, "rev-parse", "--show-object-format", "--git-common-dir")
        object_format, common = facts.split("\n", 1)
        source = (self.repo / common).resolve()
        options = ("--quiet", "--template=", f"--object-format={object_format}")
        git(self._work, "init", *options, env={"GIT_DEFAULT_REF_FORMAT": "files"})
        if any(source.glob("objects/pack/*.promisor")):
            self._fill_partial_clone(head)
        (folder / "objects/info/alternates").write_bytes(os.fsencode(source / "objects") + b"\n")
        (folder / "HEAD").write_text(f"{head}\n")
        if (source / "shallow").exists():
            shutil.copy(source / "shallow", folder)
        # Builds take their version from `git describe`.
        tags = git(self.repo, "for-each-ref", "--format=%(objectname) %(refname)", "refs/tags")
        (folder / "packed-refs").write_bytes(tags)

    def _fill_partial_clone(self, commit: str) -> None:
        """Only the user's repository can fetch the files that it lacks. A diff asks for all."""
        nothing = git_text(self.repo, "hash-object", "-t", "tree", "--stdin")
        git(self.repo, "diff-tree", "-r", "--shortstat", nothing, commit)


def _delete(path: Path) -> None:
    if path.is_symlink() or not path.is_dir():
        path.unlink(missing_ok=True)
        return
    try:
        shutil.rmtree(path)
    except PermissionError:
        # Some build tools leave read-only folders.
        path.chmod(0o700)
        for child in path.iterdir():
            _delete(child)
        path.rmdir()
