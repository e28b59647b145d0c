"""Reading a repository's `.paramwright.toml`."""

import re
import tomllib
from typing import Any

from pydantic import ValidationError

from ...state import SETTINGS_FILE, BadInput, Settings
from ..code.tree import Tree
from .keys import complaint, with_known_keys


def read_settings(tree: Tree) -> Settings:
    """The base commit's rules, so that no edit of a run can loosen them."""
    base = tree.base()
    if not base.exists(SETTINGS_FILE):
        return Settings()
    try:
        return Settings(**with_known_keys(_parse(base.text(SETTINGS_FILE)), Settings.model_fields))
    except ValidationError as error:
        raise BadInput(f"{SETTINGS_FILE}: {complaint(error)}") from None
    except BadInput as error:
        raise BadInput(f"{SETTINGS_FILE}: {error}") from None


def _parse(text: str | None) -> dict[str, Any]:
    if text is None:
        raise BadInput("this is a link or a binary file; commit it as plain text.")
    text = re.sub(r"\r\n?", "\n", text)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"line (\d+)", str(error))
        line = text.split("\n")[int(place[1]) - 1] if place else ""
        raise BadInput(f"this is not valid TOML: {error}; {_advice(line)}.") from None


def _advice(line: str) -> str:
    if re.search("[“”‘’]", line):
        return "replace the curly quotes with straight ones"
    if odd := re.search("[\u00a0\u200b-\u200f\u3000\ufeff]", line):
        return f"remove the invisible character U+{ord(odd[0]):04X}"
    if line.startswith("```"):
        return "remove the Markdown fence"
    if "\\" in line:
        return "put text that holds a backslash in single quotes"
    return 'write each setting once, as key = "text", ["a", "list"], a number, true or false'
