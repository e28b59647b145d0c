"""Markdown as its reader sees it: prose without its hidden parts, and code blocks."""

import re
from typing import NamedTuple

from .characters import legible


class Block(NamedTuple):
    source: str
    code: str | None = None
    """What a code block holds; None for prose."""
    language: str = ""


_HIDING_TAG = (
    r"<(?P<tag>(?:script|style|template)(?=[\s>])|[a-z]\w*+(?=\s[^<>]{0,500}?"
    r"(?:(?<=\s)hidden\b|display:\s*none|visibility:\s*hidden|(?:font-size|opacity):\s*0(?![.\d]))"
    r"))[^<>]*+>"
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
    # Code stands aside as a number between NULs, which `legible` leaves in no text.
    lines = legible(text).split("\n")
    code: list[Block] = []
    for start, end, content, language in reversed(_code_blocks(lines)):
        code.append(Block("\n".join(lines[start:end]), content, language))
        lines[start:end] = [f"\0{len(code) - 1}\0"]
    parts = re.split(r"\0(\d+)\0", _without_hidden("\n".join(lines)))
    return [code[int(part)] if index % 2 else Block(part) for index, part in enumerate(parts)]


def visible(text: str) -> str:
    return "".join(block.source for block in visible_blocks(text)).strip()


def fenced(code: str, language: str = "") -> str:
    """A code block that nothing in the code can end."""
    fence = "`" * max([3, *(len(ticks) + 1 for ticks in re.findall("`+", code))])
    return f"{fence}{language}\n{code}\n{fence}"


def _code_blocks(lines: list[str]) -> list[tuple[int, int, str, str]]:
    text = "\n".join(lines)
    if not re.search(r"```|~~~|    |\t", text):
        return []
    from markdown_it import MarkdownIt

    tokens = MarkdownIt("commonmark").disable("inline").parse(text)
    return [
        (token.map[0], token.map[1], token.content, token.info.strip().lower())
        for token in tokens
        if token.type in ("fence", "code_block") and token.map
    ]


def _without_hidden(text: str) -> str:
    def shown(found: re.Match[str]) -> str:
        never_ends = found["unclosed"] is not None or found["unended"] is not None
        if never_ends and text[: found.start()].rpartition("\n")[2].strip():
            # Within a sentence, it is a mention of the markup and hides nothing.
            return re.sub(r"<!--.*?(?:-->|(\Z))", _if_unclosed, found[0], flags=re.DOTALL)
        return found["shown"] or found["link"] or ""

    return _HIDDEN.sub(shown, text)


def _if_unclosed(comment: re.Match[str]) -> str:
    return "" if comment[1] is None else comment[0]
