"""Giving the new parameter a default where the sibling's unit has no place for one."""

import re

from ..reading.units import Unit
from ..writing import layout, values
from ..writing.copying import Copier, Copy
from .positions import Signature, is_optional

_DEFAULT_LINE = re.compile(r"\n[ \t]*(default[ \t]*[:=][ \t]*)([^\r\n]*)")


def give_to_parameter(copier: Copier, signature: Signature, copy: Copy, is_wanted: bool) -> None:
    """Python and TypeScript let no required parameter follow an optional one."""
    unit, language = signature.unit, signature.unit.doc.language
    optional = [other for other in signature.parameters if is_optional(other)]
    if language.name != "python":
        optional = [other for other in optional if "?:" in other.code]
    must = signature.position is not None and language.name != "kotlin" and optional
    if is_optional(unit) or not language.defaults or not (must or is_wanted):
        return
    equals = "=" if language.name == "python" and ":" not in copy.text else " = "
    copy.text += " DEFAULT " if language.name == "sql" else equals
    copy.text += "..." if unit.doc.path.endswith(".pyi") else copier.value_like("", unit)
    copy.has_value, copy.lacks_value = True, not copier.change.value
    if copy.lacks_value:
        copy.doubt = "it follows optional parameters, and so needs a default"


def give_to_field(copier: Copier, unit: Unit, copy: Copy) -> None:
    is_field = unit.node and unit.node.type in ("field_declaration", "public_field_definition")
    if not is_field or unit.doc.language.name == "go" or re.search(r"=|\bfinal\b", unit.code):
        return
    if not values.is_neutral(copier.change.value or ""):
        end = ";" * copy.text.endswith(";")
        copy.text = f"{copy.text.removesuffix(end)} = {copier.value_like('', unit)}{end}"
        copy.has_value = True


def give_to_block(copier: Copier, unit: Unit, copy: Copy) -> None:
    """A block that declares a setting gets a `default` line, as its neighbours write theirs."""
    value, language = copier.change.value, unit.doc.language.name
    if not value or unit.role != "setting" or _DEFAULT_LINE.search(unit.text):
        return
    lines = (_DEFAULT_LINE.search(peer.text) for peer in unit.peers)
    model, inner = next(filter(None, lines), None), re.search(r"\n([ \t]+)\w", unit.text)
    is_variable = language == "hcl" and unit.text.startswith("variable")
    if not inner or not (is_variable or (model and language == "yaml")):
        return
    if is_variable:
        column = re.search(r"\n[ \t]*(\w+ *)=", unit.text)
        key = "default ".ljust(len(column[1]) if column else 0) + "= "
        end = len(copy.text.removesuffix("}").rstrip())
    elif model and not values.is_absent(value):
        key, end = model[1], len(copy.text)
    else:
        return
    line = layout.newline_at(unit.doc, unit.start) + inner[1] + key + copier.value_like("", unit)
    copy.text, copy.has_value = copy.text[:end] + line + copy.text[end:], True
