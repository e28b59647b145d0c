"""What the repository says about the names in a ticket: whether they exist, where, and siblings."""

import posixpath
import re
from collections import Counter
from itertools import pairwise

from ...state import Settings
from ..agent.reading import clip
from ..code.names import key, pattern, words
from ..code.paths import area_of, untouchable
from ..code.rewriter import sites_of
from ..code.tree import Tree, split_lines
from ..guard import refusal
from .mentions import Definition, definitions_in, names_in, one_spelling_each

MOST_FILES_LISTED = 6
MOST_FILES_PARSED = 12
MOST_FILES_SCANNED = 200
MOST_OWNERS = 3
MOST_SIMILAR = 5
MOST_PATHS = 30
SAMPLE_LENGTH = 110
HEADER_LENGTH = 400
STUBS = (".pyi", ".d.ts")

_FILE_NAME = re.compile(r"[\w./-]+\.[a-z]{1,5}\b", re.ASCII)
_NAME = re.compile(r"[A-Za-z][\w-]{2,60}", re.ASCII)


def look_up(tree: Tree, text: str, settings: Settings) -> str:
    definitions = definitions_in(tree, text)
    names = [name for name in names_in(text) if name not in {d.name for d in definitions}]
    tree.snapshot.grep_each(map(pattern, names))
    lines = [_defined(tree, d) for d in definitions if not d.path.endswith(STUBS)]
    for name in names:
        files = _code_with(tree, pattern(name), settings)
        lines.append(_existing(tree, name, files) if files else _new(tree, name, settings))
    if named := _files_named(tree, text):
        lines.append(f"Files: {', '.join(named)}")
    return "\n".join(lines) or f"Files: {', '.join(_outline(tree))}"


def _code_with(tree: Tree, regex: str, settings: Settings) -> list[str]:
    paths = [path for path in tree.grep(regex) if area_of(path) == "code"][:MOST_FILES_SCANNED]
    return [p for p in paths if not (refusal(tree, p, settings, False) or untouchable(tree, p))]


def _defined(tree: Tree, definition: Definition) -> str:
    """A signature or a short type's fields: the parameters that a new one could follow."""
    header, depth = list[str](), 0
    lines = split_lines(tree.text(definition.path) or "")[definition.line - 1 :]
    for line in _from_constructor(lines):
        header += line.split()
        fields = depth or re.search(r"\b(struct|interface)\b", line)
        depth += sum(map(line.count, "({" if fields else "("))
        depth -= sum(map(line.count, ")}" if fields else ")"))
        if depth <= 0 or len(header) > HEADER_LENGTH:
            break
    text = clip(" ".join(header), HEADER_LENGTH)
    return f"{definition.path}{'' if definition.name in text else f' ({definition.name})'}: {text}"


def _from_constructor(lines: list[str]) -> list[str]:
    """A class's parameters are those of its constructor, where it has one."""
    for index, line in enumerate(lines[1:] if "class " in lines[0] else [], 1):
        if re.match(r"\s+(def __init__|constructor)\(", line):
            return lines[index:]
        if re.match(r"[\w}]", line):
            break
    return lines


def _existing(tree: Tree, name: str, files: list[str]) -> str:
    is_word = len(words(name)) == 1
    if len(files) > (MOST_FILES_LISTED if is_word else MOST_FILES_PARSED):
        return f"{name}: common, in {len(files)} files"
    owners: dict[str, dict[str, None]] = {path: {} for path in files}
    for site in sites_of(tree, name, files):
        if site.owner and site.path in owners and key(name) not in key(site.owner):
            owners[site.path][site.owner] = None
    places = [
        f"{path} ({some(list(inside), MOST_OWNERS)})" if inside else path
        for path, inside in owners.items()
    ]
    found = (word for path in files for word in _NAME.findall(tree.text(path) or ""))
    is_whole = any(key(name) in map(key, [word, *word.split("-")]) for word in found)
    label = name if is_whole else f"{name} (only as part of other names)"
    return f"{label}: {some(places, MOST_FILES_LISTED)}\n  {_sample(tree, name, files)}"


def _new(tree: Tree, name: str, settings: Settings) -> str:
    """With the names that share most of its words, which are likely siblings."""
    parts = words(name)
    pairs = ["_".join(pair) for pair in pairwise(parts)]
    for pieces in (pairs, [part for part in parts if len(part) > 2]):
        regex = "|".join(map(pattern, pieces))
        if pieces and (files := _code_with(tree, regex, settings)):
            break
    else:
        return f"{name}: not in the code"
    counts = Counter(word for path in files for word in _NAME.findall(tree.text(path) or ""))
    shared = {word: len(set(words(word)) & set(parts)) for word in counts if len(words(word)) > 1}
    ranked = sorted(filter(shared.get, shared), key=lambda w: (-shared[w], -counts[w], len(w)))
    # A type's name, such as `OrderLimit`, is no model for `order_limit`.
    alike = [word for word in ranked if name[0].isupper() or not word[0].isupper()]
    similar = one_spelling_each(alike or ranked)[:MOST_SIMILAR]
    return f"{name}: not in the code" + (f"; similar: {', '.join(similar)}" if similar else "")


def _sample(tree: Tree, name: str, paths: list[str]) -> str:
    """A line that shows how the name is written, preferably one that gives it a type or value."""
    regex = re.compile(pattern(name))
    texts = (tree.text(path) or "" for path in paths)
    lines = [line.strip() for text in texts for line in split_lines(text) if regex.search(line)]
    declaring = re.compile(rf"^[^#/*]*(?<![\w.]){re.escape(name)}['\"]? *[:=;]")
    best = max(lines, key=lambda line: (bool(declaring.search(line)), name in line), default="")
    return clip(best, SAMPLE_LENGTH)


def _files_named(tree: Tree, text: str) -> list[str]:
    names = {posixpath.basename(name) for name in _FILE_NAME.findall(text)}
    paths = tree.paths() if names else []
    return [path for path in paths if posixpath.basename(path) in names][:MOST_FILES_LISTED]


def _outline(tree: Tree) -> list[str]:
    """Every path of a small repository, or the top level of a large one."""
    paths = tree.paths()
    if len(paths) > MOST_PATHS:
        paths = sorted({"".join(path.partition("/")[:2]) for path in paths})
    return [path for path in paths if not path.startswith(".")][:MOST_PATHS]


def some(items: list[str], most: int) -> str:
    rest = f" and {len(items) - most} more" if len(items) > most else ""
    return ", ".join(items[:most]) + rest
