"""Comments and docs for a new parameter: the sibling's form, with none of its meaning."""

import re
import textwrap
from collections.abc import Callable, Collection
from dataclasses import dataclass

from .. import names
from ..reading.lexing import Span, as_unicode, is_prose, spliced
from ..reading.notes import Note, read_note
from ..reading.units import Unit
from .layout import indent_of, newline_at
from .types import is_plain, kind_of
from .values import LITERAL, is_quoted, unquoted

_WIDTH = 88
_LINE = re.compile(
    r"""(\s*(?:[ru]?\"\"\"|'''|/\*\*?|\*(?!/)|//+|#+:?|<!--|--|;)?\s*)(.*?)"""
    r"""(\s*(?:\"\"\"|'''|\*/|-->)?\s*)""",
    re.DOTALL,
)
_DIRECTIVE = re.compile(r"(?:noqa|pragma|type:|nolint|eslint|pylint|@ts-|\+\w|:r?type:|@type\b)")
_TAG = re.compile(r"@returns?(?:\s+\{.*?\})?|:returns?:")
_HISTORY = re.compile(r"(?i)\W*(?:@since|@see|@deprecated|deprecated|\.\. version|added in|new in)")
_FILLER = names.word_set(
    "a an the of for to this is get gets set sets return returns value code link optional param "
    "field parameter option current new given instance builder it self"
)
STATED_DEFAULT = re.compile(
    r"(?i)(?P<label>@?default(?:s| value)?(?:[*_]*:[*_]*| to| is|\s?=|(?<=@default))[*_]*\s*)"
    rf"(?P<mark>\*\*|`*)(?P<value>{LITERAL}(?<!\.)|[^\s`,;)]*[^\s`,;.)])(?P=mark)"
)
_ABOUT = re.compile(r"desc|meaning|purpose|note|comment|what|effect")
_STATED_TYPE = re.compile(r"(?i)\W*type\W*:[*_\s`]*(?P<type>[\w\[\]]+)")


@dataclass(frozen=True)
class Wording:
    """What is to be said of the new parameter."""

    sibling: str
    description: str
    value: str | None
    respell: Callable[[Span], str]
    """A span of the sibling's file with the new name in it."""
    retype: Callable[[str], str]
    retype_cell: Callable[[str], str]

    def is_boilerplate(self, text: str) -> bool:
        """Whether it says nothing beyond the name and the type."""
        rest = set(names.words(as_unicode(text))) - set(names.words(self.sibling)) - _FILLER
        return all(is_plain(kind_of(word)) for word in rest)


def skeleton(line: str, name: str) -> str:
    """A comment's line without its subject's name, to compare it with a neighbour's."""
    match = _LINE.fullmatch(line)
    return " ".join(
        w for w in names.words(as_unicode(match[2]) if match else "") if w not in names.words(name)
    )


def describe_comment(unit: Unit, comment: Span, wording: Wording, shared: Collection[str]) -> str:
    """Lines that neighbours have too are kept. The first of the others becomes the description."""
    lines, described, text = list[str](), False, unit.doc.text
    for found in re.compile(r"[^\r\n]+|(?<=\n)(?=\r?\n)").finditer(text, *comment):
        match = _LINE.fullmatch(text, *found.span())
        if not match:
            continue
        leader, body, closer = match.groups()
        span, note = Span(*match.span(2)), read_note(body, "note")
        common = skeleton(body, wording.sibling) in shared and not STATED_DEFAULT.search(body)
        if not body or common or _DIRECTIVE.match(body) or wording.is_boilerplate(body):
            body = wording.retype(wording.respell(span))
        elif tag := _TAG.match(body) or (
            note and body[0] in "@:" and re.match(f".{{{note.body}}}", body)
        ):
            head = Span(span.start, span.start + tag.end())
            body = f"{wording.retype(wording.respell(head))} {_safe(wording.description)}"
        elif (default := STATED_DEFAULT.match(body)) and wording.value:
            body = _default_phrase(default, wording.value)
        elif described or _HISTORY.match(body):
            if not closer.strip() and not leader.strip(" \t*#/;-"):
                continue
            body = ""
        else:
            described, first = True, re.match(r"\w+", body)
            is_named = first and names.key(first[0]).endswith(names.key(wording.sibling))
            lead = Span(span.start, span.start + first.end()) if first and is_named else None
            gap = ": " if lead and text[lead.end] == ":" else " "
            body = (wording.respell(lead) + gap if lead else "") + _safe(wording.description)
        if body or closer.strip() or not lines or _LINE.sub(r"\2", lines[-1]):
            lines.append(leader + body + closer)
    return newline_at(unit.doc, comment.start).join(lines)


def _safe(description: str) -> str:
    """Text that cannot end the comment that it is put in."""
    return re.sub(r"\*/|\"\"\"|'''|-->|\\", " ", description).replace('"', "'").strip()


def shown_value(value: str, like: str) -> str:
    """Docs often leave out a string's quotes."""
    return value if is_quoted(like) or not unquoted(value) else unquoted(value)


def _default_phrase(stated: re.Match[str], value: str) -> str:
    shown = stated["value"]
    if shown.startswith("`"):
        mark = shown[: len(shown) - len(shown.lstrip("`"))]
        return f"{stated['label']}{mark}{value}{mark}"
    return f"{stated['label']}{stated['mark']}{value}{stated['mark']}"


def describe_note(unit: Unit, wording: Wording) -> str:
    if unit.role == "row":
        return _describe_row(unit, wording)
    if unit.role == "section":
        return _describe_section(unit, wording)
    text, note = unit.text, read_note(unit.text, unit.role)
    if note is None:
        return wording.respell(unit.span)
    edits = [(note.name, wording.respell(note.name.moved(unit.start)))]
    edits += [(note.type, wording.retype(note.type.of(text)))] if note.type else []
    if note.value:
        edits.append((note.value, wording.value) if wording.value else (_assigned(note), ""))
    head, body = spliced(text[: note.body], edits), text[note.body :]
    if re.fullmatch(rf"\s*(?!`){LITERAL}", body):
        return f"{head} {wording.value}" if wording.value else head
    is_type = re.match(r":(?:var)?type ", text) or re.fullmatch(r"\s*(?::\w+:)?`[^`]*`\s*", body)
    if is_type or wording.is_boilerplate(body):
        return head + wording.retype(wording.respell(Span(unit.start + note.body, unit.end)))
    typed = re.match(r"\s*(\w+)[.,] ", body)
    said = [wording.retype(typed[0].strip())] if typed and is_plain(kind_of(typed[1])) else []
    said.append(_safe(wording.description))
    if (default := STATED_DEFAULT.search(body)) and wording.value and "efault" not in said[-1]:
        said[-1] = said[-1].rstrip(".") + "."
        said.append(_default_phrase(default, wording.value))
        said[-1] = said[-1][0].upper() + said[-1][1:]
    return _wrapped(unit, head, body, " ".join(said))


def _assigned(note: Note) -> Span:
    """The `=30` of `[size=30]`."""
    return Span(note.name.end, (note.value or note.name).end)


def _wrapped(unit: Unit, head: str, old_body: str, body: str) -> str:
    newline, indent = newline_at(unit.doc, unit.start), indent_of(unit)
    below = re.search(r"\n([ \t]*(?:\* +)?)(?=\S)", old_body)
    starred = unit.text.startswith("*") and unit.doc.language.is_program
    hanging = below[1] if below else indent + ("*   " if starred else "    ")
    if not below and not unit.doc.language.is_program:
        return f"{head} {body}"
    lines = [len(line) for line in (indent + unit.text).splitlines()]
    width = max(72, *lines) if below else max(_WIDTH, *lines)
    gap = re.match(r"\s*\n", old_body)
    first = hanging if gap else f"{indent}{head} "
    wrapped = textwrap.wrap(
        body, width, initial_indent=first, subsequent_indent=hanging, break_long_words=False
    )
    text = newline.join(wrapped)
    return head + gap[0] + text if gap else text[len(indent) :]


def cells_of(row: Unit) -> list[tuple[str, Span]]:
    """Each cell without its padding, with its column's heading in lower case."""
    top = row
    while top.previous and top.previous.role == "row":
        top = top.previous
    headings = [cell.strip().lower() for cell in top.text.strip("|").split("|")]
    found = re.finditer(r"(?:^\|?|\|)[ \t]*((?:\\\||[^|])*?)(?=[ \t]*(?:\||$))", row.text)
    cells = [Span(*match.span(1)).moved(row.start) for match in found]
    return list(zip(headings, cells, strict=False))


def is_type_column(heading: str) -> bool:
    return "type" in heading or heading == "kind"


def _describe_row(row: Unit, wording: Wording) -> str:
    edits, text, described = list[tuple[Span, str]](), row.doc.text, False
    for heading, cell in cells_of(row):
        old = cell.of(text)
        bare = old.strip("`*_")
        if "default" in heading:
            shown = shown_value(wording.value or "", bare)
            new = old.replace(bare, shown) if bare not in ("", "-", "n/a") else wording.value or old
            new = f"`{shown}`" if old == "``" else new
            new = new if wording.value or bare in ("-", "n/a") else ""
        elif is_type_column(heading) and not cell.holds(row.head.start):
            new = wording.retype_cell(old)
        elif cell.holds(row.head.start) or (wording.is_boilerplate(old) and "desc" not in heading):
            new = wording.retype(wording.respell(cell))
        elif not described and (" " in old or not old.isascii() or _ABOUT.search(heading)):
            new, described = wording.description.replace("|", "\\|"), True
        else:
            new = "" if is_prose(old) or re.search("example|since|version", heading) else old
        padding = len(text[cell.end : row.end]) - len(text[cell.end : row.end].lstrip(" "))
        aligned = padding > 1 or any(len(p.text) == len(row.text) for p in row.peers[:2])
        width = len(old) + padding - 1 if aligned and padding else 0
        span = Span(cell.start, cell.end + max(0, padding - 1)).moved(-row.start)
        edits.append((span, new.ljust(width)))
    return spliced(row.text, edits)


def _describe_section(section: Unit, wording: Wording) -> str:
    """The heading, the lines that give a type or a default, and the description."""
    doc, newline = section.doc, newline_at(section.doc, section.start)
    spans = [Span(*m.span()) for m in re.compile(r"[^\r\n]+").finditer(doc.text, *section.span)]
    lines = [wording.respell(spans[0])]
    if len(spans) > 1 and len(set(underline := spans[1].of(doc.text))) == 1:
        lines.append(underline[0] * len(lines[0]))
    facts = list[str]()
    for line in (span.of(doc.text) for span in spans[len(lines) :]):
        default = STATED_DEFAULT.search(line)
        if default and wording.value and not re.search(r"\w", line[: default.start()]):
            facts.append(line[: default.start()] + _default_phrase(default, wording.value))
        elif _STATED_TYPE.match(line):
            facts.append(wording.retype(line))
    return (newline * 2).join([newline.join(lines), wording.description, *facts])
