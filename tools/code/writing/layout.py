"""Putting a unit into its group, or taking one out, with the layout of its neighbours."""

import re
from collections.abc import Collection

from ....state import Splice
from ..reading.document import Document
from ..reading.lexing import Span, as_unicode, masked
from ..reading.units import NOTES, Unit

_NARROWEST_LIMIT = 79
_JOINED = ("operand", "piece", "link")


def splice(span: Span | tuple[int, int], text: str) -> Splice:
    return Splice(span[0], span[1], as_unicode(text))


def newline_at(doc: Document, offset: int) -> str:
    """The ending of the line at an offset, or else of the line before it."""
    line = doc.line_at(offset)
    ending = doc.text[line.end : line.end + 2] or doc.text[max(0, line.start - 2) : line.start]
    return "\r\n" if ending == "\r\n" else "\n"


def indent_of(unit: Unit) -> str:
    return re.sub(r"\S", " ", unit.doc.line_before(unit.start))


def starts_line(unit: Unit) -> bool:
    return not unit.doc.line_before(unit.start).strip(" \t-" if unit.role == "setting" else " \t")


def _tail(unit: Unit) -> tuple[str, Span | None] | None:
    """The separator and comment after a unit, or None where more code follows on its line."""
    line = unit.doc.line_at(unit.end)
    rest = unit.doc.text[unit.end : line.end]
    match = re.fullmatch(r"\s*([,;]?)(\s*)", masked(rest, unit.doc.language))
    if not match:
        return None
    start = unit.end + (match.end(1) if match[1] else 0)
    return match[1], Span(start, line.end) if unit.doc.text[start : line.end].strip() else None


def comment_after(unit: Unit) -> Span | None:
    """With the spaces before it."""
    tail = _tail(unit)
    return tail[1] if tail and starts_line(unit) else None


def comment_above(unit: Unit) -> Span | None:
    doc, start = unit.doc, None
    if not starts_line(unit) or unit.role in NOTES:
        return None
    marks = (*doc.language.comments, *(["*"] if "/*" in doc.language.comments else []))
    line = doc.line_at(unit.start)
    end, floor = line.start, unit.previous.end if unit.previous else 0
    while line.start > floor and (line := doc.line_at(line.start - 1)).start >= floor:
        text = line.of(doc.text).lstrip()
        if not text.startswith(marks) or text.startswith("#!"):
            break
        start = line.end - len(text)
        if text[0] == "*" and doc.root and (whole := doc.comment_at(start)):
            # A block comment is taken whole, though some of its lines may have no star.
            start, line = whole.start, doc.line_at(whole.start)
    return None if start is None else Span(start, doc.line_at(end - 1).end)


def _blank_lines(doc: Document, offset: int, step: int) -> int:
    """How many blank lines there are above (-1) or below (1) the line at an offset."""
    count, line = 0, doc.line_at(offset)
    while (offset := line.start - 1 if step < 0 else doc.text.find("\n", line.end) + 1) > 0:
        line = doc.line_at(offset)
        if offset >= len(doc.text) or line.of(doc.text).strip():
            break
        count += 1
    return count


def _spacing(unit: Unit) -> int:
    """The blank lines that part a unit from those of its kind."""
    doc, top = unit.doc, (comment_above(unit) or unit.span).start
    gaps = [_blank_lines(doc, top, -1)] if unit.previous else []
    gaps += [_blank_lines(doc, unit.end, 1)] if unit.next else []
    if unit.role == "section" or (
        unit.definition and "\n" in unit.text and unit.text[-3:] != "..."
    ):
        return min(filter(None, gaps), default=1)
    if not gaps and unit.doc.language.name == "hcl":
        return int("\n" in unit.text)
    return min(gaps, default=0) if len(gaps) > 1 or "\n" in unit.text or top < unit.start else 0


def insert_after(anchor: Unit, text: str, above: str = "", beside: str = "") -> list[Splice]:
    """Add a unit. `above` and `beside` are its comments, kept where it gets a line to itself."""
    doc, end = anchor.doc, (anchor.end, anchor.end)
    if anchor.role in _JOINED:
        return [splice(end, _joint(anchor) + text)]
    separator, tail = anchor.group.separator, _tail(anchor)
    if not starts_line(anchor) or (anchor.next and not tail):
        return [splice(end, _inline_gap(anchor, text) + text)]
    newline, indent = newline_at(doc, anchor.end), indent_of(anchor)
    if (
        anchor.role == "line"
        and not text.endswith("\\")
        and doc.text[: anchor.start].rstrip()[-1:] == "\\"
    ):
        newline = " \\" + newline
    lines = newline * (1 + _spacing(anchor)) + indent + (above and above + newline + indent) + text
    if not tail or (separator and not tail[0] and not tail[1]):
        return [splice(end, separator + lines)]
    line_end = doc.line_at(anchor.end).end
    missing = [splice(end, separator)] if separator and not tail[0] else []
    return [*missing, splice((line_end, line_end), lines + tail[0] + beside)]


def insert_before(anchor: Unit, text: str) -> list[Splice]:
    gap = newline_at(anchor.doc, anchor.start) + indent_of(anchor) if starts_line(anchor) else " "
    return [splice((anchor.start, anchor.start), text + anchor.group.separator + gap)]


def _joint(unit: Unit) -> str:
    """What joins two operands or links here."""
    doc = unit.doc
    left, right = (unit.previous, unit) if unit.previous else (unit, unit.next)
    if not left or not right:
        gap = doc.line_before(unit.start)
        return f" {unit.group.separator} " if gap.strip() else newline_at(doc, unit.start) + gap
    return re.sub(r"[ \t]+(?=\r?\n)", "", masked(doc.text[left.end : right.start], doc.language))


def _inline_gap(anchor: Unit, text: str) -> str:
    doc, units = anchor.doc, anchor.group.units
    separator = anchor.group.separator
    if anchor.role == "statement" and not anchor.text.endswith(";"):
        separator = "," if doc.text[anchor.end : anchor.end + 1] == "," else ";"
    line = doc.line_at(anchor.end)
    first = next((unit for unit in [anchor, *anchor.peers] if starts_line(unit)), None)
    if first and anchor.role != "statement":
        widths = map(len, doc.text[doc.line_at(units[0].start).start : units[-1].end].split("\n"))
        if line.end - line.start + len(text) + 2 > max(_NARROWEST_LIMIT, *widths):
            return separator + newline_at(doc, anchor.end) + indent_of(first)
    tight = anchor.previous and doc.text[anchor.previous.end : anchor.start] == separator
    return separator + ("" if tight else " ")


def remove(unit: Unit, above: Span | None, going: Collection[Unit] = ()) -> list[Splice]:
    """Take a unit out, with the comment `above` it. `going` are the others that are removed."""
    doc, group = unit.doc, unit.group
    if unit.role == "link":
        return [splice((len(doc.text[: unit.start].rstrip()), unit.end), "")]
    staying = next((peer for peer in group.units if peer is not unit and peer not in going), None)
    if not staying and not unit.next and (filler := _filler(unit)):
        return [splice(unit.span, filler)]
    if not unit.peers and (inside := _inside_brackets(unit, above)):
        return [splice(inside, "")]
    tail = _tail(unit)
    if unit.role in _JOINED or not tail or doc.line_before(unit.start).strip():
        return [splice(_inline_span(unit), "")]
    spans = [_line_span(unit, above)]
    continued = re.compile(r"[ \t]*\\\r?\n\Z").search(
        doc.text, max(0, spans[0].start - 80), spans[0].start
    )
    if continued and unit.role == "line" and not unit.text.endswith("\\"):
        return [splice((continued.start(), unit.end), "")]
    if group.separator and not tail[0] and not unit.next:
        before = (peer for peer in reversed(group.units[:-1]) if peer not in going)
        if (last := next(before, None)) and not _needs_its_comma(last):
            comma = doc.text.index(group.separator, last.end)
            spans.append(Span(comma, comma + 1))
    return [splice(span, "") for span in spans]


def _inside_brackets(unit: Unit, above: Span | None) -> Span | None:
    """All that a list's brackets hold, where that is only the unit: they close up."""
    node, text = unit.group.node, unit.doc.text
    if not node or not unit.group.separator or text[node.start_byte] not in "([{":
        return None
    inside = Span(node.start_byte + 1, node.end_byte - 1)
    rest = text[inside.start : (above or unit).start] + text[unit.end : inside.end]
    return None if rest.strip(", \t\r\n") else inside


def _filler(unit: Unit) -> str:
    """What must stand in a block that has lost its last unit."""
    node = unit.group.node
    fillers = {
        "block": unit.doc.language.empty_block,
        "block_mapping": "{}",
        "block_sequence": "[]",
    }
    return fillers.get(node.type, "") if node else ""


def _needs_its_comma(unit: Unit) -> bool:
    """A Python tuple of one is no tuple without it."""
    node = unit.group.node
    return bool(node and node.type == "tuple" and len(unit.group.units) == 2) and (
        unit.doc.language.name == "python"
    )


def _inline_span(unit: Unit) -> Span:
    text, previous, following = unit.doc.text, unit.previous, unit.next
    if following and (not previous or "\n" not in text[unit.end : following.start]):
        return Span(unit.start, following.start)
    if not previous:
        end = unit.end + (text[unit.end : unit.end + 1] == ",")
        padding = text[unit.start - 1] == " " == text[end : end + 1]
        return Span(unit.start - padding, end + padding)
    gap = text[previous.end : unit.start]
    if _needs_its_comma(previous):
        return Span(previous.end + gap.index(",") + 1, unit.end + (text[unit.end] == ","))
    has_comment = masked(gap, unit.doc.language) != gap and unit.role not in _JOINED
    return unit.span if has_comment else Span(previous.end, unit.end)


def _line_span(unit: Unit, above: Span | None) -> Span:
    doc = unit.doc
    start, end = doc.line_at((above or unit.span).start).start, doc.line_at(unit.end).end
    before, after = _blank_lines(doc, start, -1), _blank_lines(doc, end, 1)
    below = doc.text.find("\n", end) + 1
    for _ in range(min(before, after) if unit.next else before if unit.previous else 0):
        start = doc.line_at(start - 1).start
    for _ in range(after if unit.next and not unit.previous and not before else 0):
        below = doc.text.find("\n", below) + 1
    if below:
        return Span(start, below)
    return Span(doc.line_at(start - 1).end if start else 0, end)
