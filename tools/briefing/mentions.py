"""The names that a ticket mentions, and where the repository defines them."""

import re
from typing import NamedTuple

from ..code.names import key
from ..code.paths import area_of, untouchable
from ..code.tree import Tree, split_lines

MOST_NAMES = 14
MOST_DEFINITIONS = 6
"""A name that is defined more often than this says nothing about where the work is."""

_QUOTED = re.compile(r"`-{0,2}([A-Za-z_][\w.-]*\w)[^`\n]*`", re.ASCII)
_CODE_LIKE = re.compile(
    r"\b(?:\w*[A-Za-z0-9]_\w+|[A-Za-z]*[a-z][A-Z]\w*)\b|(?<=--)[a-z][\w-]+", re.ASCII
)
_DEFINED = re.compile(r"\b(?:(\w+)\.)?([A-Za-z_]\w{2,})\b", re.ASCII)
_KEYWORD = r"\b(?:class|interface|def|fun|func(?: \([^)\n]*\))?|function|type|object) +"


class Definition(NamedTuple):
    name: str
    path: str
    line: int


def names_in(text: str) -> list[str]:
    """Words that look like code, one spelling of each; `Class.method` gives both its parts."""
    words = [*_QUOTED.findall(text), *_CODE_LIKE.findall(text)]
    names = [part for word in words for part in word.split(".") if len(part) > 2]
    return one_spelling_each(names)[:MOST_NAMES]


def one_spelling_each(names: list[str]) -> list[str]:
    first = dict[str, str]()
    for name in names:
        first.setdefault(key(name), name)
    return list(first.values())


def definitions_in(tree: Tree, text: str) -> list[Definition]:
    """The classes and functions that the text names. `owner.name` narrows to the owner's files."""
    names = set(names_in(text))
    wanted = {
        name: owner
        for owner, name in sorted(_DEFINED.findall(text))
        if owner or name in names or (name[0].isupper() and name[1:].islower())
    }
    if not wanted:
        return []
    regex = re.compile(rf"{_KEYWORD}({'|'.join(list(wanted)[:200])})\b(?!\.)")
    found: dict[str, list[Definition]] = {name: [] for name in wanted}
    for path in tree.grep(regex.pattern):
        if area_of(path) != "code" or untouchable(tree, path):
            continue
        source = tree.text(path) or ""
        for match in regex.finditer(source):
            line = source.count("\n", 0, match.start()) + 1
            # A capital alone, as in "Add a flag", names a type at most.
            is_meant = match[1] in names or wanted[match[1]] or not match[0].startswith("fun")
            if is_meant and _is_code(split_lines(source[: match.end()][-200:])[-1]):
                found[match[1]].append(Definition(match[1], path, line))
    narrowed = (_owned_by(tree, wanted[name], places) for name, places in found.items())
    return [d for places in narrowed if len(places) <= MOST_DEFINITIONS for d in places]


def _is_code(line_start: str) -> bool:
    """Prose says "the class Foo" too."""
    return re.match(r"\s*(?:[a-z.=]+ +){0,4}" + _KEYWORD + r"\w+$", line_start) is not None


def _owned_by(tree: Tree, owner: str, places: list[Definition]) -> list[Definition]:
    if not owner:
        return places
    in_path = [d for d in places if owner.lower() in re.split(r"[/.]", d.path.lower())]
    defining = re.compile(rf"{_KEYWORD}{owner}\b")
    return in_path or [d for d in places if defining.search(tree.text(d.path) or "")]
