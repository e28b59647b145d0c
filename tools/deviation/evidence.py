"""What the rules judge by: the tree, the ticket, and a fresh draft to compare with."""

from functools import cached_property

from ...state import Change, Site
from ...state.run import RunState
from ..code import names
from ..code.paths import area_of
from ..code.rewriter import rewrite
from ..code.tree import Tree
from ..planning import mechanical
from .difference import Difference
from .source import Source


class Evidence:
    def __init__(self, state: RunState, tree: Tree) -> None:
        self.state, self.tree, self.base = state, tree, tree.base()
        self.changes = state.plan.changes
        self._mechanical = mechanical(state.plan)
        """The changes that sites count in."""
        described = (change.description or "" for change in state.source.changes)
        self.asked = "\n".join([state.source.text, *described, *state.answers])
        """Everything that people wrote."""
        self.exempt = set(state.report.regenerated)
        """Files that the repository's own command wrote."""
        self.changed = [path for path in tree.changed() if path not in self.exempt]
        self._differences: dict[str, Difference] = {}
        self._drafted: dict[str, Difference] = {}

    @cached_property
    def _fresh(self) -> tuple[Tree, list[Site]]:
        """What code alone makes of the changes. The run's ledger has been in a model's hands."""
        if self.state.ledger and not self.state.steps and self.tree.patch == self.state.draft:
            return self.tree, self.state.ledger
        draft = self.tree.base()
        return draft, rewrite(draft, self._mechanical, self.state.settings.protected)

    @property
    def way_out(self) -> str:
        """How to say that a site needs no edit. A narrower scope is put to a person."""
        return "or skip the site with a reason" if self.state.ledger else "or narrow the scope"

    def sites(self, change: Change) -> list[Site]:
        return [site for site in self._fresh[1] if self._mechanical[site.change] == change]

    def due(self, change: Change) -> list[Site]:
        """The sites that call for an edit, less those that someone chose to skip."""
        excused = {(site.path, site.line) for site in self.skipped(change)}
        return [
            site
            for site in self.sites(change)
            if site.fate != "skipped"
            and (site.path, site.line) not in excused
            and site.path not in self.exempt
        ]

    def skipped(self, change: Change) -> list[Site]:
        """The sites that a person skipped, or that the model skipped with a reason."""
        return [
            site
            for site in self.state.ledger
            if site.fate == "skipped"
            and self._mechanical[site.change : site.change + 1] == [change]
            and (
                site.decided_by == "person" or (site.decided_by == "model" and site.reason.strip())
            )
        ]

    def difference(self, path: str) -> Difference:
        if path not in self._differences:
            old, new = (Source(path, tree.read(path)) for tree in (self.base, self.tree))
            self._differences[path] = Difference(old, new)
        return self._differences[path]

    def drafted(self, path: str) -> Difference:
        """The difference that the fresh draft makes."""
        if path not in self._drafted:
            final, data = self.difference(path), self._fresh[0].read(path)
            same = data == final.new.data
            self._drafted[path] = final if same else Difference(final.old, Source(path, data))
        return self._drafted[path]

    def is_as_drafted(self, path: str) -> bool:
        return self.drafted(path) is self.difference(path)

    def differences(self, *areas: str) -> list[Difference]:
        return [self.difference(path) for path in self.changed if area_of(path) in areas]

    def has(self, *actions: str) -> bool:
        return any(change.action in actions for change in self.changes)

    def names_a_change(self, text: str, *actions: str) -> bool:
        """Whether the text spells a parameter, by its old or new name, of one of these actions."""
        changes = (change for change in self.changes if not actions or change.action in actions)
        spelt = (name for c in changes for name in (c.parameter, c.new_name) if name)
        return any(names.spelt_in(text, name) for name in spelt)


def rows_of(site: Site) -> range:
    return range(site.line - 1, max(site.line, site.end_line))


def quoted(line: str) -> str:
    text = " ".join(line.split())
    return f"`{text[:100]}…`" if len(text) > 100 else f"`{text}`"
