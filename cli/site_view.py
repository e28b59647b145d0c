"""An open site, as a person needs to see it to decide: its proposed edit, or its code."""

import difflib

from ..state import Site
from ..tools.code.tree import Tree, split_lines
from .terminal import Output
from .views import show_diff

CONTEXT_LINES = 3


def show_site(tree: Tree, site: Site, write: Output) -> None:
    write()
    write((f"Site {site.id}", "yellow"), (f" {site.path}:{site.line} {site.owner}", "bold"))
    write.prose(site.reason, indent=0)
    data = tree.read(site.path) or b""
    lines = split_lines(data.decode())
    if site.toggle:
        proposed = tree.copy()
        proposed.splice(site.path, site.toggle)
        diff = difflib.unified_diff(lines, split_lines(proposed.text(site.path) or ""), lineterm="")
        show_diff("\n".join(["Proposed edit:", *list(diff)[2:]]), write)
        return
    first, last = (data.count(b"\n", 0, offset) for offset in site.span)
    for index in range(max(first - CONTEXT_LINES, 0), min(last + CONTEXT_LINES + 1, len(lines))):
        write((f"{index + 1:>5} ", "dim"), (lines[index], "" if first <= index <= last else "dim"))
