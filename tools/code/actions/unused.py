"""What a removal leaves unused: imports, which go too, and local variables, which are open."""

import re
from collections import Counter, defaultdict

from .. import names
from ..finding.hits import Hit, find_hits, hits_in
from ..reading.document import Document
from ..reading.lexing import Span
from ..reading.units import Unit
from ..tree import Tree
from ..writing import layout
from .decision import Decision, edited, undecided

_WORD = re.compile(r"(?<![\w$])[A-Za-z_$][\w$]*")
_IMPORT = re.compile(r"""import\b|(?:const|let|var) \w+ = require\(|(?:\w+ )?"[\w./-]+"$""")
_VARIABLES = ("statement", "parameter", "binding")
_REQUIRED = re.compile(r"(?:const|let|var) \{[^{}]*\} = require\(")


def left_unused(decisions: list[Decision]) -> list[Decision]:
    removed = defaultdict[Document, list[Span]](list)
    for decision in decisions:
        if decision.fate == "edited" and decision.hit.doc.language.is_program:
            removed[decision.hit.doc] += [Span(s.start, s.end) for s in decision.splices]
    return [found for doc, spans in removed.items() for found in _unused_in(doc, spans)]


def open_if_still_used(tree: Tree, decisions: list[Decision], name: str) -> list[Decision]:
    """A variable or function of another name cannot go while what stays refers to it."""
    going = {d.unit for d in decisions if d.unit and d.fate == "edited"}
    checked = list[Decision]()
    for made in decisions:
        unit = made.unit if made.fate == "edited" else None
        if unit and not names.spelt_in(unit.name, name) and _is_used(tree, unit, going):
            made = undecided(made.hit, f"{unit.name} is still used", unit, made.splices)
        checked.append(made)
    return checked


def _is_used(tree: Tree, unit: Unit, going: set[Unit]) -> bool:
    doc, written = unit.doc, unit.head.of(unit.doc.text)
    is_variable = unit.role in _VARIABLES and unit.binding and unit.binding.value
    is_named = re.fullmatch(r"(?:self\.|this\.)?\w+", written)
    if not (doc.language.is_program and is_named and (is_variable or unit.is_function)):
        return False
    if is_variable and len(re.findall(rf"(?<![\w.]){written}\b", unit.code)) > 1:
        return False
    function = None if unit.is_function else doc.function_at(unit.start)
    if function:
        span = Span(unit.end, function.end_byte) if "." not in written else None
        uses = (
            h for h in hits_in(doc, unit.name, span) if h.receiver == written.rpartition(".")[0]
        )
    else:
        uses = find_hits(tree, unit.name, tree.grep(rf"\b{unit.name}\b", doc.language.suffixes))
    return any(
        hit.word == unit.name and hit.context == "name" and going.isdisjoint(hit.units)
        for hit in uses
        if not (hit.subject and (hit.subject.definition or hit.subject.role == "argument"))
    )


def _unused_in(doc: Document, removed: list[Span]) -> list[Decision]:
    gone = {m.start(): m[0] for span in removed for m in _WORD.finditer(doc.text, *span)}
    words = {word for at, word in gone.items() if doc.context_at(at) in ("name", "type")}
    left = [m for m in _WORD.finditer(doc.text) if m[0] in words and m.start() not in gone]
    hits = [Hit(doc, *m.span(), Span(*m.span())) for m in left]
    imports = {hit: unit for hit in hits if (unit := _import_at(hit))}
    uses = [hit for hit in hits if hit not in imports and hit.context != "comment"]
    used = {hit.word for hit in uses}
    going = {unit: hit for hit, unit in imports.items() if hit.word not in used}
    found = [] if doc.path.endswith("__init__.py") else _without_imports(going)
    counts = Counter((hit.word, doc.function_at(hit.start)) for hit in uses)
    emptied = {(word, doc.function_at(at)) for at, word in gone.items()}
    for hit in uses:
        place, unit = (hit.word, doc.function_at(hit.start)), hit.subject
        is_variable = unit and unit.role == "statement" and unit.binding and not hit.is_member
        is_last = place[1] and counts[place] == 1 and place in emptied
        if unit and is_variable and is_last and unit.head == hit.token and hit.context == "name":
            reason = f"nothing uses {hit.word} any more"
            found.append(undecided(hit, reason, unit, layout.remove(unit, None)))
    return found


def _without_imports(going: dict[Unit, Hit]) -> list[Decision]:
    whole = dict[Unit, Hit]()
    for unit, hit in going.items():
        is_part = unit.role in ("import", "binding")
        is_all = is_part and all(other in going for other in unit.group.units)
        whole.setdefault(hit.units[hit.units.index(unit) + 1] if is_all else unit, hit)
    return [
        edited(hit, f"nothing uses {hit.word} any more", unit, layout.remove(unit, None, whole))
        for unit, hit in whole.items()
    ]


def _import_at(hit: Hit) -> Unit | None:
    """The unit that imports the hit's word and nothing else."""
    unit = hit.units[0] if hit.units else None
    if not unit or hit.doc.function_at(hit.start):
        return None
    if unit.role == "import":
        return (
            unit
            if not re.match(r"\s+as\b", hit.after) and "export" not in hit.units[1].text[:6]
            else None
        )
    if unit.role == "binding":
        return unit if unit.text == hit.word and _REQUIRED.match(hit.units[1].text) else None
    is_bound = re.match(r"""["';]*\s*$|\s+(?:from\b|= require|")""", hit.after)
    return unit if _IMPORT.match(unit.text) and is_bound and "," not in unit.text else None
