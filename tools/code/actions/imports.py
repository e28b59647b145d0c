"""A ticket's value or type can name something that a file has not imported."""

import posixpath
import re
from collections.abc import Iterator

from ....state import Change
from ..finding.hits import Hit
from ..reading.document import Document
from ..reading.lexing import Span, masked
from ..tree import Tree
from ..writing.importing import import_of
from .decision import Decision, edited, undecided

_ROOT = re.compile(r"(?<![\w.])[A-Za-z_]\w*(?:(?P<dot>\.)|(?![\w=]))")


def with_imports(tree: Tree, change: Change, decisions: list[Decision]) -> list[Decision]:
    """Each such name is imported as elsewhere in the repository. Failing that, its site is open."""
    checked, imports = list[Decision](), dict[tuple[Document, str], Decision | None]()
    for made in decisions:
        doc = made.hit.doc
        for name in _unknown_names(tree, change, made) if made.fate == "edited" else []:
            if (doc, name) not in imports:
                imports[doc, name] = _import(tree, doc, name)
            if not imports[doc, name]:
                made = undecided(made.hit, f"{name} is not imported here", made.unit, made.splices)
        checked.append(made)
    return [*checked, *filter(None, imports.values())]


def _import(tree: Tree, doc: Document, name: str) -> Decision | None:
    if not (found := import_of(tree, doc, name)):
        return None
    anchor, splices = found
    hit = Hit(doc, anchor.start, anchor.start + 1, Span(anchor.start, anchor.start + 1))
    return edited(hit, f"imports {name}", anchor, splices)


def _unknown_names(tree: Tree, change: Change, decision: Decision) -> Iterator[str]:
    doc, language = decision.hit.doc, decision.hit.doc.language
    if not language.is_program or decision.hit.is_prose:
        return
    asked = masked(f"{change.type or ''} {change.value or ''}", language)
    written = masked("".join(splice.text for splice in decision.splices), language)
    for root in _ROOT.finditer(asked):
        name = root[0].rstrip(".")
        is_foreign = root["dot"] or (name[0].isupper() and language.name != "go")
        is_foreign = is_foreign or (language.name == "python" and name.islower())
        if is_foreign and _has(written, name) and not _knows(tree, doc, name):
            yield name


def _has(text: str, name: str) -> bool:
    return re.search(rf"\b{name}\b", text) is not None


def _knows(tree: Tree, doc: Document, name: str) -> bool:
    language = doc.language
    if name in language.ambient.split() or _has(masked(doc.text, language, False), name):
        return True
    if language.name not in ("java", "kotlin"):
        return False
    packages = re.findall(r"^import ([\w.]+)\.\*", doc.text, re.MULTILINE)
    if any(tree.grep(rf"^import {package}\.{name}\b") for package in packages):
        return True
    folders = (posixpath.dirname(doc.path), *(package.replace(".", "/") for package in packages))
    defining = tree.grep(rf"\b(?:class|interface|enum|record|object) {name}\b")
    return any(posixpath.dirname(path).endswith(folders) for path in defining)
