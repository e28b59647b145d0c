"""Turning what was typed into input that still means the same when a run resumes elsewhere."""

import hashlib
import json
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..state import BadInput

_MOST_BYTES = 50_000_000


def repo_folder(repo: Path) -> Path:
    folder = repo.expanduser().resolve()
    if not folder.is_dir():
        raise BadInput(f"There is no folder {repo}: name the repository with --repo.")
    return folder


def ticket_source(ticket: str) -> str:
    """The input is saved with the run, so a file gets its whole path and a text loses secrets."""
    from ..tools.services.secrets import redact

    if ticket == "-":
        return redact(_text(sys.stdin.buffer.read(_MOST_BYTES + 1), "Standard input"))
    return str(Path(ticket).resolve()) if is_file(ticket) else redact(ticket)


def fingerprint(run_input: dict[str, Any]) -> str:
    """The same for the same ticket, repository and destination. A file counts with its text."""
    ticket = run_input["ticket"]
    work = json.dumps([ticket, run_input["repo"], run_input["publish"]]).encode()
    text = Path(ticket).read_bytes() if is_file(ticket) else b""
    return hashlib.sha256(work + text).hexdigest()


def is_file(ticket: object) -> bool:
    with suppress(OSError):  # Quoted text can be too long for a file's name.
        return isinstance(ticket, str) and Path(ticket).is_file()
    return False


def file_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return _text(file.read(_MOST_BYTES + 1), str(path))
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from None


def _text(data: bytes, name: str) -> str:
    from ..tools.text import decode

    if len(data) > _MOST_BYTES:
        raise BadInput(f"{name} is over {_MOST_BYTES:,} bytes: give something smaller.")
    if (decoded := decode(data)) is None:
        raise BadInput(f"{name} is not text: give a text file.")
    return decoded.text
