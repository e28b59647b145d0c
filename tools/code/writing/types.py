"""Types: what kind of value each holds, and how each language writes that kind."""

import re

from ..languages import LANGUAGES, Language

_KINDS = {
    "bool": r"bool(?:ean)?",
    "long": r"long|u?int64|bigint",
    "int": r"u?int(?:eger|8|16|32)?|short|smallint",
    "float": r"float(?:32|64)?|double(?: precision)?",
    "number": r"number",
    "str": r"str(?:ing)?|text|varchar(?:\(\d+\))?",
    "list": r"(?:list|array|sequence)(?:[\[<(].*)?|.*\[\]|\[\].*",
}
_NUMBERS = {"int", "long", "float", "number"}
_WRAPPED = re.compile(
    r"(?:[\w.]*\b(?:Opt(?:ional)?|Union|Attribute|Mapped|Final|ClassVar|Nullable|optional))"
    r"[\[<(](?P<inner>[^,]*?(?:[\[<].*[\]>])?)(?:,.*)?[\]>)]|[*?](?P<pointed>.+)"
    r"|(?P<nullable>.+?)(?:[?=]|\s*(?:\||\bor\b)\s*(?:None|null|undefined)|, optional)"
    r'|"(?P<quoted>string|number|bool|list|map)"',
    re.DOTALL,
)
_LIST = re.compile(r"(?i:list|array|sequence)[\[<(](.+)[\]>)]|(.+)\[\]|\[\](.+)")
_OPTIONAL_IN = {
    "go": r"\*.+",
    "kotlin": r".+\?",
    "python": r"(?:Optional|Union)\[.+|.+\|\s*None",
    "java": r"Optional<.+",
    "typescript": r".+\|\s*(?:null|undefined)",
}
_PORTABLE = {
    word.lower() for language in LANGUAGES for word in " ".join(language.types.values()).split()
}
TYPE_WORD = re.compile(
    r"(?:Bool(?:ean)?|Int(?:eger|64|32)?|Long|Float(?:64)?|Double|Str(?:ing)?|Number)(?![a-z\d])"
    r"|(?:(?<![A-Za-z])|(?<=\bget))"
    r"(?:bool(?:ean)?|int(?:eger|64|32)?|long|float(?:64)?|double|str(?:ing)?|number)"
    r"(?![a-z\d])"
)
"""A type's name, alone or inside a name such as `getInt`."""


def base_of(type: str) -> str:
    """Without the wrappers that make it optional: `int` for `Optional[int]` and for `*int`."""
    while match := _WRAPPED.fullmatch(type := type.strip()):
        type = next(filter(None, match.groups()), "")
    return type


def kind_of(type: str | None) -> str | None:
    """One of `_KINDS`, or for any other type its own name."""
    base = base_of(type or "")
    found = (kind for kind, form in _KINDS.items() if re.fullmatch(form, base, re.IGNORECASE))
    return next(found, base or None)


def item_of(type: str) -> str:
    """What a list holds. Empty for any other type, and for a list that does not say."""
    match = _LIST.fullmatch(base_of(type))
    return next(filter(None, match.groups()), "") if match else ""


def is_plain(kind: str | None) -> bool:
    return kind in _KINDS


def agree(one: str | None, other: str | None) -> bool:
    """Whether two kinds may be the same. An unknown kind agrees with all."""
    kinds = {one, other}
    return None in kinds or len(kinds) == 1 or ("number" in kinds and kinds <= _NUMBERS)


def holds(kind: str | None, literal_kind: str | None) -> bool:
    """Whether a literal of one kind can be a value of another."""
    return agree(kind, literal_kind) or (literal_kind == "int" and kind in _NUMBERS)


def is_optional_in(type: str, language: Language) -> bool:
    """Whether a type is made optional in the way of this language."""
    return re.fullmatch(_OPTIONAL_IN.get(language.name, "(?!)"), type) is not None


def write_type(type: str, language: Language, like: str = "") -> str:
    """The ticket's type in a language. `like` is the type that it replaces."""
    base, kind = base_of(type), kind_of(type)
    if kind == "list":
        return _write_list(base, language)
    forms = language.types.get("int" if kind == "number" else kind or "", "").split()
    if not forms or base.lower() not in _PORTABLE:
        return base
    if language.declares == "type name" and like and len(forms) > 1:
        # Only a type in capitals can be null, so the one that is replaced decides.
        forms = [form for form in forms if form[0].isupper() == like[0].isupper()]
    return next((form for form in forms if form.lower() == base.lower()), forms[0])


def _write_list(base: str, language: Language) -> str:
    form = language.types.get("list", "")
    item = item_of(base)
    if not form or not item or re.fullmatch(re.escape(form).replace(r"\{\}", ".+"), base, re.I):
        return base
    return form.format(write_type(item, language, like="Object"))


def retyped(slot: str, type: str, language: Language) -> str:
    """A declared type with its base replaced, and its wrappers kept."""
    base = base_of(slot)
    start = slot.rfind(base) if slot.count(base) == 1 else slot.find(base)
    return slot[:start] + write_type(type, language, base) + slot[start + len(base) :]
