"""Whether a new parameter has the value and the type that were asked for."""

import re
from collections.abc import Iterator

from ...state import Change
from ..code import names
from .difference import Difference
from .evidence import Evidence, quoted
from .source import tokens

LITERAL = (
    r"""(?:-?\d[\w.]*|"[^"\n]*"|'[^'\n]*'|\[\]|\{\}|(?i:true|false|none|null|nil|undefined)\b)"""
)
# What follows a name that is given a value: `= 0`, `: int = 0`, `": 0`, ` ?? 0`.
BOUND = (
    r"""(?:["']?\]?\s*(?::\s*[\w.\[\]|?<> ]+?\s*=|:=|[:=]|\?\?))\s*"""
    rf"(?P<value>{LITERAL})(?=\s*(?:[,;)}}]|$))"
)
# A look-up with a fallback, up to its key: `get("`, `getattr(options, "`.
_LOOK_UP = r"""(?i:get|pop|default)\w*\((?:\w+,\s*)?["']?[\w.]*?"""
_NOTHING = "none"
_NEUTRAL = {(), (_NOTHING,), ("0.0",), ("false",), ("[", "]"), ("{", "}")}
_SAME_WORDS = {"null": _NOTHING, "nil": _NOTHING, "undefined": _NOTHING}
_KINDS_OF_TYPE = {
    "integer": "int integer long short int32 int64 uint uint32 uint64 bigint number",
    "fraction": "float double decimal bigdecimal float32 float64 number numeric",
    "text": "str string text varchar",
    "truth": "bool boolean",
}


def same_word(token: str) -> str:
    """One form for what languages write differently: `None` and `null`, `1_000` and `1000L`."""
    word = token.lower()
    if re.fullmatch(r"-?\d[\d_]*(\.0+)?[lfd]?", word):
        return f"{word.partition('.')[0].rstrip('lfd').replace('_', '')}.0"
    return _SAME_WORDS.get(word, word)


def meaning(text: str) -> tuple[str, ...]:
    return tuple(map(same_word, tokens(text)))


def value_faults(evidence: Evidence) -> Iterator[str]:
    for change in evidence.changes:
        if change.action == "add" and change.value:
            yield from _wrong_values(evidence, change, change.value)
        if change.action == "set_value" and change.value:
            yield from _never_written(evidence, change, change.value)
        if change.action == "add" and change.type:
            yield from _wrong_types(evidence, change, change.type)


def _wrong_values(evidence: Evidence, change: Change, value: str) -> Iterator[str]:
    asked, files = meaning(value), evidence.differences("code")
    found = [(d, row, text) for d in files for row, text in _values(evidence, d, change, asked)]
    is_given = any(meaning(text) == asked for _, _, text in found)
    for difference, row, text in found:
        if meaning(text) == asked:
            continue
        # Other layers pass "not set" along, and the ticket may want a second value somewhere.
        is_other_layer = meaning(text) == (_NOTHING,) or holds(evidence.asked, meaning(text))
        is_written = is_given or (asked not in _NEUTRAL and _is_written(files, asked))
        if not (is_written and is_other_layer) and not _is_drafted(evidence, difference, row):
            place = f"{difference.path}:{row + 1}"
            yield f"{place} gives {change.parameter} the value {text}, but {value} was asked for."
    is_literal = re.fullmatch(LITERAL, value) and asked not in _NEUTRAL
    is_new = not evidence.base.grep(names.pattern(change.parameter))
    if files and is_literal and is_new and not found and not _is_written(files, asked):
        yield f"{files[0].path} adds {change.parameter}, but nothing gives it the value {value}."


def _never_written(evidence: Evidence, change: Change, value: str) -> Iterator[str]:
    """Where the draft could set the value nowhere, it must at least be in the new code."""
    due = [site for site in evidence.due(change) if site.area == "code"]
    by_person = any(site.decided_by == "person" for site in evidence.state.ledger)
    if not due or by_person or any(site.fate == "edited" for site in due):
        return
    files = evidence.differences("code")
    if re.fullmatch(LITERAL, value) and meaning(value) and not _is_written(files, meaning(value)):
        yield f"{due[0].path}:{due[0].line} should give {change.parameter} the value {value}."


def _values(
    evidence: Evidence, difference: Difference, change: Change, asked: tuple[str, ...]
) -> Iterator[tuple[int, str]]:
    """The literals that new lines give to the parameter, each with its row."""
    name, draft = change.parameter, evidence.drafted(difference.path)
    spelt = f"(?:{names.pattern(name)})"
    forms = [spelt + BOUND, rf"""{_LOOK_UP}{spelt}["']?,\s*(?P<value>{LITERAL})\)"""]
    # The draft knows forms of the repository's own, such as `Option("name", int, 0)`.
    for line in (draft.new.code[row] for row in draft.added):
        literals = re.finditer(rf"(?<![\w.]){LITERAL}", line) if names.spelt_in(line, name) else []
        for match in (match for match in literals if meaning(match[0]) == asked):
            before, after = _loosely(line[: match.start()]), _loosely(line[match.end() :])
            forms.append(rf"^\s*{before}\s*(?P<value>{LITERAL})\s*{after}\s*$")
    for row in difference.added:
        matches = (match for form in forms for match in re.finditer(form, difference.new.code[row]))
        # A constant often holds its own name as a key, and an option is followed by its help.
        texts = {match["value"] for match in matches if not names.spelt_in(match["value"], name)}
        yield from ((row, text) for text in sorted(texts) if " " not in text or len(asked) > 1)


def _loosely(code: str) -> str:
    signs = re.findall(r"\w+|\S", code)
    return r"\s*".join("[\"']" if sign in "\"'" else re.escape(sign) for sign in signs)


def _is_drafted(evidence: Evidence, difference: Difference, row: int) -> bool:
    """The draft fits a value to each file's language, and keeps a layer's own "not set"."""
    draft, line = evidence.drafted(difference.path), tokens(difference.new.code[row])
    return any(tokens(draft.new.code[added]) == line for added in draft.added)


def _is_written(files: list[Difference], value: tuple[str, ...]) -> bool:
    return any(holds(d.new.code[row], value) for d in files for row in d.added)


def holds(text: str, value: tuple[str, ...]) -> bool:
    # A sentence can end right after a number.
    words = meaning(re.sub(r"\.(?!\w)", " ", text))
    return bool(value) and any(words[i : i + len(value)] == value for i in range(len(words)))


def _wrong_types(evidence: Evidence, change: Change, type: str) -> Iterator[str]:
    asked, name = _kinds(type), f"(?:{names.pattern(change.parameter)})"
    declared = re.compile(
        rf"{name}\??(?::\s*(?P<after>[\w.\[\]|]+)| +\*?(?P<beside>\w+))"
        rf"|(?P<before>\w+) +{name}\s*[=;,)]"
    )
    files = evidence.differences("code") if asked else []
    found = [
        (difference, row, written)
        for difference in files
        for row in difference.added
        for match in declared.finditer(difference.new.code[row])
        if _kinds(written := match[match.lastgroup or 0])
    ]
    is_declared = any(_kinds(written) & asked for _, _, written in found)
    for difference, row, written in found:
        # A value often travels as text before it is parsed.
        fits = _kinds(written) & asked or (is_declared and _kinds(written) == {"text"})
        if not fits and not _is_drafted(evidence, difference, row):
            line = quoted(difference.new.code[row])
            yield f"{difference.path}:{row + 1} has {line}, but the type {type} was asked for."


def _kinds(type: str) -> set[str]:
    words = set(re.findall(r"\w+", type.lower()))
    return {kind for kind, spellings in _KINDS_OF_TYPE.items() if words & set(spellings.split())}
