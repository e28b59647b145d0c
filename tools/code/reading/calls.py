"""Calls and signatures, matched by name: enough to keep arguments in step with parameters."""

import re
from collections.abc import Iterable, Iterator

from ..languages import PROGRAM_ENDINGS
from ..paths import untouchable
from ..tree import Tree
from .document import Document, read
from .lexing import top_level
from .units import Group, Unit

CONSTRUCTORS = ("__init__", "__new__", "constructor")
_BUILDS = re.compile(rf"\b(?:{'|'.join(CONSTRUCTORS)})\(")
_RECORD = re.compile(r"dataclass|NamedTuple|@attr|@(?:define|frozen)\b")


def callee_path(arguments: Group) -> str:
    """What is called, as written, with brackets emptied: `self.client().send`."""
    node, doc = arguments.node, arguments.doc
    if node is None or node.parent is None:
        return ""
    written = doc.text[max(node.parent.start_byte, node.start_byte - 400) : node.start_byte]
    path = re.sub(r"^new\s+|[\s\x02?]|<[^()]*>", "", top_level(written, doc.language))
    return path.removesuffix("[]").removesuffix("(")


def callee(arguments: Group) -> str:
    """The name of the function that is called, or of the class that is built."""
    *receivers, name = callee_path(arguments).split(".")
    doc, start = arguments.doc, arguments.start
    own_class = doc.class_at(start)
    if _is_partial(arguments):
        return arguments.units[0].text.rpartition(".")[2]
    if name == "__init__" and receivers and not receivers[0].startswith("super"):
        return receivers[-1]
    if own_class and name in ("this", "cls"):
        return doc.name_of(own_class)
    if own_class and name in ("super", "__init__"):
        header = doc.text[own_class.start_byte : own_class.start_byte + 300]
        parent = re.search(r"(?:extends\s+|\()(?:\w+\.)*(\w+)", header)
        return parent[1] if parent else name
    return name


def _is_partial(arguments: Group) -> bool:
    return bool(arguments.units) and callee_path(arguments) in ("partial", "functools.partial")


def signature_name(parameters: Group) -> str:
    """The name by which callers reach a list of parameters or a record's fields."""
    doc, node = parameters.doc, parameters.node
    if node is None or node.parent is None:
        return ""
    if node.parent.type in doc.language.functions.split():
        name = doc.name_of(node.parent)
        if name not in CONSTRUCTORS:
            return name
    own_class = doc.class_at(node.start_byte)
    return doc.name_of(own_class) if own_class else ""


def is_signature(unit: Unit) -> bool:
    """Whether callers can pass the unit by position."""
    if unit.role == "parameter":
        return True
    node, doc = unit.group.node, unit.doc
    if not (unit.binding and unit.binding.type and node and node.parent):
        return False
    if node.parent.type != "class_definition":
        return False
    outer = node.parent.parent
    start = (outer if outer and outer.type == "decorated_definition" else node.parent).start_byte
    return _RECORD.search(doc.text, start, node.start_byte) is not None


def positional_parameters(group: Group) -> list[Unit]:
    """In order, once for each name, up to any that take the rest or only keywords."""
    units = list[Unit]()
    for unit in group.units:
        if re.match(r"\*|vararg\b|[\w\s<>]*\.\.\.", unit.code):
            break
        if is_signature(unit) and unit.text != "/" and unit.name not in ("self", "cls", "this"):
            units += [unit] * (len(unit.declarators) or 1)
    return units


def position_of(unit: Unit, offset: int) -> int | None:
    """Which argument the parameter at an offset is."""
    parameters = positional_parameters(unit.group)
    if unit not in parameters:
        return None
    return parameters.index(unit) + sum(part.end <= offset for part in unit.declarators)


def positional_arguments(group: Group) -> list[Unit]:
    given = [unit for unit in group.units if not unit.binding and not unit.text.startswith("**")]
    if _is_partial(group):
        return given[1:]
    return [unit for unit in given if unit.text != "self" or "__init__" not in callee_path(group)]


def may_be_incomplete(arguments: Group) -> bool:
    """Whether more arguments can reach the function than the call shows."""
    unpacks = any(re.match(r"\*|\.\.\.|.*\.\.\.$", unit.text) for unit in arguments.units)
    return unpacks or _is_partial(arguments)


def other_names(tree: Tree, name: str) -> set[str]:
    """What else a function or class is called: imported as, or inherited with its constructor."""
    found, name = set[str](), re.escape(name)
    renamed = rf"\b{name} as (\w+)"
    derived = rf"\bclass (\w+)(?:\(| extends )(?:\w+\.)*{name}\b"
    for path in tree.grep(rf"\b(?:{name})\b", PROGRAM_ENDINGS):
        if not re.search(f"{renamed}|{derived}".encode(), data := tree.read(path) or b""):
            continue
        doc = read(path, data)
        if doc.language.name in ("python", "javascript", "typescript"):
            imports = re.finditer(renamed, doc.text)
            found |= {m[1] for m in imports if _is_imported_at(doc, m.start())}
            heirs = re.finditer(derived, doc.text)
            found |= {m[1] for m in heirs if not _BUILDS.search(_class_at(doc, m.start()))}
    return found


def _is_imported_at(doc: Document, offset: int) -> bool:
    return any(unit.role == "import" for unit in doc.units_at(offset))


def _class_at(doc: Document, offset: int) -> str:
    node = doc.class_at(offset)
    return doc.text_of(node) if node else ""


def lists_named(tree: Tree, names: Iterable[str]) -> Iterator[Group]:
    """Every list of arguments or parameters that follows one of the names."""
    wanted = "|".join(map(re.escape, sorted(set(names) - {""})))
    if not wanted:
        return
    # A word such as `main` is in many files. Only those that may call or define it are parsed.
    may_call = re.compile(
        rf"\b(?:{wanted})(?:<[^()\n]*>)?\s*(?:\(|\.\s*__init__)"
        rf"|(?:(?:class|enum|record|object|extends)\s+|\()(?:\w+\.)*(?:{wanted})\b"
        rf"|partial\s*\((?s:.){{0,300}}?\b(?:{wanted})\b".encode()
    )
    for path in tree.grep(rf"\b(?:{wanted})\b", PROGRAM_ENDINGS):
        if not may_call.search(data := tree.read(path) or b"") or untouchable(tree, path):
            continue
        if (doc := read(path, data)).language.is_program:
            yield from lists_in(doc, f"{wanted}|this|super|cls|__init__|constructor|partial")


def literals_of(tree: Tree, struct: str) -> Iterator[Group]:
    """The values of each literal of a Go struct."""
    literal = rf"(?<![\w\]*]){struct}\{{"
    for path in (path for path in tree.grep(literal) if path.endswith(".go")):
        doc = read(path, tree.read(path) or b"")
        for match in re.finditer(literal, doc.text):
            nodes = doc.nodes_at(match.end() - 1)[-2:]
            yield from (doc.group_of(node) for node in nodes if node.type == "literal_value")


def lists_in(doc: Document, pattern: str) -> Iterator[Group]:
    for match in re.finditer(rf"\b(?:{pattern})(?:<[^()\n]*>)?\s*\(", doc.text):
        for node in doc.nodes_at(match.end() - 1)[-2:]:
            if doc.language.role_in(node.type) in ("argument", "parameter"):
                yield doc.group_of(node)
