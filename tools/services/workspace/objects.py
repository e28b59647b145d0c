"""Turning a tree of edits into git's objects, with no work tree and no shared index."""

import os
import tempfile
from pathlib import Path

from ...code.tree import Tree
from ..git import git, git_text

# The repository's own index settings would drop entries, or write beside the user's index.
_PLAIN_INDEX = ("-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false")


def write_tree(repo: Path, tree: Tree) -> str:
    """Store the base commit's tree with only our files replaced, and return its id."""
    changed, base = tree.changed(), tree.snapshot
    kept = [path for path in changed if tree.exists(path)]
    with tempfile.TemporaryDirectory(prefix="paramwright-") as scratch:
        copies = [Path(scratch, str(number)) for number in range(len(kept))]
        for copy, path in zip(copies, kept, strict=True):
            copy.write_bytes(tree.saved_bytes(path))
        listing = b"".join(os.fsencode(copy) + b"\n" for copy in copies)
        stored = git_text(repo, "hash-object", "-w", "--no-filters", "--stdin-paths", stdin=listing)
        blobs = dict(zip(kept, stored.split(), strict=True))

        def row(path: str) -> str:
            if path not in blobs:
                return f"0 {'0' * len(base.commit)}\t{path}\0"
            mode = base.entries[path].mode if base.is_file(path) else "100644"
            return f"{mode} {blobs[path]}\t{path}\0"

        index = {"GIT_INDEX_FILE": str(Path(scratch, "index"))}
        rows = os.fsencode("".join(map(row, changed)))
        git(repo, *_PLAIN_INDEX, "read-tree", base.commit, env=index)
        git(repo, *_PLAIN_INDEX, "update-index", "-z", "--index-info", stdin=rows, env=index)
        return git_text(repo, *_PLAIN_INDEX, "write-tree", "--missing-ok", env=index)
