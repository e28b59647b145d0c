"""Names that belong to another project: its keywords, its options and its objects' members."""

import re
import sys
from functools import lru_cache

from ..languages import PROGRAM_ENDINGS
from ..reading import calls
from ..reading.document import Document
from ..reading.units import Group, Unit
from ..tree import Tree
from .hits import Hit

# Functions of other projects whose keywords are the caller's own names.
_TAKES_OUR_NAMES = re.compile(
    r"dict|format|replace|partial|evolve|set_defaults|assert\w+|\w*Mock|\w*Namespace|call|patch"
    r"|override_settings|render\w*|reverse|url_for|assign|merge|defaults|use[A-Z]\w+|\w*[eE]qual\w*"
)
# Methods that do the same on our own objects, though the repository does not define them.
_INHERITED = re.compile(r"update|copy|filter|exclude|get|create|\w*_or_create|update_\w+|_replace")
_IMPORTS = {
    "python": r"^[ \t]*(?:from (\w+)[\w.]* import (?:\([^)]*|.*)\b{0}\b|import ({0})\b"
    r"|import (\w+)\S* as {0}\b)",
    "javascript": r"""^(?:import|const|let|var)\b[^;=()'"]*\b{0}\b[^;=()'"]*"""
    r"""(?:from |= require\()["'](\w[^"']*|@\w[^"']*)["']""",
    "java": r"^import (?:static )?([\w.]+)\.{0}\b",
    "go": r'^(?:import |\t)(?:{0} "([^"]+)"|"((?:[^"]*/)?{0})")',
}
_IMPORTS |= {"typescript": _IMPORTS["javascript"], "kotlin": _IMPORTS["java"]}


@lru_cache(maxsize=4096)
def _imported_from(doc: Document, name: str) -> str | None:
    form = _IMPORTS.get(doc.language.name)
    found = form and name and re.search(form.format(re.escape(name)), doc.text, re.MULTILINE)
    return next(filter(None, found.groups())) if found else None


def is_foreign(tree: Tree, doc: Document, path: str) -> bool:
    """Whether the first name of a dotted path is imported from outside the repository."""
    name = re.split(r"[^\w$]", path)[0]
    module, stems = _imported_from(doc, name), tree.snapshot.stems
    if not module:
        return False
    if doc.language.name == "go":
        own = re.search(r"^module (\S+)", tree.text("go.mod") or "", re.MULTILINE)
        return not module.startswith(own[1]) if own else "." not in module or name not in stems
    if doc.language.name in ("java", "kotlin"):
        return not stems.issuperset(module.split(".")[-2:]) or module.startswith("java")
    if doc.language.name == "python" and module in sys.stdlib_module_names:
        return True
    if doc.language.name == "python" and module in tree.snapshot.subpackages and name not in stems:
        # A wrapper is often named after the library that it wraps.
        return not _is_defined(tree, name)
    return module.lstrip("@").partition("/")[0] not in stems and module.split("/")[-1] not in stems


def foreign_callee(tree: Tree, arguments: Group) -> str | None:
    """What is called, where its keywords belong to another project."""
    path = calls.callee_path(arguments)
    if _TAKES_OUR_NAMES.fullmatch(path.rpartition(".")[2]) or path.startswith(("assert", "mock")):
        return None
    return path if is_foreign(tree, arguments.doc, path) else None


def foreign_taker(tree: Tree, unit: Unit) -> str | None:
    """The other project's function or type to which a keyword or an option is given."""
    doc, node = unit.doc, unit.group.node
    if unit.role == "argument":
        return foreign_callee(tree, unit.group)
    if unit.role != "entry" or not node or not node.parent:
        return None
    if doc.language.name == "go":
        built = re.search(r"(?<![\w\]])\w+\.\w+\Z", doc.line_before(node.start_byte))
        return built[0] if built and is_foreign(tree, doc, built[0]) else None
    is_option = node.type == "object" and node.parent.type == "arguments"
    return foreign_callee(tree, doc.group_of(node.parent)) if is_option else None


def takes_any_name(arguments: Group) -> bool:
    name = calls.callee(arguments)
    return bool(_TAKES_OUR_NAMES.fullmatch(name) or _INHERITED.fullmatch(name))


def undefined_callee(tree: Tree, arguments: Group) -> str | None:
    """A method that the repository does not define may be another project's."""
    path, name = calls.callee_path(arguments), calls.callee(arguments)
    if takes_any_name(arguments) or "." not in path or not name.isidentifier():
        return None
    return None if _is_defined(tree, name) else path


def _is_defined(tree: Tree, name: str) -> bool:
    definition = rf"(?:\b(?:def|fun|class)\s+(?:\w+\.)?{name}\b|\b{name} = )"
    return bool(tree.grep(definition, PROGRAM_ENDINGS))


def foreign_receiver(tree: Tree, hit: Hit) -> str | None:
    """The other project's module or type of which the hit is a member."""
    doc, receiver = hit.doc, hit.receiver
    if not receiver or receiver.startswith(("self", "this")):
        return None
    if is_foreign(tree, doc, receiver):
        holds_our_settings = re.search(r"(?i)settings|config|env|\bg\b|request|session", receiver)
        return None if holds_our_settings else receiver.partition(".")[0]
    function, name = doc.function_at(hit.start), re.escape(receiver)
    typed = re.search(
        rf"\b([A-Z]\w*)(?:<[^>]*>)? {name}\b\s*[,;=)]"
        rf"|\b{name}(?: \*?| := &?)(\w+\.[A-Z]\w*)[{{,)\n]",
        doc.text_of(function) if function else "",
    )
    type = typed and (typed[1] or typed[2])
    return type if type and is_foreign(tree, doc, type) else None
