"""Telling a parameter from its namesakes: other things that happen to have its name."""

from collections import defaultdict

from ...guard import is_workflow
from .. import names
from ..reading.units import Unit
from .hits import Hit
from .search import Search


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
    # A workflow uses the project's parameters, and never declares them.
    return sorted((paths for paths, _ in found), key=lambda paths: all(map(is_workflow, paths)))


def unlike_fields(search: Search) -> set[Hit]:
    """The fields of a common word, where one file has it in classes with little else in common."""
    fields = defaultdict[str, dict[Hit, set[str]]](dict)
    for hit in [] if search.is_distinctive else search.declarations:
        doc, unit = hit.doc, hit.subject
        is_field = doc.language.is_program and not doc.function_at(hit.start) and hit.is_exact
        is_asked = any(map(search.scope.names_owner, hit.owners))
        if unit and is_field and doc.class_at(hit.start) and not is_asked:
            fields[doc.path][hit] = _neighbour_names(unit)
    return {
        hit
        for found in fields.values()
        for hit, near in found.items()
        if any(2 * len(near & other) < min(len(near), len(other)) for other in found.values())
    }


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
