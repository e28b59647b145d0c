"""Telling a parameter from its namesakes: other things that happen to have its name."""

import re
import sys
from collections import defaultdict

from .. import names
from ..reading import calls
from ..reading.units import Group, Unit
from ..tree import Tree
from .hits import Hit
from .search import Search

# Calls whose keywords are our own names, although the function is not ours.
_PASSES_NAMES_ON = re.compile(
    r"dict|format|replace|update|copy|filter|exclude|get|create|partial|evolve|set_defaults"
    r"|\w*_or_create|update_\w+|assert_\w+|\w*Mock|\w*Namespace|override_settings|render\w*|call"
)


def foreign_root(tree: Tree, hit: Hit, path: str) -> str | None:
    """The first name of a dotted path, where that is imported from outside the repository."""
    root = re.match(r"[\w$]*", path)
    name, doc = re.escape(root[0] if root else ""), hit.doc
    if not name:
        return None
    if doc.language.name == "python":
        form = rf"^\s*(?:from (\w+)[\w.]* import (?:\([^)]*|.*)\b{name}\b|import ({name})\b|import (\w+)\S* as {name}\b)"
    else:
        form = rf"""\b{name}\b[^\n;]*(?:from |require\()["'](\w[^"']*)["']"""
    imported = re.search(form, doc.text, re.MULTILINE)
    module = imported and next(filter(None, imported.groups()))
    if not module or (module not in sys.stdlib_module_names and _is_ours(tree, module)):
        return None
    return path.partition(".")[0]


def _is_ours(tree: Tree, module: str) -> bool:
    return module.partition("/")[0] in tree.snapshot.stems


def foreign_callee(tree: Tree, hit: Hit, arguments: Group) -> str | None:
    """What is called, where its keywords belong to another project."""
    path = calls.callee_path(arguments)
    if _PASSES_NAMES_ON.fullmatch(path.rpartition(".")[2]):
        return None
    return path if foreign_root(tree, hit, path) else None


def passes_names_on(arguments: Group) -> bool:
    return bool(_PASSES_NAMES_ON.fullmatch(calls.callee(arguments)))


def receiver_of(hit: Hit) -> str:
    """What a member is read from: `a.b` for `a.b.name`."""
    found = re.search(r"([\w$]+(?:\(\))?(?:\??\.[\w$]+(?:\(\))?)*)[?!]*\.\Z", hit.before)
    return found[1] if found and hit.is_member else ""


def _neighbour_names(unit: Unit) -> set[str]:
    return {names.key(peer.name) for peer in unit.peers if peer.name} - {"self", "cls", "name"}


def families(search: Search) -> list[set[str]]:
    """The files in which the name has one meaning, the best attested first.

    Two files share a meaning when the name has the same neighbours in both.
    """
    neighbours, weight = defaultdict[str, set[str]](set), defaultdict[str, set[str]](set)
    for hit in search.hits:
        if hit.doc.area == "code" and (unit := hit.subject) and not hit.is_prose:
            neighbours[hit.doc.path] |= _neighbour_names(unit) - {names.key(search.name)}
            if hit.doc.language.is_program:
                weight[hit.doc.path] |= {unit.role, "declared" if hit.declares else unit.role}
    found = list[tuple[set[str], set[str]]]()
    for path, near in neighbours.items():
        paths, known = {path}, set(near)
        for family in [f for f in found if len(f[1] & near) >= max(1, min(2, len(near)))]:
            found.remove(family)
            paths, known = paths | family[0], known | family[1]
        found.append((paths, known))
    found.sort(key=lambda f: (-sum(len(weight[path]) for path in f[0]), -len(f[0]), min(f[0])))
    return [paths for paths, _ in found]


def namesakes(search: Search) -> dict[Hit, bool]:
    """The hits of a common word that may mean something else, and whether they surely do."""
    if search.is_distinctive or search.scope:
        return {}
    found = families(search)
    if not found:
        return {}
    home = found[0]
    languages = {hit.doc.language for hit in search.hits if hit.doc.path in home}
    others = set[str]().union(*found[1:])
    return {
        hit: not hit.doc.language.is_program and any(other.is_program for other in languages)
        for hit in search.hits
        if hit.doc.area == "code" and hit.doc.path not in home
        if hit.doc.path in others or not hit.doc.language.is_program
        if not hit.doc.language.is_program or hit.doc.path in search.declaring_paths
    }
