"""The class of the object that a member is read from, as far as written types show it."""

import re
from collections.abc import Iterator
from functools import cache
from posixpath import basename, dirname
from typing import TYPE_CHECKING, NamedTuple

from ..languages import PROGRAM_ENDINGS
from ..reading.document import Document, read
from ..reading.lexing import masked, top_level
from ..tree import Tree
from .hits import Hit

if TYPE_CHECKING:
    from tree_sitter import Node

_MAX_STEPS = 6
_BODIES = ("body", "block", "object_type")
_ARGUMENTS = r"\((?:[^()]|\([^()]*\))*\)"
_GO_TYPE = r"(?:\*|\[\w*\]|map\[[\w.]+\]|\.\.\.)*(?P<type>[A-Za-z_][\w.]*)"
_TYPE = r"""(?:Optional\[)?["']?(?P<type>[A-Z][\w.]*)"""
# What gives the name `{0}` a type, or a value that has one.
_DECLARATIONS = {
    "go": (
        rf"(?:^\s*|[(,]\s*|\bvar ){{0}}(?:, \w+)* +{_GO_TYPE}",
        rf"\b{{0}}{_ARGUMENTS} \(?(?:\w+ )?{_GO_TYPE}",
        r"\bfor \w+, {0} := range (?P<value>.+) \{{",
        r"(?<!, )\b{0}(?:, \w+)* :?= (?!range\b)(?P<value>.+)",
    ),
    "java": (
        r"\b(?P<type>[A-Z][\w.]*)(?:<[^=;(){{}}]*>)?\s+{0}\s*[=;,:()]",
        r"\bvar {0} = (?P<value>.+)",
    ),
    "": (
        rf"\b{{0}}[?!]?\s*: {_TYPE}",
        rf"\b{{0}}{_ARGUMENTS}\s*(?::|->)\s*(?:Promise<)?{_TYPE}",
        r"\b{0} = (?!None\b|null\b)(?:await )?(?P<value>.+)",
    ),
}


class Class(NamedTuple):
    doc: Document
    node: Node


class Instances:
    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self._defining = cache(self._files_defining)

    def receiver_of(self, hit: Hit) -> Class | None:
        """For a key of a Go literal, the struct that it fills."""
        doc, nodes = hit.doc, hit.doc.nodes_at(hit.start)
        if hit.is_member:
            access = next((n for n in reversed(nodes) if n.start_byte < hit.token.start - 1), None)
            written = doc.text[access.start_byte : hit.token.start] if access else ""
            return self._value(doc, written.rstrip("?!. \t\r\n"), hit.start, _MAX_STEPS)
        literal = next((n for n in reversed(nodes) if n.type == "composite_literal"), None)
        built = literal and re.match(_GO_TYPE, doc.text_of(literal))
        is_key = hit.subject and hit.subject.role == "entry" and hit.context == "name"
        return self._class(doc, built["type"]) if built and is_key else None

    def lineage(self, own: Class, steps: int = _MAX_STEPS) -> Iterator[Class]:
        """A class, and then those that it extends, implements or embeds."""
        yield own
        doc, node = own
        if doc.language.name == "go":
            parents = re.findall(r"^\t\*?([\w.]+)\s*(?:`|//|$)", doc.text_of(node), re.MULTILINE)
        else:
            body = next((child for child in node.children if child.type.endswith(_BODIES)), None)
            header = doc.text[node.start_byte : body.start_byte if body else node.end_byte]
            header = header if doc.language.name == "python" else top_level(header, doc.language)
            header = re.sub(r"<[^<>]*>", "", header.partition(doc.name_of(node))[2])
            parents = re.findall(r"\b[A-Z]\w*", header)
        for name in parents if steps else []:
            if (parent := self._class(doc, name)) and parent != own:
                yield from self.lineage(parent, steps - 1)

    def _value(self, doc: Document, code: str, offset: int, steps: int) -> Class | None:
        """The class of an expression that stands at an offset."""
        stated = rf".*\.\(\*?([\w.]+)\)$|(?:&|new |new\(|make\()?{_GO_TYPE}(?:<.*>)?[{{(,)]"
        built = re.match(stated, code)
        if built and (found := self._class(doc, built[1] or built["type"])):
            code = "" if built[1] else top_level(code, doc.language)[built.end() :].lstrip("\2)}")
        else:
            head = re.match(r"[&*]?([\w$]+)", code)
            if not head or not steps:
                return None
            found = self._variable(doc, head[1], offset, steps - 1)
            code = top_level(code, doc.language)[head.end() :]
        rest = re.sub(r"[(\[{]\x02*[)\]}]?|[\s?!;]", "", code)
        if not re.fullmatch(r"(?:\.[\w$]+)*", rest):
            return None
        for name in rest.split(".")[1:]:
            found = found and self._member(found, name, steps - 1)
        return found

    def _variable(self, doc: Document, name: str, offset: int, steps: int) -> Class | None:
        own = (node := doc.class_at(offset)) and Class(doc, node)
        if name in ("self", "this", "cls") and doc.language.name != "go":
            return own
        kinds = doc.language.functions.split()
        for function in (node for node in reversed(doc.nodes_at(offset)) if node.type in kinds):
            if declared := _declarations(doc, name, function.start_byte, offset):
                return self._declared(doc, max(declared, key=re.Match.start), steps)
        if own and doc.language.name in ("java", "kotlin") and name[0].islower():
            return self._member(own, name, steps)
        return self._class(doc, name) or self._function(doc, name, "", steps)

    def _member(self, own: Class, name: str, steps: int) -> Class | None:
        for doc, node in self.lineage(own):
            if declared := _declarations(doc, name, *node.byte_range):
                return self._declared(doc, declared[0], steps)
            receiver = rf"\(\w+ \*?{doc.name_of(node)}\) "
            if doc.language.name == "go" and (found := self._function(doc, name, receiver, steps)):
                return found
        return None

    def _function(self, near: Document, name: str, receiver: str, steps: int) -> Class | None:
        """The class of what a function returns."""
        form = rf"\b(?:func|def|fun|function) {receiver}{re.escape(name)}\("
        for doc, start in self._defined(near, form, ""):
            declared = _declarations(doc, name, start, start + 1000)
            own = (found for found in declared if "(" in found[0] and found.lastgroup == "type")
            return next((self._declared(doc, found, steps) for found in own), None)
        return None

    def _declared(self, doc: Document, found: re.Match[str], steps: int) -> Class | None:
        if found.lastgroup == "type":
            return self._class(doc, found["type"])
        value = masked(found["value"], doc.language).strip()
        return self._value(doc, value, found.start(), steps - 1) if steps > 0 else None

    def _class(self, near: Document, written: str) -> Class | None:
        package, _, name = written.rpartition(".")
        if not (name[:1].isupper() or near.language.name == "go"):
            return None
        form = rf"\b(?:class|interface|type|record|enum|object) {re.escape(name)}\b"
        found = self._defined(near, form, package)
        nodes = ((doc, doc.class_at(doc.text.index(f" {name}", at) + 1)) for doc, at in found)
        classes = [Class(doc, node) for doc, node in nodes if node and doc.name_of(node) == name]
        return classes[0] if len(classes) == 1 else None

    def _defined(self, near: Document, form: str, package: str) -> list[tuple[Document, int]]:
        """The definitions that a name can mean in a file: its own, or those of its package."""
        paths = [near.path]
        if package or not re.search(form, near.text):
            paths = self._defining(form)
            beside = [path for path in paths if dirname(path) == dirname(near.path)]
            named = [path for path in paths if basename(dirname(path)) == package]
            paths = (named if package else beside) if near.language.name == "go" else paths
        docs = (read(path, self.tree.read(path) or b"") for path in paths)
        return [
            (doc, found.start())
            for doc in docs
            if doc.language.is_program
            for found in re.finditer(form, doc.text)
            if doc.context_at(found.start()) == "name"
        ]

    def _files_defining(self, form: str) -> list[str]:
        return self.tree.grep(form, PROGRAM_ENDINGS)


def _declarations(doc: Document, name: str, start: int, end: int) -> list[re.Match[str]]:
    forms = _DECLARATIONS.get(doc.language.name, _DECLARATIONS[""])
    return [
        found
        for form in forms
        for found in re.compile(form.format(re.escape(name)), re.M).finditer(doc.text, start, end)
        if doc.context_at(found.end() - 1) != "comment" or found.lastgroup == "value"
        if found.end() < end or found.lastgroup == "type"
    ]


def declares(own: Class, name: str) -> bool:
    return bool(_declarations(own.doc, name, *own.node.byte_range))
