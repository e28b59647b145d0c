"""A ticket's fields and its changes, from plain data."""

import json
import re
from typing import Any, get_args

from pydantic import ValidationError

from ....state import Action, BadInput, Change
from ..keys import complaint, known, with_known_keys
from ..secrets import redact
from .characters import HALF_WIDTH, STRAIGHT_QUOTES, legible
from .formats import Bare, Quoted, as_json
from .limits import MAX_CHANGES, check_size

# The commands' names for two of the actions.
_ALIASES = {"set": "set_value", "retype": "change_type"}
_NULLS = ("None", "null", "NULL", "nil", "undefined")
_LITERAL = re.compile(
    r"true|false|yes|no|on|off|[-+]?(0x[\da-f_]+|\.?\d[\d_.]*(e[-+]?\d+)?[lfdn]?)", re.I
)
_TEXT = "str|string|text"
_TEXT_TYPE = re.compile(rf"(optional[\[<])?({_TEXT})[\]>?]?( ?\| ?(none|null))?", re.I)


def fields_of(data: Any) -> tuple[str, str, list[Change]]:
    """The title, the body and the changes."""
    if not isinstance(data, dict):
        raise BadInput("A ticket in JSON or YAML is one mapping, with title, body and changes.")
    fields = with_known_keys(data, ("title", "body", "changes"))
    return _text(fields, "title"), _text(fields, "body"), _changes(fields.get("changes"))


def _changes(data: Any) -> list[Change]:
    entries = [data] if isinstance(data, dict) else [] if _is_absent(data) else data
    if not isinstance(entries, list | tuple):
        raise BadInput("`changes` must be a list, each entry starting with `- action:`.")
    if len(entries) > MAX_CHANGES:
        raise BadInput(f"A ticket may hold at most {MAX_CHANGES} changes; split it.")
    changes: list[Change] = []
    for number, entry in enumerate(entries, 1):
        try:
            changes.append(_change(entry.model_dump() if isinstance(entry, Change) else entry))
        except ValidationError as error:
            raise BadInput(f"Change {number}: {complaint(error)}") from None
        except BadInput as error:
            raise BadInput(f"Change {number}: {error}") from None
    return changes


def _change(entry: Any) -> Change:
    if not isinstance(entry, dict):
        raise BadInput("write it as a mapping, with `action` and `parameter`.")
    fields = with_known_keys(entry, Change.model_fields)
    if not (word := _name(fields, "action")):
        raise BadInput(f"give its `action`, one of {', '.join(get_args(Action))}.")
    word = known(word, [*get_args(Action), *_ALIASES], "action")
    action: Any = _ALIASES.get(word, word)
    type_name = _name(fields, "type")
    change = Change(
        action=action,
        parameter=_name(fields, "parameter"),
        like=_name(fields, "like") or None,
        new_name=_name(fields, "new_name") or None,
        type=type_name or None,
        value=_source_text(_given_value(fields, action), type_name),
        description=redact(_text(fields, "description")) or None,
        scope=_scope(fields.get("scope")),
    )
    _refuse_what_would_go_wrong(change)
    return change


def _refuse_what_would_go_wrong(change: Change) -> None:
    if change.new_name == change.parameter:
        raise BadInput("`new_name` is the same as `parameter`; give the name that it should get.")
    if change.new_name and change.action not in ("rename", "other"):
        raise BadInput(f"`{change.action}` takes no `new_name`; add a `rename` change for it.")
    if change.value and change.action == "rename":
        raise BadInput("`rename` takes no `value`; add a `set_value` change for it.")
    written = [change.parameter, change.like, change.new_name, change.type, change.value]
    filled = [*written, change.description, *change.scope]
    if left := next((text for text in filled if re.fullmatch(r"<[\w ]+>", text or "")), None):
        raise BadInput(f"{left} is a template's placeholder; fill it in, or remove its line.")
    if any(text != redact(text) for text in [*written, *change.scope] if text):
        raise BadInput("it holds a token or a password, which must not go into code; take it out.")


def _is_absent(item: Any) -> bool:
    return item is None or item == "" or (isinstance(item, Bare) and item in ("null", "~"))


def _text(fields: dict[str, Any], key: str) -> str:
    item = fields.get(key)
    if isinstance(item, dict | list | tuple):
        raise BadInput(f"`{key}` must be one piece of text; in YAML, put quotes around it.")
    text = "" if _is_absent(item) else str(item)
    check_size(len(text))
    return legible(text).strip()


def _name(fields: dict[str, Any], key: str) -> str:
    """Without the quotes or the emphasis that an editor or a habit put around it."""
    name = _text(fields, key).translate(HALF_WIDTH)
    while wrapped := re.fullmatch(r"""(["'`]|\*\*)([^"'`]*)\1""", name.translate(STRAIGHT_QUOTES)):
        name = wrapped[2].strip()
    if "\n" in name or len(name) > 500:
        raise BadInput(f"`{key}` must be one short line.")
    return name


def _scope(item: Any) -> list[str]:
    items = item if isinstance(item, list | tuple) else _text({"scope": item}, "scope").split(",")
    names = (_name({"scope": entry}, "scope") for entry in items)
    return [name.replace("\\", "/").removeprefix("./") for name in names if name]


def _given_value(fields: dict[str, Any], action: Action) -> Any:
    """A null is a value where one is needed, and none where a program wrote every empty field."""
    value = fields.get("value")
    if action == "set_value":
        return Bare("null") if value is None and "value" in fields else value
    is_null = [key for key, item in fields.items() if isinstance(item, Bare) and item == "null"]
    return None if "value" in is_null and len(is_null) > 1 else value


def _source_text(item: Any, type_name: str) -> str | None:
    if item is None or (isinstance(item, Bare) and not item):
        return None
    text = legible(item if isinstance(item, str) else as_json(item))
    source = text.strip()
    if _LITERAL.fullmatch(narrow := source.translate(HALF_WIDTH)):
        source = narrow
    if re.fullmatch("[“„‘‚].*[”“’‘]", source):
        return (
            source[0].translate(STRAIGHT_QUOTES)
            + source[1:-1]
            + source[-1].translate(STRAIGHT_QUOTES)
        )
    as_string = json.dumps(text, ensure_ascii=False)
    if not source:
        return as_string
    return _unquoted(source, as_string, type_name) if isinstance(item, Quoted) else source


def _unquoted(source: str, as_string: str, type_name: str) -> str:
    """One pair of quotes may be YAML's or the code's. Where nothing tells which, refuse."""
    if re.search(r"""^[\[{]|\w\(.*\)$|^\w{0,2}(["'`]).*\1$""", source[:2000], re.DOTALL):
        return source
    if source in _NULLS:
        # A program that writes YAML has to quote `null`, but has no reason to quote the others.
        may_be_a_word = re.fullmatch(f"({_TEXT})?", type_name, re.I) and source.lower() != "null"
        if not may_be_a_word:
            return source
    elif _TEXT_TYPE.fullmatch(type_name):
        return as_string
    elif _LITERAL.fullmatch(source):
        return source
    raise BadInput(
        f"the quotes around the value {as_string[:80]} could be YAML's or the code's; write "
        f"`value: '{as_string[:80]}'` for a string, or `value: {source[:80]}` for code."
    )
