"""Turning a syntax tree's lists, operator chains and method chains into groups of units."""

import re
from typing import TYPE_CHECKING

from .lexing import STRING, Span
from .units import Group

if TYPE_CHECKING:
    from tree_sitter import Node

    from .document import Document

_COMMA_ROLES = ("parameter", "argument", "entry", "element", "binding", "import", "column")
_OPENERS = ("(", "[", "{", "import", "->", "object_start", "tuple_start")
_CLOSERS = (")", "]", "}", "object_end", "tuple_end", "enum_body_declarations", ";")
_NOT_UNITS = ("CharData", "Name", "line_continuation")
_LABELLED_FIELD = re.compile(r"\w+=(?P<quote>'?)(?:\$?\{[^{}]*\}|\$\w+)(?P=quote)")


def is_comment(node: Node) -> bool:
    return node.type.lower().endswith(("comment", "marginalia"))


def list_group(doc: Document, node: Node) -> Group:
    role = doc.language.role_in(node.type) or ""
    children = [child for child in node.children if not is_comment(child)]
    opener = next((i for i, child in enumerate(children) if child.type in _OPENERS), -1)
    children = children[opener + 1 :]
    group = Group(doc, role, "," if role in _COMMA_ROLES else "", node)
    if not group.separator:
        for child in children:
            unwanted = child.type in _NOT_UNITS + _CLOSERS or child.type in (
                "bare_key",
                "dotted_key",
            )
            if child.is_named and not unwanted and (role != "decorator" or child.type == role):
                group.add(child.start_byte, _end_of(doc, child), child)
        return group
    parts: list[list[Node]] = [[]]
    for child in children:
        if child.type in _CLOSERS:
            break
        if child.type == ",":
            parts.append([])
        elif child.type not in _OPENERS + _NOT_UNITS:
            parts[-1].append(child)
    for part in filter(None, parts):
        group.add(part[0].start_byte, part[-1].end_byte, part[0])
    return group


def _end_of(doc: Document, node: Node) -> int:
    """Where a node's code ends. Grammars hang the comments that follow a block on that block."""
    while node.child_count and (kept := [c for c in node.children if not is_comment(c)]):
        if kept[-1].type == "block_scalar" or doc.text[kept[-1].end_byte : node.end_byte].strip(
            " \t\r\n"
        )[:1] not in ("", "#"):
            break
        node = kept[-1]
    return node.start_byte + len(doc.text[node.start_byte : node.end_byte].rstrip())


def operator_of(node: Node) -> str:
    operator = node.child_by_field_name("operator")
    return operator.type if operator else ""


def operand_group(doc: Document, node: Node) -> Group:
    """The operands of `a && b && c`. In a built-up string, a label stays with its value."""
    operator, operands = operator_of(node), list[Span]()
    group, left = Group(doc, "operand", operator, node), node
    while left.type == node.type and operator_of(left) == operator:
        operands.append(Span(*left.children[-1].byte_range))
        left = left.children[0]
    operands = [Span(*left.byte_range), *reversed(operands)]
    labels = [
        index
        for index, span in enumerate(operands)
        if re.fullmatch(STRING, text := span.of(doc.text)) and re.search(r"\w\W*[=:]", text)
    ]
    if operator != "+" or not labels:
        for span in operands:
            group.add(*span)
        return group
    for index, span in enumerate(operands):
        closes_quote = re.fullmatch(r"""["']\\?["']["']""", span.of(doc.text))
        if group.units and (index - 1 in labels or closes_quote) and index not in labels:
            group.units[-1].end = span.end
        else:
            group.add(*span, role="piece")
    return group


def link_group(doc: Document, node: Node) -> Group:
    """The calls of `a.b(1).c(2)`, each from its dot to its closing bracket."""
    links, call = list[Span](), node
    while receiver := receiver_of(doc, call):
        gap = re.compile(r"\s*").match(doc.text, receiver.end_byte)
        links.append(Span(gap.end() if gap else receiver.end_byte, call.end_byte))
        call = receiver
    first = re.search(r"\s(\.\w+\()", doc.text[call.start_byte : call.end_byte].split("(")[0] + "(")
    links += [Span(call.start_byte + first.start(1), call.end_byte)] if first else []
    group = Group(doc, "link", "", node)
    for link in reversed(links):
        if doc.text[link.start] in ".?":
            group.add(*link)
    return group


def receiver_of(doc: Document, call: Node) -> Node | None:
    """The call whose result this call is made on."""
    node = call
    for _ in range(2):
        if not node.child_count:
            break
        node = node.children[0]
        if node.type in doc.language.calls.split():
            return node
    return None


def field_group(doc: Document, node: Node) -> Group:
    """The fields of a formatted string such as "Loan(amount={amount}, rate={rate})"."""
    group = Group(doc, "piece", ",")
    matches = list(_LABELLED_FIELD.finditer(doc.text, *node.byte_range))
    for match in matches if len(matches) > 1 else []:
        group.add(*match.span())
    gaps = {doc.text[unit.end : unit.next.start] for unit in group.units if unit.next}
    return group if gaps == {", "} else Group(doc, "piece")
