"""The name, type and value of a declaration, an assignment or an entry."""

import re
from typing import NamedTuple

from ..languages import Language
from .lexing import Span, top_level


class Binding(NamedTuple):
    name: Span
    type: Span | None = None
    value: Span | None = None

    def moved(self, by: int) -> Binding:
        type, value = (span and span.moved(by) for span in (self.type, self.value))
        return Binding(self.name.moved(by), type, value)


# The patterns read `top_level` text: \1 fills a string and \2 fills brackets.
_MODIFIERS = (
    r"(?:(?:@[\w.:]+(?:\(\x02*\))?|public|private|protected|internal|static|final|transient"
    r"|volatile|override|open|abstract|lateinit|const|va[lr]|let|export|declare|readonly"
    r"|vararg)\s+(?![\s=:]))*"
)
_NOT_KEYWORD = r"(?!(?:return|throw|import|package|assert|new|else|try|go|defer|break|yield)\b)"
_PATH = r"[\w$#\udc80-\udcff]+(?:\.[\w$#]+|\[\x02*\])*"
_NAME = rf'(?P<name>"\x01*"|{_PATH})'
_VALUE = r"(?P<value>\S.*?)"
_END = r"\s*;?\s*"
_FORMS = {
    "name: type": rf"{_MODIFIERS}{_NOT_KEYWORD}{_NAME}[?!]?"
    rf"(?:\s*:\s*(?P<type>(?:[^=]|=>)+?))?(?:\s*=(?![=>])\s*{_VALUE})?{_END}",
    "type name": rf"{_MODIFIERS}{_NOT_KEYWORD}(?:(?P<type>[\w.]+(?:<[^=]*>)?(?:\[\]|\.\.\.)*)\s+)?"
    rf"(?P<name>{_PATH}(?:\s*,\s*\w+)*)(?:\s*=(?!=)\s*{_VALUE})?{_END}",
    "name type": rf"{_MODIFIERS}{_NOT_KEYWORD}(?P<name>{_PATH}(?:\s*,\s*\w+)*)"
    rf'(?:\s+(?P<type>[\w*\[.][^="]*?))?(?:\s*:?=(?!=)\s*{_VALUE}|\s+"\x01*")?{_END}',
}
_KEY = r'(?P<name>"\x01*"|\[\x02*\]|[\w$.\udc80-\udcff-]+)'
_ENTRY = rf"{_KEY}\s*(?::(?!:)|=(?![=>])|\sto\s)\s*{_VALUE}\s*"
_SETTING = (
    rf"(?:#\s?)?(?:-\s+(?:(?:name|key):\s+)?|(?:export|ENV|ARG|set|local|readonly)\s+)?{_KEY}"
    rf"(?:[ \t]*(?:[:?+]?=|:)[ \t]*(?P<value>[^\r\n]*?[^\s;,])?[;,]?)?[ \t]*(?:\r?\n.*)?"
)
_COLUMN = (
    rf'{_NAME}\s+(?P<type>\w+(?:\s*\(\x02*\))?).*?(?:(?i:default)\s+(?P<value>"\x01*"|\S+).*)?'
)
_BLOCK = r'\w+(?:\s+"\x01*")*?\s+(?P<name>"\x01*")\s*\{\x02*\}'
_TEMPLATE = re.compile(r"\{[{%]-?\s*(?:set\s+|\$)(?P<name>\w+)\s*:?=\s*(?P<value>.*?)\s*-?[%}]\}")
_ELEMENTS = (
    re.compile(r"<[^>]*?\s(?:name|key|id)=[\"'](?P<name>[^\"']*)"),
    re.compile(r"<[^>]*>\s*<(?:[\w-]*name|key)>(?P<name>[^<]*)<"),
    re.compile(r"<(?P<name>[\w.:-]+)[^>]*>(?:\s*(?P<value>[^<]*[^<\s])\s*</)?"),
)


def read_binding(text: str, role: str, language: Language) -> Binding | None:
    match = _match(text, role, language)
    if not match:
        return None
    parts = match.groupdict()
    type, value = (
        Span(*match.span(part)) if parts.get(part) else None for part in ("type", "value")
    )
    return Binding(Span(*match.span("name")), type, value)


def _match(text: str, role: str, language: Language) -> re.Match[str] | None:
    if language.name == "xml" and role == "setting":
        return next(filter(None, (form.match(text) for form in _ELEMENTS)), None)
    if role == "line" and (template := _TEMPLATE.fullmatch(text)):
        return template
    # A setting that is commented out still shows how the parameter is set.
    top = "#" + top_level(text[1:], language) if text[:1] == "#" else top_level(text, language)
    for form in _forms(role, language):
        if match := re.fullmatch(form, top, re.DOTALL):
            return match
    return None


def _forms(role: str, language: Language) -> list[str]:
    if role in ("setting", "line"):
        multiline = [_ENTRY] if language.name in ("hcl", "toml") else []
        return [*multiline, _BLOCK, r"(?P<name>\w+|\[\x02*\])\s*\{\x02*\}", _SETTING]
    if role in ("argument", "attribute"):
        return [_ENTRY]
    if role == "entry":
        constant = [r"(?P<name>[A-Z][A-Z\d_]*)\(\x02*\)"] if language.is_program else []
        return [_ENTRY, r"(?P<name>[\w$]+)", *constant]
    if role == "parameter" and language.name == "sql":
        return [_COLUMN]
    if role == "binding":
        return [rf"(?P<name>[\w$]+)(?:\s*:\s*[\w$]+)?(?:\s*=\s*{_VALUE})?\s*"]
    return [_FORMS[language.declares]] if role in ("statement", "parameter") else []
