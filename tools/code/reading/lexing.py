"""Strings, comments and brackets within a short piece of code."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from ..languages import Language

STRING = (
    r'"""[\s\S]*?"""|\'\'\'[\s\S]*?\'\'\'|"(?:[^"\\\n]|\\.)*"'
    r"|(?:(?<!\w)|(?<=\b[rbfu]))'(?:[^'\\\n]|\\.)*'|`[^`]*`"
)
_COMMENTS = {"/*": r"/\*[\s\S]*?\*/", "<!--": r"<!--[\s\S]*?-->", "--": r"--\s[^\r\n]*"}
_PROSE = re.compile(r"[^\W\d_]{2,}[,.:]? [^\W\d_]|[\udc80-\udcff]{3} ")
_TOKEN = re.compile(rf"{STRING}|\d[\w.]*|[\w$]+|[=!<>]==?|&&|\|\||[-+*/:]=|=>|->|\S")


class Span(NamedTuple):
    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def holds(self, offset: int) -> bool:
        return self.start <= offset < self.end

    def moved(self, by: int) -> Span:
        return Span(self.start + by, self.end + by)


def as_offsets(data: bytes) -> str:
    """Text with one character for each byte, so that its indexes are a splice's offsets."""
    return data.decode("ascii", "surrogateescape")


def as_unicode(text: str) -> str:
    return text.encode("utf-8", "surrogateescape").decode(errors="replace")


@cache
def _lexer(language: Language) -> re.Pattern[str]:
    before = "" if language.is_program else r"(?<!\S)"
    marks = (_COMMENTS.get(m, rf"{before}{re.escape(m)}[^\r\n]*") for m in language.comments)
    return re.compile(rf"(?P<string>{STRING})|(?P<comment>{'|'.join(marks) or '(?!)'})")


def strings_and_comments(text: str, language: Language) -> Iterator[tuple[str, Span]]:
    """Each with its kind. A docstring counts as a comment."""
    for match in _lexer(language).finditer(text):
        kind = match.lastgroup or ""
        if match[0].startswith(('"""', "'''")) and language.name == "python":
            before = text[: match.start()].rstrip("ru")
            if not before or re.search(r":\s*\n\s*\Z", before[-200:]):
                kind = "comment"
        yield kind, Span(*match.span())


@lru_cache(maxsize=4096)
def masked(text: str, language: Language, strings: bool = True) -> str:
    """The text, as long as it was, with comments blank and the insides of strings hidden."""
    parts, done = list[str](), 0
    for kind, (start, end) in strings_and_comments(text, language):
        if kind == "comment":
            parts += text[done:start], " " * (end - start)
        elif strings:
            parts += text[done:start], '"', "\1" * (end - start - 2), '"'
        else:
            continue
        done = end
    return "".join(parts) + text[done:]


@lru_cache(maxsize=4096)
def top_level(text: str, language: Language) -> str:
    """As `masked`, with the insides of brackets hidden too."""
    code, parts, depth, done = masked(text, language), list[str](), 0, 0
    for match in re.finditer(r"[(\[{]|[)\]}]", code):
        if match[0] in "([{":
            depth += 1
            if depth == 1:
                parts.append(code[done : match.end()])
                done = match.end()
        elif depth:
            depth -= 1
            if depth == 0:
                parts.append("\2" * (match.start() - done))
                done = match.start()
    return "".join(parts) + ("\2" * (len(code) - done) if depth else code[done:])


def tokens(text: str, language: Language) -> list[str]:
    return _TOKEN.findall(masked(text, language, strings=False))


def is_prose(text: str) -> bool:
    return _PROSE.search(text) is not None


def spliced(text: str, edits: list[tuple[Span, str]]) -> str:
    """The text after the edits. Of two that overlap, the one listed first is made."""
    made = list[tuple[Span, str]]()
    for span, new in edits:
        if not any(span.start < other.end and other.start < span.end for other, _ in made):
            made.append((span, new))
    for (start, end), new in sorted(made, reverse=True):
        text = text[:start] + new + text[end:]
    return text
