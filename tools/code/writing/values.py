"""Values: where a unit states a default, and how the ticket's value is written there."""

import json
import re
from html import escape
from typing import NamedTuple

from ..languages import Language
from ..reading.lexing import STRING, Span, is_prose, masked, strings_and_comments, top_level
from ..reading.units import Unit
from .types import is_plain, kind_of

_NUMBER = r"-?\d[\w.]*"
_CONSTANT = r"(?:[Tt]rue|[Ff]alse|TRUE|FALSE|None|null|NULL|nil|undefined)\b"
_PRODUCT = rf"(?:{_NUMBER}|time\.\w+)(?:\s*\*\s*(?:{_NUMBER}|time\.\w+))*"
LITERAL = rf"(?:{STRING}|{_PRODUCT}|{_CONSTANT}|\[\]|\{{\}}|\(\))"
_NEUTRAL = re.compile(
    r"""none|null|nil|undefined|false|~|0(?:\.0*)?[lfd]?|""|''|\[\]|\{\}|\(\)|\.\.\.|"""
    r"|(?:\w+\.)*_?(?:not_?set|unset|missing|not_?given|undefined|empty\w*\(\))",
    re.IGNORECASE,
)
_NAMED = r"(?:[\w.]*\.)?[A-Z]\w*"
_VALUE = rf"(?P<value>{LITERAL}|{_NAMED}\b(?![.(]))"
_GETTER = r"(?i:get|env|setting|default|option|config|property|pop|int|bool|string|duration|var)"
_STATED = [
    re.compile(form)
    for form in (
        rf"""\b(?i:default_?(?:value|to)?)["']?\s*[=:(]\s*{_VALUE}""",
        rf"\|\s*default\s+(?P<value>{LITERAL})",
        r"\$\{[\w.-]+:[-=]?(?P<value>[^${}]*)\}",
        rf"""{_GETTER}\w{{0,9}}\(\s*(?:[&\w.]+,\s*)?"""
        rf"""(?:["'][\w.-]+["']|{_NAMED}),\s*{_VALUE}\s*[,)]""",
        rf"""{_GETTER}\w{{0,9}}\(\s*["'][\w.-]+["'](?:,\s*[\w.]*[a-z]\w*){{1,2}},"""
        rf"\s*(?P<value>{LITERAL})\s*\)",
        rf"(?:\|\||\?\?|\?:|\bor\b)\s*(?P<value>{LITERAL})(?!\s*(?:[=!<>.]|i[sn]\b|not\b))",
        rf"\b(?:try|lookup|coalesce|getOr\w+|orElse)\((?:[^()]*,\s*)?(?P<value>{LITERAL})\s*\)",
        rf"\b[Ff]ield\(\s*(?P<value>{LITERAL})\s*[,)]",
    )
]
_STATED_IN_DATA = re.compile(
    r"""^\s*(?:default|value):[ \t]*(?P<value>[^\s#{$|>][^\r\n#]*?)\s*(?:#.*)?$"""
    r"""|\svalue="(?P<quoted>[^"$]*)"|<[\w-]*value>(?P<text>[^<$]*)<""",
    re.MULTILINE,
)
_DESCRIBES = re.compile(r"""(?i)(?:description|help(?:_text)?|doc|usage|title)["']?\s*[:=(]\s*\Z""")


class Slot(NamedTuple):
    """A place that holds a value."""

    span: Span
    text: str
    rank: int
    """2 where the code calls it a default, 1 for a declaration's value, 0 for a mere assignment."""


def slots_in(unit: Unit) -> list[Slot]:
    text, doc = unit.text, unit.doc
    found = strings_and_comments(text, doc.language) if text[:1] != "#" else []
    prose = [span for kind, span in found if kind == "comment" or _is_sentence(span.of(text))]
    forms = _STATED if doc.language.is_program else [*_STATED, _STATED_IN_DATA]
    spans = {
        Span(*match.span(match.lastgroup or "value"))
        for form in forms
        for match in form.finditer(text)
        if not any(span.holds(match.start()) for span in prose)
    }
    if spans:
        return [Slot(span.moved(unit.start), span.of(text), 2) for span in sorted(spans)]
    value = unit.binding and unit.binding.value
    if not value or not _is_a_value(value.of(doc.text), unit):
        return []
    slot = Slot(value, value.of(doc.text), _rank(unit))
    return [] if _only_marks_a_key(unit, slot) else [slot]


def _is_sentence(string: str) -> bool:
    return is_prose(string) and not re.search(r"\$\{|\{\{", string)


def _only_marks_a_key(unit: Unit, slot: Slot) -> bool:
    """A map in which each of many keys has the value 1 is a set."""
    if unit.role != "entry" or slot.text != "1" or slot.rank > 1 or len(unit.peers) < 5:
        return False
    return all(re.search(r":\s*1$", peer.text) for peer in unit.peers)


def _is_a_value(text: str, unit: Unit) -> bool:
    language = unit.doc.language
    if unit.role in ("parameter", "binding"):
        return True
    if not language.is_program and language.name != "hcl":
        return not re.search(r"\$[{(\w]|\{[{%]|^[|>&*]|\n|^\{.*:", text)
    if is_plain(kind_of(text)) and text != "[]":
        return False
    items = rf"[\[(]\s*(?:{LITERAL}\s*,?\s*)*[\])]"
    duration = r"(?:\w+\.)*(?:timedelta|Duration\.\w+|Decimal)\([^()]*\)"
    return bool(re.fullmatch(rf"{LITERAL}|{_NAMED}|{items}|{duration}", text)) or is_neutral(text)


def _rank(unit: Unit) -> int:
    doc = unit.doc
    around = doc.units_at(unit.start)
    called = " ".join([*doc.owners_at(unit.start)[-1:], *(outer.name for outer in around[:3])])
    if unit.role in ("parameter", "binding") or "default" in called.lower():
        return 2
    if any(_finds_unset(outer, unit.name) for outer in around[1:2]) and not unit.previous:
        return 2
    passed = unit.role == "argument" or any(outer.role == "argument" for outer in around)
    function = doc.function_at(unit.start)
    builds = function and re.match(r"New|__init__|constructor", doc.name_of(function))
    value = unit.binding and unit.binding.value
    is_field = unit.role == "entry" or unit.text.startswith(("self.", "this."))
    if builds and is_field and value and not is_neutral(value.of(doc.text)):
        return int(not passed or "assign" in around[-1].code)
    return 0 if function or passed else 1


def _finds_unset(guard: Unit, name: str) -> bool:
    """As `if size is None` does, before it gives the size its default."""
    it = rf"""[\w$.\["']*\b{re.escape(name)}["'\]]*"""
    nothing = r"""(?:None|nil|null|["']?undefined["']?|0|""|'')"""
    form = rf"if\W+?(?:(?:not |!){it}|(?:typeof )?{it} (?:is|===?|<=) {nothing})[\s)]*"
    return guard.is_guard and re.fullmatch(form, guard.head.of(guard.doc.text)) is not None


def unquoted(value: str) -> str:
    return value[1:-1] if is_quoted(value) else value


def is_quoted(value: str) -> bool:
    return len(value) > 1 and value[0] == value[-1] and value[0] in "\"'`"


def is_neutral(value: str) -> bool:
    """None, zero, empty or false: what a parameter holds when nobody has set it."""
    return bool(_NEUTRAL.fullmatch(value) or _NEUTRAL.fullmatch(unquoted(value)))


def is_absent(value: str) -> bool:
    """Null or a marker for "not given", which suits a parameter of any type."""
    return is_neutral(value) and kind_of_value(value) is None


def meaning(value: str) -> str:
    """Equal for two ways of writing one value."""
    text = unquoted(value.strip())
    text = {"none": "null", "nil": "null", "true": "true", "false": "false"}.get(text.lower(), text)
    return re.sub(r"(?<=\d)_|(?<=\d)[lL]$|\s|^(?:[A-Za-z]\w*\.)+(?=[A-Z])", "", text)


def kind_of_value(value: str | None) -> str | None:
    forms = {
        "str": STRING,
        "bool": "(?i:true|false)",
        "int": r"-?\d[\d_]*[lL]?",
        "float": r"-?\d[\d_]*\.\d*[fFdD]?",
        "list": r"\[.*\]",
    }
    return next((kind for kind, form in forms.items() if re.fullmatch(form, value or "")), None)


def write_value(value: str, like: str, language: Language, kind: str | None = None) -> str:
    """The ticket's value in place of `like`, with that language's words and that place's quotes."""
    constants = dict[str, str](zip(("true", "false", "null"), language.constants, strict=True))
    if not is_quoted(value) and meaning(value) in constants:
        is_text = is_quoted(like) or not language.is_program
        if is_text and unquoted(like).lower() in ("true", "false") and meaning(value) != "null":
            word = meaning(value).title() if unquoted(like).istitle() else meaning(value)
            return like.replace(unquoted(like), word)
        value = constants[meaning(value)]
    if language.name in ("java", "kotlin") and re.fullmatch(
        r"-?[\d_]+L -?[\d_]+", f"{like} {value}"
    ):
        # A boxed Long takes no plain integer.
        return value + "L" * (kind in ("long", None))
    holds_text = is_quoted(like) and kind_of_value(unquoted(like)) in ("int", "float", "bool")
    is_bare_word = not is_quoted(value) and not kind_of_value(value) and not is_neutral(value)
    is_text = is_bare_word and (kind == "str" or is_quoted(like)) and not _is_code(value, language)
    if is_quoted(value) or is_text or (holds_text and kind != "str" and not is_absent(value)):
        text = unquoted(value)
        if language.name in ("lines", "xml") and not is_quoted(like):
            return escape(text) if language.name == "xml" else text
        quote = like[0] if is_quoted(like) else value[0] if is_quoted(value) else '"'
        if language.name in ("java", "kotlin", "go", "json", "hcl"):
            quote = '"'
        quote = "'" if language.name == "sql" else quote
        return value if value[0] == quote else quoted(text, quote, language)
    return value


def _is_code(value: str, language: Language) -> bool:
    is_name = re.fullmatch(rf"{_NAMED}|[\w.]+\(.*\)", value)
    return language.is_program and bool(is_name) and not re.fullmatch("[A-Z][a-z]+", value)


def quoted(text: str, quote: str, language: Language) -> str:
    if quote == "'" and language.name in ("yaml", "sql"):
        return "'" + text.replace("'", "''") + "'"
    if language.name == "xml":
        return quote + escape(text) + quote
    body = json.dumps(text, ensure_ascii=False)[1:-1].replace('\\"', '"')
    body = body.replace(quote, "'" if quote == "`" else "\\" + quote)
    if language.name in ("kotlin", "hcl") or quote == "`":
        body = body.replace("${", "$ {") if language.name != "kotlin" else body.replace("$", "\\$")
    return quote + body + quote


def descriptions_in(unit: Unit) -> list[Span]:
    """The strings in a unit that describe something: a help text, a label, a description."""
    text, language = unit.text, unit.doc.language
    if language.name == "yaml":
        found = re.finditer(
            r"^( *)(?:description|help): *(\S.*(?:\n+\1 +.*)*?)\r?$(?!\n+\1 )", text, re.M
        )
        return [Span(*match.span(2)).moved(unit.start) for match in found]
    spans = list[Span]()
    code = masked(text, language)
    for match in re.finditer(r'"\x01*"(?:\s*\+?\s*"\x01*")*', code):
        span = Span(*match.span())
        if is_labelled(text, span) or is_prose(span.of(text)):
            spans.append(span.moved(unit.start))
    return spans


def deprecations_in(unit: Unit) -> list[Span]:
    if "eprecated" not in unit.text:
        return []
    code = top_level(unit.text, unit.doc.language)
    marks = re.finditer(r"@[Dd]eprecated\b(?:\(\x02*\))?\s+", code)
    return [Span(*mark.span()).moved(unit.start) for mark in marks]


def is_labelled(text: str, span: Span) -> bool:
    """Whether the code itself calls a string a description."""
    return _DESCRIBES.search(text[max(0, span.start - 30) : span.start]) is not None
