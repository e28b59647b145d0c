"""The draft and the sites that need a decision, each with its context and nothing more."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence

from ...state import Change, Plan, Settings, Site, Step
from ..code.ledger import Ledger
from ..code.paths import area_of, untouchable
from ..guard import refusal
from ..planning import mechanical, without_sibling
from .companions import Companions
from .file_view import FileView
from .lookups import some
from .mentions import definitions_in, names_in
from .pages import entry_to_follow, unreleased_section
from .seen import seen_in

ALLOWANCE = 16_000
"""Characters. Past it, files with nothing to decide are only named; open sites always show."""
MOST_UNSHOWN = 40
MOST_DEPENDANTS = 6
MOST_LEFT = 3
MOST_REASONS = 5
LINES_OF_A_DEFINITION = 25
OPENING_LINES = 40


def draft_view(
    ledger: Ledger, plan: Plan, settings: Settings, ticket: str, looked: Sequence[Step] = ()
) -> str:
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
    for name, path, line in definitions:
        # Where the change is in a class's method, the top of the class says nothing.
        if not any(s.owner.startswith(f"{name}.") and not s.unrelated for s in sites[path]):
            view(path).show(line, line + LINES_OF_A_DEFINITION)
    for path, first, last in seen_in(looked, named):
        view(path).show(first, last)
    mentioned = names_in("\n".join([ticket, *plan.steps]))
    mentioned = [name for name in mentioned if name not in {d.name for d in definitions}]
    for path in named:
        if not (view(path).show_mentions(mentioned) or view(path).shown or sites[path]):
            view(path).show(1, OPENING_LINES)
    if any(change.action == "remove" for change in changes):
        for path in filter(lambda path: area_of(path) != "docs", {*views, *tree.changed()}):
            view(path).show_leftovers()
    needed = {path for path in views if views[path].shown}
    _show_dependants(ledger, changes, view)
    _show_companions(ledger, Companions(ledger, changes, definitions), view)
    alone = (change.parameter for change in without_sibling(plan))
    for path, first, last in filter(None, (entry_to_follow(tree, name) for name in alone)):
        view(path).show(first, last)

    parts, unshown, size = list[str](), list[str](), 0
    paths = [path for path in {*views, *tree.changed()} if not refusal(tree, path, settings, False)]
    for path in sorted(paths, key=lambda p: (area_of(p) != "code", p not in needed, p)):
        if size > ALLOWANCE and path not in needed:
            unshown.append(path)
            continue
        view(path).show_edits()
        if area_of(path) == "test":
            view(path).show_declarations()
        parts.append(view(path).render())
        size += len(parts[-1])
    if unshown:
        parts.append(f"{len(unshown)} more files: {some(unshown, MOST_UNSHOWN)}")
    parts += _left_alone([site for site in ledger.sites if site.path not in paths])
    return "\n".join(parts) or "Nothing is drafted."


def _left_alone(sites: list[Site]) -> list[str]:
    """The rest of what the search found, so that the model does not search to make sure."""
    by_reason = defaultdict[str, dict[str, None]](dict)
    # A test or a page of another meaning is not worth its name.
    sites = [site for site in sites if site.area == "code" or not site.unrelated]
    for site in sorted(sites, key=lambda site: (site.area != "code", site.unrelated)):
        by_reason[site.reason][site.path] = None
    lines = [f"{why}: {some(list(paths), MOST_LEFT)}" for why, paths in by_reason.items()]
    return ["## Also found, and left", *lines[:MOST_REASONS]] if lines else []


def _show_dependants(
    ledger: Ledger, changes: list[Change], view: Callable[[str], FileView]
) -> None:
    """Code that the draft left and that the change still affects, and old defaults spelt out."""
    tree, changed = ledger.tree, set(ledger.tree.changed())
    in_code = [s for s in ledger.sites if s.area == "code" and changes[s.change].action != "add"]
    left = [s for s in in_code if s.fate == "skipped" and s.span != (0, 0)]
    for site in [s for s in left if not s.unrelated][:MOST_DEPENDANTS]:
        view(site.path).show_line_of(site)
    reset = {s.path for s in in_code if changes[s.change].action == "set_value"} & changed
    for value in {value for path in reset for value in view(path).replaced_values()}:
        exact = rf"(?<![\w.]){re.escape(value)}(?![\w]|\.\w)"
        paths = [p for p in tree.grep(exact) if area_of(p) != "code" and not untouchable(tree, p)]
        for path in paths if len(paths) <= MOST_DEPENDANTS else []:
            view(path).show_lines_with(re.compile(exact))


def _show_companions(
    ledger: Ledger, companions: Companions, view: Callable[[str], FileView]
) -> None:
    left = list(companions.sites_left())
    for site in left:
        view(site.path).show_site(site)
    for site in companions.retyped_in_tests():
        view(site.path).show_line_of(site)
    touched = [*left, *(site for site in ledger.sites if site.fate != "skipped")]
    for path in companions.recordings(touched):
        view(path).show_lines_with(view(path).names)
    places = [
        *companions.tests_to_follow(touched),
        unreleased_section(ledger.tree),
        *companions.calls_in_tests(),
        *companions.whole_tests(touched),
    ]
    for path, first, last in filter(None, places):
        view(path).show(first, last)
