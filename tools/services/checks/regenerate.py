"""Running the repository's `regenerate` command, and taking what it wrote into the tree."""

from pathlib import Path

from ....state import SETTINGS_FILE, CheckReport, Settings
from ...code.ledger import Ledger
from ...code.paths import matches
from ...code.tree import Tree
from ...guard import is_workflow
from ...splicing import replacement
from ...text import decode
from ..workspace import Workspace
from .borrowed import is_built
from .runner import Runner
from .verdict import excerpt


def regenerate(workspace: Workspace, ledger: Ledger, settings: Settings) -> CheckReport:
    """Edits the ledger's tree. The report lists the changed files, or says that it failed."""
    tree = ledger.tree
    if not settings.regenerate or not tree.changed():
        return CheckReport()
    runner = Runner(workspace, settings)
    work = runner.lay_out(tree)
    result = runner.run(work, settings.regenerate)
    if not result.passed:
        reason = f"the regenerate command `{settings.regenerate}` failed"
        return CheckReport(outcome="failed", reason=reason, output=excerpt(result))
    written = list[str]()
    for path in workspace.altered():
        file = work / path
        # A link could lead to a file that the sandbox hid.
        if file.resolve() != file or not _may_take(tree, path, settings):
            continue
        if not file.is_file():
            tree.delete(path)
            written.append(path)
        elif (new := decode(file.read_bytes())) and new.text != tree.text(path):
            old = tree.text(path) or ""
            ledger.edit(path, replacement(old, 0, len(old), new.text), "code", settles=())
            written.append(path)
    return CheckReport(regenerated=written)


def _may_take(tree: Tree, path: str, settings: Settings) -> bool:
    """A tracked file, or a new one beside tracked files of its kind. A log is neither."""
    if path == SETTINGS_FILE or is_workflow(path):
        return False
    if tree.exists(path):
        return tree.read(path) is not None
    if is_built(path) or any(matches(path, glob) for glob in settings.protected):
        return False
    kinds = {(old.parent, old.suffix) for old in map(Path, tree.snapshot.entries)}
    return (Path(path).parent, Path(path).suffix) in kinds
