"""Units that other code knows by their place, so that they cannot come or go unasked."""

import re

from ..reading.lexing import masked
from ..reading.units import Unit

_FLAG = re.compile(r"""(?:-\s+)?["']?--?[A-Za-z][\w.-]*["']?""")


def doubt_about_place(unit: Unit) -> str | None:
    if _is_counted(unit):
        return "the entries here are numbered"
    if _FLAG.fullmatch(unit.text) and unit.role in ("element", "setting") and _has_value(unit):
        return "the next item may be its value"
    if unit.role == "element" and re.search(r"(?i)namedtuple\([^()]*\Z", _lead(unit)):
        return "a tuple's fields can be passed by position"
    if unit.doc.root is None and unit.role == "line" and _is_in_parentheses(unit):
        return "it may be passed by position, and calls are not followed in this language"
    return None


def _is_in_parentheses(unit: Unit) -> bool:
    above = unit.doc.text[max(0, unit.start - 2000) : unit.start]
    code = masked(above, unit.doc.language)
    while (shorter := re.sub(r"\([^()]*\)", "", code)) != code:
        code = shorter
    return re.search(r"\w ?\([^{}()]*\Z", code) is not None


def _lead(unit: Unit) -> str:
    start = unit.group.units[0].start
    return unit.doc.text[max(0, start - 200) : start]


def _has_value(flag: Unit) -> bool:
    return bool(flag.next and not re.match(r"""(?:-\s+)?+f?["'`]?-""", flag.next.text))


def _is_counted(unit: Unit) -> bool:
    """Members that take the next number without saying so."""
    node, language = unit.group.node, unit.doc.language.name
    if not node or "=" in unit.text.replace("= iota", ""):
        return False
    if language == "go":
        return node.type == "const_declaration" and "iota" in unit.doc.text_of(node)
    return language == "typescript" and node.type == "enum_body"


def is_numbered(unit: Unit) -> bool:
    """Enum members and wire tags: distinct whole numbers that run on."""
    if unit.role in ("parameter", "binding") or not re.search(r"[=:(]\s*\d+\W*$", unit.code):
        return False
    found = (re.search(r"[=:(]\s*(\d+)\W*$", other.code) for other in [unit, *unit.peers])
    numbers = [int(match[1]) for match in found if match]
    if len(numbers) < 2 or len(set(numbers)) < len(numbers) or len(numbers) * 2 <= len(unit.peers):
        return False
    own_class = unit.doc.class_at(unit.start)
    is_enum = own_class and "enum" in unit.doc.text_of(own_class).partition("\n")[0].lower()
    runs_on = max(numbers) - min(numbers) < len(numbers) + 1 and len(numbers) > 2
    return bool(is_enum) or runs_on or unit.doc.path.endswith((".proto", ".thrift"))
