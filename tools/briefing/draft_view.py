"""The draft and the sites that need a decision, each with its context and nothing more."""

from collections import defaultdict

from ...state import Plan, Settings, Site
from ..code.ledger import Ledger
from ..code.paths import area_of, untouchable
from ..guard import refusal
from .file_view import FileView

ALLOWANCE = 16_000
"""Characters. Past it, files with nothing to decide are only named; open sites always show."""
SKIPPED_SHOWN_PER_FILE = 2
SKIPPED_FILES_SHOWN = 4


def draft_view(ledger: Ledger, plan: Plan, settings: Settings, ticket: str) -> str:
    tree = ledger.tree
    sites: dict[str, list[Site]] = defaultdict(list)
    for site in ledger.sites:
        sites[site.path].append(site)
    changed = set(tree.changed())
    named = [path for path in plan.files if tree.exists(path)]
    paths = [p for p in {*sites, *changed, *named} if not refusal(tree, p, settings, False)]
    urgent = {p for p in paths if p in named or any(s.fate == "open" for s in sites[p])}
    paths.sort(key=lambda p: (p not in urgent, area_of(p) != "code", p not in changed, p))

    parts, unshown, size, companions = list[str](), list[str](), 0, 0
    for path in paths:
        left = [s for s in sites[path] if s.fate == "skipped" and s.area != "code"]
        if path not in changed | urgent:
            if not left or untouchable(tree, path, settings.protected):
                continue
            companions += 1
        crowded = size > ALLOWANCE or (path not in changed and companions > SKIPPED_FILES_SHOWN)
        if crowded and path not in urgent:
            unshown.append(f"{path} ({'drafted' if path in changed else 'left'})")
            continue
        view = FileView(tree, path, sites[path])
        view.show_edits()
        view.show_sites([s for s in sites[path] if s.fate == "open"])
        if path not in changed:
            view.show_sites(left[:SKIPPED_SHOWN_PER_FILE])
        if path in named:
            view.show_mentions(ticket)
        parts.append(view.render())
        size += len(parts[-1])
    if unshown:
        parts.append(f"Not shown: {', '.join(unshown[:40])}")
    return "\n".join(parts) or "Nothing is drafted."
