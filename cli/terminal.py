"""Printing. Every text passes through here, so none can carry a secret or drive the terminal."""

import json
import os
import re
import shutil
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from traceback import extract_tb
from typing import Any, Literal, TextIO

from ..state import ParamwrightError
from .fitting import Part, Styled, aligned, cut, styled, wrapped

_STYLES = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33, "cyan": 36}
# Control characters, the marks that reorder text, and bytes that were not text at all.
_UNSAFE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_WIDTH_OF_A_FILE = 160


class Output:
    """A standard stream. Calling it prints a line as it is, so that code can be copied."""

    def __init__(self, name: Literal["stdout", "stderr"]) -> None:
        self._name = name

    def __call__(self, *parts: Part, end: str = "\n") -> None:
        print(self.rendered(parts), end=end, file=self._stream, flush=True)

    def prose(self, *parts: Part, indent: int = 2) -> None:
        """In a terminal, lines break between words and go on at the indent."""
        self(*(wrapped(_safe(parts), self.width, indent) if self.is_terminal else parts))

    def rendered(self, parts: Iterable[Part]) -> str:
        coloured = self.is_terminal and not os.environ.get("NO_COLOR")
        return "".join(
            f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if coloured and style else text
            for text, style in _safe(parts)
        )

    @property
    def is_terminal(self) -> bool:
        return self._stream.isatty()

    @property
    def width(self) -> int:
        return max(shutil.get_terminal_size().columns, 40) if self.is_terminal else _WIDTH_OF_A_FILE

    @property
    def _stream(self) -> TextIO:
        return getattr(sys, self._name)


say = Output("stdout")
"""For the result."""
tell = Output("stderr")
"""For progress, questions and errors."""


def print_json(value: Any) -> None:
    print(json.dumps(redacted(value), indent=2), flush=True)


def is_interactive() -> bool:
    return sys.stdin.isatty() and tell.is_terminal


def plain(text: str) -> str:
    """The text without secrets, and with anything that a terminal would obey spelt out."""
    return _safe([text])[0][0]


def brief(text: str, width: int = 100) -> str:
    """One line of at most `width` columns. Secrets go first, as half of one is not found."""
    return briefs([text], width)[0]


def briefs(texts: Iterable[str], width: int) -> list[str]:
    return [cut(" ".join(text.split()), width) for text, _ in _safe(texts)]


def table(
    headings: Sequence[str], rows: Iterable[Sequence[Part]], width: int | None = None
) -> list[list[Part]]:
    """Lines with aligned columns, which keep within `width` as far as they can."""
    cells = [[(heading, "bold") for heading in headings]]
    cells += [[(" ".join(text.split()), style) for text, style in _safe(row)] for row in rows]
    return aligned(cells, width)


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


def _safe(parts: Iterable[Part]) -> list[Styled]:
    from ..tools.services.secrets import redact

    pairs = list(map(styled, parts))
    # Each redaction reads the environment, so a diff's lines share one. No secret holds a NUL.
    whole = redact("\0\n".join(text.replace("\0", r"\x00") for text, _ in pairs))
    texts = (text.replace("\r\n", "\n") for text in whole.split("\0\n"))
    return [
        (_UNSAFE.sub(lambda match: ascii(match[0])[1:-1], text), style)
        for text, (_, style) in zip(texts, pairs, strict=False)
    ]
