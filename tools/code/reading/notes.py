"""The parts of a note: a docstring's entry, a list item, a table's row or a section."""

import re
from typing import NamedTuple

from .lexing import Span

_NAME = r"(?P<name>[\w$](?:[\w.$-]|\\_)*(?<![.-]))"
_FORMS = [
    re.compile(form)
    for form in (
        # JSDoc, Javadoc and KDoc
        rf"[*/#\s]*@(?:param|property|prop|arg)\s+(?:\{{(?P<type>.*?)\}}\s+)?\[?{_NAME}"
        r"(?:\s*=\s*(?P<value>[^\]\n]*))?\]?(?:[ \t]+-(?= ))?",
        # Sphinx
        rf":(?:param|type|ivar|vartype|var|arg|keyword|key)\s+(?:(?P<type>[^:\n]+)\s)?{_NAME}:",
        rf"\.\. [\w:-]+::\s+-*{_NAME}",
        # Headings and table rows
        rf"(?:#+|=+|\|)\s*(?:<a [^>]*>\s*</a>\s*)?[\[`*\s]*-*{_NAME}[\]`*]*",
        # Google and NumPy docstrings, list items and definition lists
        rf"(?:[-*+]\s+)?[\[`*]*-*{_NAME}[\]`*]*"
        r"(?:[ \t]+:[ \t]+(?P<type>[^\r\n]+)(?=\r?\n)"
        r"|(?:[ \t]*[(\[{](?P<bracketed>[^\r\n]*?)[)\]}])?"
        r"(?:[`*]*:[`*]*|[ \t]+--?(?= )|(?=\r?\n|\Z))"
        r"|(?<=[`*\]})]))",
    )
]


class Note(NamedTuple):
    name: Span
    type: Span | None
    value: Span | None
    body: int
    """Where what it says about the name starts."""


def read_note(text: str, role: str) -> Note | None:
    match = next(filter(None, (form.match(text) for form in _FORMS)), None)
    if not match and role == "row":
        match = re.match(rf"[\[`*\s]*-*{_NAME}", text)
    if not match:
        return None
    found = {part: Span(*match.span(part)) for part, text in match.groupdict().items() if text}
    type = found.get("type") or found.get("bracketed")
    return Note(found["name"], type, found.get("value"), match.end())
