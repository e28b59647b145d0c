"""A ticket's value or type can name something that a file has not imported."""

import posixpath
import re

from ....state import Change
from ..reading.document import Document
from ..reading.lexing import masked
from ..tree import Tree
from .decision import Decision, undecided

_ROOT = re.compile(r"(?<![\w.])[A-Za-z_]\w*(?:(?P<dot>\.)|(?![\w=]))")


def with_imports_checked(tree: Tree, change: Change, decisions: list[Decision]) -> list[Decision]:
    """The decisions, with those open whose edit uses a name that its file does not know."""
    return [
        undecided(made.hit, f"{name} is not imported in this file", made.unit, made.splices)
        if made.fate == "edited" and (name := _unknown_name(tree, change, made))
        else made
        for made in decisions
    ]


def _unknown_name(tree: Tree, change: Change, decision: Decision) -> str | None:
    doc, language = decision.hit.doc, decision.hit.doc.language
    if not language.is_program or decision.hit.is_prose:
        return None
    asked = masked(f"{change.type or ''} {change.value or ''}", language)
    written = masked("".join(splice.text for splice in decision.splices), language)
    for root in _ROOT.finditer(asked):
        name = root[0].rstrip(".")
        is_foreign = root["dot"] or (name[0].isupper() and language.name != "go")
        is_foreign = is_foreign or (language.name == "python" and name.islower())
        if is_foreign and _has(written, name) and not _knows(tree, doc, name):
            return name
    return None


def _has(text: str, name: str) -> bool:
    return re.search(rf"\b{name}\b", text) is not None


def _knows(tree: Tree, doc: Document, name: str) -> bool:
    language = doc.language
    if name in language.ambient.split() or _has(masked(doc.text, language, False), name):
        return True
    if language.name not in ("java", "kotlin"):
        return False
    folder = posixpath.dirname(doc.path)
    defining = tree.grep(rf"\b(?:class|interface|enum|record|object) {name}\b")
    return any(posixpath.dirname(path) == folder for path in defining)
