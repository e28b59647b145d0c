"""Where a name occurs, and whether each occurrence is the name, a derived one or a longer one."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property

from ....state import BadInput
from .. import names
from ..reading.document import Context, Document, read
from ..reading.lexing import Span, as_offsets
from ..reading.units import Unit
from ..tree import Tree

MAX_HITS = 50_000
# Words that make an accessor, a constant or a helper out of a parameter's name.
PREFIXES = names.word_set(
    "get set is has with default env opt arg param flag key test validate parse clear"
)
SUFFIXES = names.word_set("flag default env var opt option arg param key field")

_NAME = re.compile(r"\w*")
_KEY = re.compile(r"(?:(?:[\w-]|\\(?=_)|(?<=_)\\)*\w)?")
_DOTTED_KEY = re.compile(r"(?:[\w.-]*\w)?")
_RECEIVER_BACKWARDS = re.compile(r"\.[?!]*((?:\)\()?[\w$]+(?:\.\??(?:\)\()?[\w$]+)*)")


@dataclass(eq=False)
class Hit:
    doc: Document
    start: int
    end: int
    token: Span
    """The whole identifier or key around it."""

    @property
    def spelling(self) -> str:
        return self.doc.text[self.start : self.end]

    @property
    def word(self) -> str:
        return self.token.of(self.doc.text)

    @cached_property
    def affixes(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        text = self.doc.text
        before, after = text[self.token.start : self.start], text[self.end : self.token.end]
        return names.words(before), names.words(after)

    @property
    def is_exact(self) -> bool:
        return self.affixes == ((), ())

    @cached_property
    def context(self) -> Context:
        return self.doc.context_at(self.start)

    @property
    def is_prose(self) -> bool:
        return self.context in ("comment", "message")

    @cached_property
    def units(self) -> list[Unit]:
        """Innermost first."""
        return self.doc.units_at(self.start)

    @cached_property
    def owners(self) -> list[str]:
        return self.doc.owners_at(self.start)

    @cached_property
    def subject(self) -> Unit | None:
        """The unit whose name or key it is."""
        return next((u for u in self.units if u.head.holds(self.start) and not u.is_guard), None)

    @property
    def before(self) -> str:
        return self.doc.line_before(self.token.start)

    @property
    def after(self) -> str:
        return self.doc.text[self.token.end : self.token.end + 80].partition("\n")[0]

    @property
    def is_member(self) -> bool:
        return self.context == "name" and self.before.endswith(".") and self.before[-3:] != "..."

    @cached_property
    def receiver(self) -> str:
        """What a member is read from: `a.b` for `a.b.name`."""
        backwards = self.is_member and _RECEIVER_BACKWARDS.match(self.before[::-1])
        return backwards[1][::-1] if backwards else ""

    @cached_property
    def declares(self) -> bool:
        """Whether it is the name of a parameter, field, constant or setting, not a use of one."""
        unit = self.subject
        if not unit or not unit.binding or self.is_prose or unit.role == "argument":
            return False
        if not self.doc.language.is_program or unit.role == "parameter":
            return True
        if unit.role == "binding":
            return any(outer.role == "parameter" for outer in self.units)
        if not self.doc.function_at(self.start):
            return True
        return self.before.endswith(("self.", "this.")) or self._is_field(unit)

    @staticmethod
    def _is_field(unit: Unit) -> bool:
        return bool(unit.group.node and unit.group.node.type == "field_declaration_list")


@cache
def regex(name: str) -> re.Pattern[str]:
    return re.compile(as_offsets(names.pattern(name).encode()))


def hits_in(doc: Document, name: str, span: Span | None = None) -> Iterator[Hit]:
    for match in regex(name).finditer(doc.text, *(span or (0, len(doc.text)))):
        hit = Hit(doc, match.start(), match.end(), _token(doc, Span(*match.span()), _NAME))
        in_code = doc.language.is_program and hit.context in ("name", "type")
        if in_code and re.search(r"[-.]", match[0]):
            continue
        if not in_code:
            hit.token = _token(doc, hit.token, _DOTTED_KEY if "." in match[0] else _KEY)
        yield hit


def _token(doc: Document, span: Span, letters: re.Pattern[str]) -> Span:
    before = doc.text[max(0, span.start - 100) : span.start]
    lead, tail = letters.match(before[::-1]), letters.match(doc.text, span.end)
    start = span.start - (lead.end() if lead else 0)
    escaped = start < span.start and doc.text[start - 1 : start] == "\\"
    end = tail.end() if tail else span.end
    if doc.language.name == "python" and "__" in doc.text[start:end]:
        # Two underscores join the names in a query's path, as in `owner__name__contains`.
        start = span.start if re.search(r"[^\W_]__\Z", doc.text[start : span.start]) else start
        end = span.end if re.match(r"__[^\W_]", doc.text[span.end : end]) else end
    return Span(min(start + escaped, span.start), end)


def find_hits(tree: Tree, name: str, paths: Iterable[str]) -> list[Hit]:
    texts = {path: data for path in paths if (data := tree.read(path))}
    counter = names.byte_regex(name)
    if sum(len(counter.findall(data)) for data in texts.values()) > MAX_HITS:
        raise BadInput(f"`{name}` occurs more than {MAX_HITS:,} times: narrow it with a scope.")
    return [hit for path, data in texts.items() for hit in hits_in(read(path, data), name)]
