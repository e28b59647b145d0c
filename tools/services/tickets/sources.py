"""Telling what a ticket argument is, and reading it."""

import os
import re
from pathlib import Path
from typing import Any

from ....state import BadInput, Settings, Ticket
from ...text import decode
from ..secrets import redact
from . import github_issues, jira
from .characters import legible
from .fields import fields_of
from .formats import parse_json, parse_yaml
from .limits import MAX_CHARACTERS, check_size
from .prose import ticket_of, ticket_of_text

_MAX_BYTES = 4 * MAX_CHARACTERS
_PARSERS = {".json": parse_json, ".yaml": parse_yaml, ".yml": parse_yaml}
_SUFFIX = r"\.(md|markdown|txt|json|ya?ml)"
# One word, or a path. A sentence that only ends in a file's name is prose.
_FILE_NAME = re.compile(
    rf"[!-~]+|\S*[/\\]\S*|(\S+ )?\S+{_SUFFIX}|(~|\.{{0,2}}|[a-z]:|[\w.-]+)[/\\].*{_SUFFIX}", re.I
)


def read_ticket(source: str | dict[str, Any], settings: Settings) -> Ticket:
    """From a file, a Jira key or URL, an issue's URL, the ticket's own text, or its fields."""
    try:
        return _of_data(source) if isinstance(source, dict) else _of_argument(source, settings)
    except BadInput as error:
        raise BadInput(redact(legible(str(error)))) from None


def _of_argument(source: str, settings: Settings) -> Ticket:
    name = source.strip()
    if not name or "\n" in name or len(name) > 2000:
        return _of_text(source)
    # Unlike Path's methods, these never raise for a sentence that cannot be a file's name.
    path = os.path.expanduser(name.replace("\0", ""))  # noqa: PTH111
    is_file = os.path.exists(path) and not os.path.isdir(path)  # noqa: PTH110, PTH112
    if is_file:
        return _of_file(Path(path))
    if jira.is_ticket(name):
        return jira.read(name, settings.jira_fields)
    if github_issues.ISSUE_URL.fullmatch(name):
        return github_issues.read(name)
    if re.fullmatch(r"https?://\S+", name):
        raise BadInput(
            "That URL is neither a Jira ticket nor a GitHub issue; give its text instead."
        )
    if _FILE_NAME.fullmatch(name) and not name.startswith("{"):
        raise BadInput(f"There is no file {name}; check its path, or give the ticket's text.")
    return _of_text(source)


def _of_file(path: Path) -> Ticket:
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_BYTES + 1)
    except OSError as error:
        raise BadInput(f"Cannot read {path} as a ticket: {error.strerror}.") from None
    try:
        check_size(len(data) if len(data) > _MAX_BYTES else 0)
        decoded = decode(data)
        if decoded is None or decoded.text.startswith(("%PDF-", "{\\rtf", "PK\x03\x04")):
            raise BadInput("This is not plain text; save it as Markdown, text, JSON or YAML.")
        return _of_text(decoded.text, path.suffix.lower())
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None


def _of_text(text: str, suffix: str = "") -> Ticket:
    check_size(len(text))
    text = legible(text)
    parse = _PARSERS.get(suffix) or _PARSERS.get(_suffix_for(text))
    if parse and text.strip() and not text.lstrip().startswith("```"):
        return _of_data(parse(text))
    return ticket_of_text(text)


def _suffix_for(text: str) -> str:
    """The format of text whose name does not tell it, such as standard input."""
    if re.match(r"""\s*+(\[\s*+)?\{\s*+["“}]""", text):
        return ".json"
    outer = [
        line for line in re.findall(r"(?m)^\S.*", text) if not re.match(r"-( |--)|\.\.\.", line)
    ]
    keys = [re.match(r"(\w+):(\s|$)", line) for line in outer if not line.startswith("#")]
    names = {key[1].lower() for key in keys if key}
    is_yaml = all(keys) and ("body" in names or {"title", "changes"} <= names)
    return ".yaml" if is_yaml and not re.search(r"(?m)^---\s*\n# ", text.strip()[3:]) else ""


def _of_data(data: Any) -> Ticket:
    return ticket_of(*fields_of(data), comments=[])
