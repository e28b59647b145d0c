"""Importing a name into a file, the way the repository's other files import it."""

import posixpath
import re
from collections import Counter
from typing import NamedTuple

from ....state import Splice
from ..names import shared_start
from ..reading.document import Document, read
from ..reading.units import Unit
from ..tree import Tree
from . import layout

_FILES_ASKED = 20


class _Import(NamedTuple):
    """`from a import `, `b` and nothing, or a whole statement as the item."""

    lead: str
    item: str
    tail: str


def import_of(tree: Tree, doc: Document, name: str) -> tuple[Unit, list[Splice]] | None:
    """The unit beside which the import goes, and the edit. None unless the other files agree."""
    forms = _forms_elsewhere(tree, doc, name)
    if len({re.sub(r"\W", "", "".join(form)) for form in forms}) != 1:
        return None
    form, imports = forms.most_common(1)[0][0], _imports_in(doc)
    listed = [item for unit in imports for item in _items_of(unit)]
    if same := [item for item in listed if _form_of(item)._replace(item=form.item) == form]:
        return _in_order(same, form.item)
    text = "".join(form)
    if doc.language.name == "go" and all(unit.text.startswith("import ") for unit in imports):
        if len(imports) == 1:
            return imports[0], [_as_block(imports[0], text)]
        text = f"import {text}"
    if imports:
        return _in_order(imports, text)
    package = next((unit for unit in _statements(doc) if unit.text.startswith("package ")), None)
    if not package:
        return None
    newline = layout.newline_at(doc, package.end)
    return package, [layout.splice((package.end, package.end), newline * 2 + text)]


def _as_block(lone: Unit, path: str) -> Splice:
    paths = sorted([lone.text.removeprefix("import "), path], key=_order)
    lines = ["import (", *(f"\t{path}" for path in paths), ")"]
    return layout.splice(lone.span, layout.newline_at(lone.doc, lone.end).join(lines))


def _in_order(units: list[Unit], text: str) -> tuple[Unit, list[Splice]]:
    """Beside whichever of its two neighbours in the alphabet is more like it."""
    ordered, key = sorted(units, key=lambda unit: _order(unit.text)), _order(text)
    place = sum(_order(unit.text) < key for unit in ordered)
    near = ordered[max(0, place - 1) : place + 1]
    anchor = max(near, key=lambda unit: shared_start(_order(unit.text), key))
    insert = layout.insert_before if _order(anchor.text) > key else layout.insert_after
    return anchor, insert(anchor, text)


def _order(text: str) -> str:
    """Imports are sorted by their module, wherever the statement names it."""
    return re.sub(r"""^[^"']*["']""", "", text)


def _forms_elsewhere(tree: Tree, doc: Document, name: str) -> Counter[_Import]:
    mention = rf'\bimport\b.*\b{name}\b|^\s+(?:{name},|"(?:.*/)?{name}")'
    binds = re.compile(rf"""(?:.*[\s./"])?{name}(?:"|;| from .*)?""")
    paths = [path for path in tree.grep(mention) if path.endswith(doc.language.suffixes)]
    folder, forms = posixpath.dirname(doc.path), Counter[_Import]()
    for path in sorted(paths, key=lambda p: -shared_start(p, doc.path))[:_FILES_ASKED]:
        for unit in _imports_in(read(path, tree.read(path) or b"")):
            for form in map(_form_of, _items_of(unit) or [unit]):
                is_relative = re.search(r"""from ["']?\.""", "".join(form))
                is_near = posixpath.dirname(path) == folder
                if binds.fullmatch(form.item) and (is_near or not is_relative):
                    forms[form] += 1
    return forms


def _statements(doc: Document) -> list[Unit]:
    return doc.group_of(doc.root).units if doc.root and doc.language.is_program else []


def _imports_in(doc: Document) -> list[Unit]:
    found = list[Unit]()
    for unit in _statements(doc):
        if doc.language.name == "go" and unit.text.startswith("import (") and unit.node:
            return doc.group_of(unit.node.children[-1]).units
        if re.match(r"import\b|from (?!__future__)", unit.text):
            found.append(unit)
    return found


def _items_of(statement: Unit) -> list[Unit]:
    """The names of an import that lists several."""
    doc = statement.doc
    for word in re.compile(r"(?:import\s+\(?|\{)\s*(?=\w)").finditer(doc.text, *statement.span):
        if (inner := doc.units_at(word.end())[0]).role == "import":
            return inner.group.units
    return []


def _form_of(unit: Unit) -> _Import:
    doc = unit.doc
    if unit.role != "import":
        is_go = doc.language.name == "go"
        return _Import("", unit.text.removeprefix("import ") if is_go else unit.text, "")
    statement, items = doc.units_at(unit.start)[1], unit.group.units
    lead, tail = doc.text[statement.start : items[0].start], doc.text[items[-1].end : statement.end]
    if doc.language.name == "python":
        return _Import(lead.partition(" import")[0] + " import ", unit.text, "")
    return _Import(re.sub(r"\s+", " ", lead), unit.text, re.sub(r",?\s+", " ", tail))
