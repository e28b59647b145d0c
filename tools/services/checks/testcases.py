"""Finding the single tests in a test file."""

import re
from typing import NamedTuple

from ...code.languages import language_of

_CALLED_TEST = re.compile(rb"(x?it|x?test|specify)(\.\w+)*(\(.*\))?", re.DOTALL)
_MARKED_TEST = re.compile(rb"@(\w+\.)*\w*Test\b")
_FUNCTIONS = ("function_definition", "function_declaration", "method_declaration")
_BODIES = ("block", "statement_block", "function_body")


class Case(NamedTuple):
    name: str
    line: int
    text: str
    span: tuple[int, int]
    body: int
    """Where a first statement would go, counted as a splice counts."""


def cases_in(path: str, data: bytes) -> list[Case]:
    """Test functions and methods, and calls such as `it("name", () => {...})`."""
    language = language_of(path)
    cases, nodes = list[Case](), [language.parse(data)] if language else []
    while nodes:
        node = nodes.pop()
        name, function = None, node
        if node.type in _FUNCTIONS and (named := node.child_by_field_name("name")):
            header = data[node.start_byte : named.start_byte]
            if (named.text or b"").lower().startswith(b"test") or _MARKED_TEST.search(header):
                name = named.text
        elif node.type == "call_expression" and (callee := node.child_by_field_name("function")):
            arguments = node.children[-1].named_children
            if len(arguments) > 1 and _CALLED_TEST.fullmatch(callee.text or b""):
                name = (arguments[0].text or b"")[1:-1]
                function = next((a for a in arguments if "function" in a.type), node)
        body = next((child for child in function.children if child.type in _BODIES), None)
        if name and body:
            # Kotlin's `= runTest { ... }` has its statements further in.
            is_braced = data.startswith((b"{", b"="), body.start_byte)
            brace = data.find(b"{", *body.byte_range) if is_braced else -1
            start = brace + 1 if brace >= 0 else body.start_byte
            text = data[node.start_byte : node.end_byte].decode()
            cases.append(Case(name.decode(), node.start_point[0] + 1, text, node.byte_range, start))
        else:
            nodes += reversed(node.named_children)
    return cases
