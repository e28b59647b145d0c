"""Running the checks on an edited tree, without the graph."""

from paramwright.state import Settings, Splice
from paramwright.tools.services.checks import choose_checks, run_checks, verify_tree
from paramwright.tools.services.workspace import Workspace
from support.repos import git


def edited(repo, files):
    """The repository's workspace, and its tree with these texts. None deletes a file."""
    workspace = Workspace("run", repo, git(repo, "rev-parse", "HEAD"))
    tree = workspace.tree()
    for path, text in files.items():
        if text is None:
            tree.delete(path)
        else:
            tree.splice(path, [Splice(0, len(tree.read(path) or b""), text)])
    return workspace, tree


def verify(repo, files, *commands, changes=(), **settings):
    workspace, tree = edited(repo, files)
    rules = Settings(**settings)
    chosen = choose_checks(tree, rules, list(commands) or None)
    return verify_tree(workspace, tree, chosen, rules, list(changes))


def run(repo, command, **settings):
    return run_checks(*edited(repo, {}), [command], Settings(**settings))
