"""Markdown as its reader sees it: prose without its hidden parts, and code blocks."""

import re
from typing import TYPE_CHECKING, NamedTuple

from ....state import BadInput
from .characters import legible

if TYPE_CHECKING:
    from markdown_it.token import Token


class Block(NamedTuple):
    source: str
    code: str | None = None
    """What a code block holds; None for prose."""
    language: str = ""


_MAX_MENTIONS = 50
# Inside a block of HTML, backticks and backslashes do not make a comment show.
_DISARM, _REARM = str.maketrans("`\\", "\1\2"), str.maketrans("\1\2", "`\\")
_HIDING_TAG = (
    r"<(?P<tag>(?:script|style|template)(?=[\s>])"
    r"|(?:div|span|p|section|font|a|b|i|sub|sup|small|pre|ul|ol|li|table|tr|td|details)(?=\s[^<>]{0,500}?"
    r"(?:(?<=\s)hidden\b|display:\s*none|visibility:\s*hidden|(?:font-size|opacity):\s*0(?![.\d]))"
    r"))[^<>]*+(?<!/)>"
)
_HIDDEN = re.compile(
    # A code span shows whatever it holds.
    r"(?P<shown>\\[`<]|(?<!`)(?P<ticks>`++)[^\n]{1,1000}?(?<!`)(?P=ticks)(?!`))"
    r"|<!--(?:-?>|.*?(?:-->|(?P<unclosed>\Z)))"
    r"|^\ {0,3}(?:<\?.*?(?:\?>|\Z)|<!\[CDATA\[.*?(?:\]\]>|\Z))"
    rf"|{_HIDING_TAG}(?:.*?</(?P=tag)\s*>|(?P<unended>.*))"
    # Link definitions are never shown, and serve as comments.
    r"|^\ {0,3}\[[^\]\n]{1,999}\]:[\ \t]*(?:\#|<>|https?://\S++(?=[\ \t]+[\"'(]))"
    r"(?:\s*+(?:\([^()]*+\)|\"[^\"]*+\"|'[^']*+'))?[\ \t]*$"
    # An image's alternative text, and a link's tooltip.
    r"|(?<=!\[)[^\[\]]++(?=\]\()"
    r"|(?P<link>\]\([^\s()]++)\s++\"[^\"]*+\"(?=\))",
    re.DOTALL | re.MULTILINE | re.IGNORECASE | re.VERBOSE,
)


def visible_blocks(text: str) -> list[Block]:
    """Prose and code blocks in order. Joined, their sources are the text that a reader sees."""
    text = legible(text)
    lines, code = text.split("\n"), list[Block]()
    for token in reversed(_tokens(text)):
        span = slice(*token.map or (0, 0))
        if token.type == "html_block":
            lines[span] = [line.translate(_DISARM) for line in lines[span]]
        elif token.type in ("fence", "code_block"):
            language = token.info.strip().lower().partition(" ")[0]
            code.append(Block("\n".join(lines[span]), token.content, language))
            # Code stands aside as a number between NULs, which `legible` leaves in no text.
            lines[span] = [f"\0{len(code) - 1}\0"]
    parts = re.split(r"\0(\d+)\0", _without_hidden("\n".join(lines)).translate(_REARM))
    return [code[int(part)] if index % 2 else Block(part) for index, part in enumerate(parts)]


def visible(text: str) -> str:
    return "".join(block.source for block in visible_blocks(text)).strip()


def fenced(code: str, language: str = "") -> str:
    """A code block that nothing in the code can end."""
    fence = "`" * max([3, *(len(ticks) + 1 for ticks in re.findall("`+", code))])
    return f"{fence}{language}\n{code}\n{fence}"


def _tokens(text: str) -> list[Token]:
    if not re.search(r"```|~~~|    |\t|<", text):
        return []
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").disable("inline").parse(text)


def _without_hidden(text: str) -> str:
    kept, position, mentions = list[str](), 0, 0
    while found := _HIDDEN.search(text, position):
        start = found.start()
        kept.append(text[position:start])
        never_ends = found["unclosed"] is not None or found["unended"] is not None
        if never_ends and text[text.rfind("\n", 0, start) + 1 : start].strip(" \t>-*"):
            # Within a sentence, it only mentions the markup. Each costs a scan to the end.
            if (mentions := mentions + 1) > _MAX_MENTIONS:
                raise BadInput("The ticket has too many unclosed tags; put them in a code block.")
            kept.append("<")
            position = start + 1
        else:
            kept.append(found["shown"] or found["link"] or "")
            position = found.end()
    return "".join(kept) + text[position:]
