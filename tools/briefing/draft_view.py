"""The draft and the sites that need a decision, each with its context and nothing more."""

from collections import defaultdict
from collections.abc import Callable

from ...state import Plan, Settings, Site
from ..code.ledger import Ledger
from ..code.paths import area_of
from ..guard import refusal
from ..planning import mechanical
from .companions import Companions, unreleased_section
from .file_view import FileView
from .mentions import definitions_in, names_in

ALLOWANCE = 16_000
"""Characters. Past it, files with nothing to decide are only named; open sites always show."""
MOST_UNSHOWN = 40
LINES_OF_A_DEFINITION = 25
OPENING_LINES = 40


def draft_view(ledger: Ledger, plan: Plan, settings: Settings, ticket: str) -> str:
    tree, changes = ledger.tree, mechanical(plan)
    names = [name for c in changes for name in (c.parameter, c.like, c.new_name) if name]
    sites = defaultdict[str, list[Site]](list)
    for site in ledger.sites:
        sites[site.path].append(site)
    views = dict[str, FileView]()

    def view(path: str) -> FileView:
        return views.get(path) or views.setdefault(path, FileView(tree, path, sites[path], names))

    for site in ledger.sites:
        if site.fate == "open":
            view(site.path).show_site(site)
    named = [path for path in plan.files if tree.read(path) is not None]
    definitions = [d for d in definitions_in(tree, ticket) if d.path in named] if named else []
    for definition in definitions:
        view(definition.path).show(definition.line, definition.line + LINES_OF_A_DEFINITION)
    for path in named:
        if not (view(path).show_mentions(names_in(ticket)) or view(path).shown or sites[path]):
            view(path).show(1, OPENING_LINES)
    needed = set(views)
    _show_companions(ledger, Companions(ledger, changes, definitions), view)

    parts, unshown, size = list[str](), list[str](), 0
    paths = [path for path in {*views, *tree.changed()} if not refusal(tree, path, settings, False)]
    for path in sorted(paths, key=lambda p: (area_of(p) != "code", p not in needed, p)):
        if size > ALLOWANCE and path not in needed:
            unshown.append(path)
            continue
        view(path).show_edits()
        parts.append(view(path).render())
        size += len(parts[-1])
    if unshown:
        parts.append(f"{len(unshown)} more files: {', '.join(unshown[:MOST_UNSHOWN])}")
    return "\n".join(parts) or "Nothing is drafted."


def _show_companions(
    ledger: Ledger, companions: Companions, view: Callable[[str], FileView]
) -> None:
    left = list(companions.sites_left())
    for site in left:
        view(site.path).show_site(site)
    touched = [*left, *(site for site in ledger.sites if site.fate != "skipped")]
    for path in companions.recordings(touched):
        view(path).show_data()
    places = [
        companions.test_to_follow(touched),
        unreleased_section(ledger.tree),
        *companions.calls_in_tests(),
    ]
    for path, first, last in filter(None, places):
        view(path).show(first, last)
