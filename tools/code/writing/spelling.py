"""Spelling a new name the way an old one is spelt at a hit."""

import re
from collections import Counter

from .. import names
from ..finding.hits import Hit
from ..reading.lexing import masked

# Go writes these in capitals inside a mixed-case name.
_INITIALISMS = names.word_set(
    "api id url uri http https ip json sql ssl tls ttl db uuid cpu dns tcp"
)
_SEVERAL_WORDS = r"[a-z][a-z\d]*(?:[-_][a-z\d]+|[A-Z][a-z\d]*)+"
_NEARBY = 2000


def respell(hit: Hit, old: str, new: str) -> str:
    """What replaces the hit's own letters. `old` and `new` are as the ticket spells them."""
    found = hit.spelling
    if not (found.isascii() and new.isascii()):
        return new
    if _is_mixed(old) and found[1:] == old[1:]:
        return _like_first(found, new)
    separator = _separator_in(found) if len(names.words(old)) > 1 else _separator_for(hit, old, new)
    words = names.words(new)
    if found.isupper() and not _in_mixed_case(hit):
        return (separator if separator is not None else "_").join(words).upper()
    if separator is None:
        return "".join(words)
    if separator == "." and (inner := _separator_in_section(hit, words[0])):
        return _like_first(found, f"{words[0]}.{inner.join(words[1:])}".rstrip("."))
    if separator:
        text = separator.join(words)
        return text.title() if found.istitle() and separator == "-" else _like_first(found, text)
    capitals = _capitalised(hit, new)
    if found[1:] != old[1:] and names.key(old) != names.key(new):
        # The ticket's `Id` says nothing of a place that writes `ID`.
        own = {word.lower(): word for word in names.written_words(found)[1:]}
        capitals = [own.get(word.lower(), word) for word in capitals]
    return "".join(capitals) if found[0].isupper() else words[0] + "".join(capitals[1:])


def _separator_in_section(hit: Hit, section: str) -> str | None:
    """The dot in `cache.size` only ends a prefix where the file also has `cache.max_age`."""
    found = re.search(rf"\b{re.escape(section)}\.[a-z]+([-_])[a-z]", hit.doc.text)
    return found[1] if found else None


def _is_mixed(name: str) -> bool:
    """As `changedOn_at` is, which no one style explains."""
    return bool(re.search("[a-z][A-Z]", name) and re.search("[a-z]_[a-z]", name))


def _like_first(found: str, text: str) -> str:
    return text[0].upper() + text[1:] if found[0].isupper() else text


def _in_mixed_case(hit: Hit) -> bool:
    """As `URL` is in `getURL`, or as a Go field."""
    is_go_field = hit.doc.language.name == "go" and hit.context == "name" and "_" not in hit.word
    return (
        "_" not in hit.spelling
        and (not hit.word.isupper() or is_go_field)
        and (not re.search("[-_]", hit.word))
    )


def _capitalised(hit: Hit, new: str) -> list[str]:
    is_mixed = not new.isupper() and not new.islower()
    shouts = hit.doc.language.name == "go" and not re.search(r"Id|Url|Api", hit.spelling)
    return [
        word
        if is_mixed and word[0].isupper()
        else word.upper()
        if shouts and word.lower() in _INITIALISMS
        else word.capitalize()
        for word in names.written_words(new)
    ]


def _separator_in(spelling: str) -> str | None:
    """Empty for mixed case, and None where the words simply run together."""
    if separator := re.search(r"(?<=[^\W_])(?:__?|[-.]|\\_)(?=[^\W_])", spelling):
        return separator[0]
    return None if spelling.islower() or spelling.isupper() else ""


def _separator_for(hit: Hit, old: str, new: str) -> str:
    """One word shows no style, so it is taken from what stands around it."""
    doc, found = hit.doc, hit.spelling
    if not hit.is_exact:
        return _separator_in(hit.word) or ""
    if hit.before.endswith("--"):
        return "-"
    if not found.islower():
        return "_" if found.isupper() and not _in_mixed_case(hit) else ""
    asked = _separator_in(new) if new[0].islower() else None
    is_name = doc.language.is_program and hit.context != "string"
    if asked == "" and hit.context != "string" and _has_camel_parameters(hit):
        return ""
    if is_name:
        return "_" if doc.language.case == "snake" or _is_snake_field(hit, asked) else ""
    if beside := _styles_of_keys(hit):
        return asked if asked is not None and asked in beside else beside.most_common(1)[0][0]
    if asked and found == old:
        return asked
    near = doc.text[max(0, hit.start - _NEARBY) : hit.end + _NEARBY]
    form = (
        rf"""["']({_SEVERAL_WORDS})["',]""" if doc.language.is_program else rf"({_SEVERAL_WORDS})"
    )
    styles = Counter(_separator_in(word) or "" for word in re.findall(form, near))
    if asked is not None and (asked in styles or not styles):
        return asked
    return styles.most_common(1)[0][0] if styles else "_"


def _has_camel_parameters(hit: Hit) -> bool:
    function = hit.doc.function_at(hit.start)
    parameters = function and function.child_by_field_name("parameters")
    return bool(parameters and re.search(r"[(,]\s*[a-z]+[A-Z]", hit.doc.text_of(parameters)))


def _styles_of_keys(hit: Hit) -> Counter[str]:
    """How other strings are spelt that stand where this one does: beside it, or after its label."""
    doc = hit.doc
    if not doc.language.is_program or hit.context != "string":
        return Counter()
    label = re.search(r"""(\w+[(:\[])["']\Z""", hit.before)
    lead = re.escape(label[1]) if label else r"(?:^|(?<=[,{\[])\s*)"
    key = re.compile(rf"""{lead}["']({_SEVERAL_WORDS})["',]""")
    texts = [peer.text for unit in hit.units[:1] for peer in unit.peers]
    found = [word for text in texts for word in key.findall(text)]
    if label and not found:
        function = doc.function_at(hit.start)
        found = key.findall(doc.text_of(function)) if function else []
        found = found or key.findall(doc.text)
    return Counter(_separator_in(word) or "" for word in found)


def _is_snake_field(hit: Hit, asked: str | None) -> bool:
    """Some classes name their fields as the wire does, and all else in camel case."""
    doc = hit.doc
    if asked != "_" or hit.after.startswith("("):
        return False
    if not re.search(r"\b[a-z]+_[a-z_]+\b\??\s*[;:=,]", masked(doc.text, doc.language)):
        return False
    function = doc.function_at(hit.start)
    parameters = function and function.child_by_field_name("parameters")
    is_local = parameters and names.spelt_in(doc.text_of(parameters), hit.word)
    return hit.is_member or not is_local or doc.language.name != "java"
