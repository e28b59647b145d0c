"""The command that lists a name's sites. It needs no graph."""

from itertools import groupby
from pathlib import Path

from ..state import BadInput, Site
from .changes import Name
from .fitting import Part
from .options import Json, Repo, Scope
from .terminal import briefs, print_json, say, tell
from .views import tally

_FIELDS = {"id", "path", "line", "end_line", "owner", "kind", "area", "text"}


def impact(name: Name, scope: Scope = None, repo: Repo = Path(), as_json: Json = False) -> None:
    """List every site of a name, grouped by owner. Changes nothing."""
    from ..tools.code.rewriter import sites_of
    from ..tools.code.tree import Tree
    from ..tools.services.workspace import find_start

    if not any(letter.isalnum() for letter in name):
        raise BadInput("Give the name of a parameter.")
    start = find_start(str(repo))
    tree = Tree(start.repo, start.base)
    sites = sites_of(tree, name, scope or ())
    if start.notes:
        tell.prose(
            ("Note: ", "yellow"), "This is the last commit; uncommitted changes are not searched."
        )
    similar: list[str] = []
    if not sites:
        from ..tools.code.requirements import similar_names

        similar = similar_names(tree, name)
    if as_json:
        rows = [
            {**s.model_dump(include=_FIELDS), "skipped": s.reason if s.fate == "skipped" else None}
            for s in sites
        ]
        return print_json({"name": name, "base": start.base, "sites": rows, "similar": similar})
    _show_sites(sites)
    hint = f" Similar names: {', '.join(similar)}." if similar else ""
    return say.prose(f"{name} has {tally(sites, fates=False) if sites else 'no sites'}.{hint}")


def _show_sites(sites: list[Site]) -> None:
    ordered = sorted(sites, key=lambda site: (site.path, site.owner, site.line))
    paths = briefs((site.path for site in ordered), 500)
    owners = briefs((site.owner for site in ordered), 100)
    texts = briefs(map(_text, ordered), say.width - 8)
    parts: list[Part] = []
    rows = zip(paths, owners, ordered, texts, strict=True)
    for (path, owner), group in groupby(rows, key=lambda row: row[:2]):
        parts += [(path, "bold"), (f" {owner}".rstrip(), "cyan"), "\n"]
        for *_, site, text in group:
            parts += [(f"{site.line:>6}  ", "dim"), f"{text}\n"]
    say(*parts, end="")


def _text(site: Site) -> str:
    return f"(never edited: {site.reason}) {site.text}" if site.fate == "skipped" else site.text
