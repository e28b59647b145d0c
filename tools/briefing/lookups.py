"""What the repository says about the names in a ticket: whether they exist, where, and siblings."""

import posixpath
import re

from ...state import Change, Settings
from ..agent.reading import clip
from ..code.names import key, pattern
from ..code.paths import area_of, untouchable
from ..code.rewriter import sites_of
from ..code.siblings import choose_sibling
from ..code.tree import Tree, split_lines
from ..guard import refusal

MOST_NAMES = 12
MOST_FILES_LISTED = 6
MOST_FILES_PARSED = 30
MOST_OWNERS = 3
MOST_NEW_NAMES = 3
MOST_PATHS = 30
SAMPLE_LENGTH = 110

_QUOTED = re.compile(r"`-{0,2}([A-Za-z_][\w.-]*\w)[^`\n]*`", re.ASCII)
_CODE_LIKE = re.compile(
    r"\b(?:\w*[A-Za-z0-9]_\w+|[A-Za-z]*[a-z][A-Z]\w*)\b|(?<=--)[a-z][\w-]+", re.ASCII
)
_FILE_NAME = re.compile(r"[\w./-]+\.[a-z]{1,5}\b", re.ASCII)


def look_up(tree: Tree, text: str, settings: Settings) -> str:
    found = {name: _files_with(tree, name, settings) for name in names_in(text)}
    new = [name for name, files in found.items() if not files]
    lines = [_existing(tree, name, files) for name, files in found.items() if files]
    lines += [_new(tree, name) for name in new[:MOST_NEW_NAMES]]
    lines += [f"{name}: new" for name in new[MOST_NEW_NAMES:]]
    if named := _files_named(tree, text):
        lines.append(f"Files: {', '.join(named)}")
    return "\n".join(lines) or f"Files: {', '.join(_outline(tree))}"


def names_in(text: str) -> list[str]:
    """Words that look like code, one spelling of each; `Class.method` gives both its parts."""
    words = [*_QUOTED.findall(text), *_CODE_LIKE.findall(text)]
    names = [part for word in words for part in word.split(".") if len(part) > 2]
    distinct = {key(name): name for name in reversed(names)}
    return [name for name in dict.fromkeys(names) if distinct[key(name)] == name][:MOST_NAMES]


def _files_with(tree: Tree, name: str, settings: Settings) -> list[str]:
    paths = [
        path
        for path in tree.grep(pattern(name))
        if not (refusal(tree, path, settings, False) or untouchable(tree, path))
    ]
    return sorted(paths, key=lambda path: area_of(path) != "code")


def _existing(tree: Tree, name: str, files: list[str]) -> str:
    code = [path for path in files if area_of(path) == "code"] or files
    if len(code) > MOST_FILES_PARSED:
        return f"{name}: common, in {len(code)} files"
    owners: dict[str, dict[str, None]] = {path: {} for path in code}
    for site in sites_of(tree, name, code):
        if site.owner and site.path in owners:
            owners[site.path][site.owner] = None
    places = [
        f"{path} ({_some(list(inside), MOST_OWNERS)})" if inside else path
        for path, inside in owners.items()
    ]
    return f"{name}: {_some(places, MOST_FILES_LISTED)}\n  {_sample(tree, name, code)}"


def _new(tree: Tree, name: str) -> str:
    choice = choose_sibling(tree, Change(action="add", parameter=name))
    likely = list(dict.fromkeys(filter(None, [choice.name, *choice.candidates])))
    return f"{name}: new" + (f"; possible siblings: {', '.join(likely[:5])}" if likely else "")


def _sample(tree: Tree, name: str, paths: list[str]) -> str:
    """A line that shows how the name is written, preferably one that gives it a type or value."""
    regex = re.compile(pattern(name))
    lines = [
        line.strip()
        for path in paths
        for line in split_lines(tree.text(path) or "")
        if regex.search(line)
    ]
    declaring = re.compile(rf"\b{re.escape(name)}['\"]? *[:=(]")
    best = max(lines, key=lambda line: (bool(declaring.search(line)), name in line), default="")
    return clip(best, SAMPLE_LENGTH)


def _files_named(tree: Tree, text: str) -> list[str]:
    names = {posixpath.basename(name) for name in _FILE_NAME.findall(text)}
    return (
        [p for p in tree.paths() if posixpath.basename(p) in names][:MOST_FILES_LISTED]
        if names
        else []
    )


def _outline(tree: Tree) -> list[str]:
    """Every path of a small repository, or the top level of a large one."""
    paths = tree.paths()
    if len(paths) > MOST_PATHS:
        paths = sorted({"".join(path.partition("/")[:2]) for path in paths})
    return [path for path in paths if not path.startswith(".")][:MOST_PATHS]


def _some(items: list[str], most: int) -> str:
    rest = f" and {len(items) - most} more" if len(items) > most else ""
    return ", ".join(items[:most]) + rest
