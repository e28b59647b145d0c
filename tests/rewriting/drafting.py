"""The rewriter as its callers see it."""

from paramwright.state import Change
from paramwright.tools.code.ledger import Ledger
from paramwright.tools.code.requirements import doubts_about
from paramwright.tools.code.rewriter import rewrite
from paramwright.tools.code.syntax import syntax_faults
from paramwright.tools.code.tree import Tree
from support.repos import git


def add(parameter, like, **fields):
    return Change(action="add", parameter=parameter, like=like, **fields)


def rename(parameter, new_name, **fields):
    return Change(action="rename", parameter=parameter, new_name=new_name, **fields)


def remove(parameter, **fields):
    return Change(action="remove", parameter=parameter, **fields)


def set_value(parameter, value, **fields):
    return Change(action="set_value", parameter=parameter, value=value, **fields)


def change_type(parameter, type, **fields):
    return Change(action="change_type", parameter=parameter, type=type, **fields)


class Draft:
    """Every draft must parse, so each test checks that too."""

    def __init__(self, repo, changes):
        self.repo = repo
        self.tree = Tree(repo, git(repo, "rev-parse", "HEAD"))
        self.doubts = [doubt for change in changes for doubt in doubts_about(self.tree, change)]
        self.sites = rewrite(self.tree, list(changes))
        assert syntax_faults(self.tree) == [], self.tree.diff()

    @property
    def open(self):
        return [(s.path, s.line, s.reason) for s in self.sites if s.fate == "open"]

    def take_proposals(self):
        ledger = Ledger(self.tree, self.sites)
        ledger.take([site.id for site in self.sites if site.fate == "open"], "person")
        self.sites = ledger.sites

    def texts(self):
        return {path: self.tree.text(path) for path in self.tree.paths()}

    def files(self):
        return {path: self.tree.saved_bytes(path) for path in self.tree.paths()}

    def save(self):
        """Write the draft over the repository's work tree, which is returned."""
        for path in self.tree.changed():
            (self.repo / path).write_bytes(self.tree.saved_bytes(path))
        return self.repo
