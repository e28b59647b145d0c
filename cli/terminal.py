"""Printing. Every text passes through here, so none can carry a secret or drive the terminal."""

import json
import os
import re
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from traceback import extract_tb
from typing import Any, TextIO

from ..state import ParamwrightError

Part = str | tuple[str, str]
"""A text, or a text and the name of its style."""

_STYLES = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33, "cyan": 36}
# Control characters, the marks that reorder text, and bytes that were not text at all.
_UNSAFE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def plain(text: str) -> str:
    """The text without secrets, and with anything that a terminal would obey spelt out."""
    from ..tools.services.secrets import redact

    text = redact(text).replace("\r\n", "\n")
    return _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], text)


def brief(text: str, width: int = 100) -> str:
    """One line of at most `width` characters. Secrets go first, as half of one is not found."""
    line = " ".join(plain(text).split())
    return line if len(line) <= width else f"{line[: width - 1]}…"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def sentence(error: BaseException) -> str:
    match error:
        case KeyboardInterrupt():
            return "Interrupted."
        case ParamwrightError():
            text = str(error)
        case OSError(strerror=str()):
            text = f"{error.strerror}: {error.filename}" if error.filename else str(error.strerror)
        case _:
            places = [
                f" at {Path(f.filename).name}:{f.lineno}" for f in extract_tb(error.__traceback__)
            ]
            text = f"{type(error).__name__}{''.join(places[-1:])}: {error}"
    return text if text.endswith((".", "?")) else f"{text}."


def say(*parts: Part) -> None:
    """A line of the result."""
    _write(sys.stdout, parts)


def tell(*parts: Part) -> None:
    """A line of progress, a question or an error."""
    _write(sys.stderr, parts)


def print_json(value: Any) -> None:
    print(json.dumps(redacted(value), indent=2), flush=True)


def is_interactive() -> bool:
    return sys.stdin.isatty() and sys.stderr.isatty()


def table(headings: Sequence[str], rows: Iterable[Sequence[Part]]) -> list[list[Part]]:
    """Lines with aligned columns. No cell is wrapped, so an id or a URL can be copied."""
    from rich.cells import cell_len

    cells = [[(heading, "bold") for heading in headings]]
    cells += [[(brief(text, 500), style) for text, style in map(_styled, row)] for row in rows]
    widths = [max(cell_len(text) for text, _ in column) for column in zip(*cells, strict=True)]
    widths[-1] = -2  # Nothing follows the last column.

    def padded(cell: tuple[str, str], width: int) -> Part:
        return cell[0] + " " * (width + 2 - cell_len(cell[0])), cell[1]

    return [list(map(padded, row, widths)) for row in cells]


def rendered(parts: Iterable[Part], stream: TextIO) -> str:
    coloured = stream.isatty() and not os.environ.get("NO_COLOR")
    return "".join(
        f"\x1b[{_STYLES[style]}m{plain(text)}\x1b[0m" if coloured and style else plain(text)
        for text, style in map(_styled, parts)
    )


def _write(stream: TextIO, parts: Sequence[Part]) -> None:
    print(rendered(parts, stream), file=stream, flush=True)


def _styled(part: Part) -> tuple[str, str]:
    return (part, "") if isinstance(part, str) else part


def redacted(value: Any) -> Any:
    from ..tools.services.secrets import redact

    match value:
        case str():
            return redact(value)
        case dict():
            return {key: redacted(item) for key, item in value.items()}
        case list() | tuple():
            return [redacted(item) for item in value]
    return value
