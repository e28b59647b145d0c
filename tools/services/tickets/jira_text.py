"""Jira's two rich-text forms as Markdown, with names and values exactly as a reader sees them."""

import html
import re
from datetime import UTC, datetime
from typing import Any

from .markdown import fenced
from .posts import Post

Node = dict[str, Any]

_WHITE = r"white|#fff|#ffffff"
_WIKI_CODE = re.compile(
    r"(?<![\\{])\{(code|noformat)(?::([^{}\n]*))?\}(.*?)(?:\{\1\}|\Z)", re.DOTALL | re.IGNORECASE
)


def text_of(value: Any) -> str:
    """Any field: a document, wiki markup, a number, an option, a person, or a list of these."""
    match value:
        case None:
            return ""
        case str():
            return _wiki(value)
        case float() if value.is_integer():
            return str(int(value))  # Jira sends every number field as a float.
        case list():
            return ", ".join(map(text_of, value))
        case {"type": "doc"}:
            return _adf(value).strip()
        case dict():
            label = next(
                (value[k] for k in ("value", "displayName", "name", "key") if k in value), ""
            )
            return " / ".join(filter(None, [str(label), text_of(value.get("child"))]))
        case _:
            return str(value)


def as_adf(post: Post) -> Node:
    def block(kind: str, *content: Node) -> Node:
        return {"type": kind, "content": list(content)}

    def text(words: str) -> Node:
        return {"type": "text", "text": words}

    link = {"marks": [{"type": "link", "attrs": {"href": post.url}}]}
    heading = [text(post.heading), *([text(" "), text(post.url) | link] if post.url else [])]
    code, signature = block("codeBlock", text(post.text)), block("paragraph", text(post.signature))
    return {"version": 1, **block("doc", block("paragraph", *heading), code, signature)}


def as_wiki(post: Post) -> str:
    heading = f"{post.heading} {post.url or ''}".strip()
    return f"{heading}\n{{noformat}}\n{post.text}\n{{noformat}}\n{post.signature}"


def _adf(node: Node, on_colour: bool = False) -> str:
    attrs = node.get("attrs") or {}
    on_colour = on_colour or not re.fullmatch(_WHITE, attrs.get("background") or "white", re.I)
    children = node.get("content") or []
    parts = [_adf(child, on_colour) for child in children]
    match node.get("type"):
        case "text":
            return _marked(node, on_colour)
        case "hardBreak":
            return "\n"
        case "paragraph" | "taskItem" | "decisionItem":
            return _line(parts)
        case "heading":
            return f"{'#' * attrs.get('level', 1)} {_line(parts)}"
        case "codeBlock":
            code = "".join(child.get("text", "\n") for child in children)
            return fenced(code, attrs.get("language") or "")
        case "bulletList" | "taskList" | "decisionList":
            return "\n".join(_item("- ", part) for part in parts)
        case "orderedList":
            numbered = enumerate(parts, attrs.get("order", 1))
            return "\n".join(_item(f"{number}. ", part) for number, part in numbered)
        case "blockquote":
            return re.sub(r"(?m)^", "> ", "\n\n".join(parts))
        case "table":
            return "\n".join(parts)
        case "tableRow":
            return f"| {' | '.join(map(_cell, parts))} |"
        case "date":
            return f"{datetime.fromtimestamp(int(attrs['timestamp']) / 1000, UTC):%Y-%m-%d}"
        case "media" | "mediaInline":
            return "(an attachment, not read)"
        case "placeholder":
            return ""
        case _:
            label = next(
                (attrs[k] for k in ("text", "shortName", "url", "title") if k in attrs), ""
            )
            return "\n\n".join(filter(None, [label, *parts]))


def _marked(node: Node, on_colour: bool) -> str:
    """NULs stand for the ends of code and strikes, so that `_line` can join split ones."""
    text = node.get("text", "").replace("\0", "")
    marks = {mark["type"]: mark.get("attrs") or {} for mark in node.get("marks") or []}
    is_white = re.fullmatch(_WHITE, marks.get("textColor", {}).get("color", ""), re.I)
    if is_white and not on_colour and "backgroundColor" not in marks:
        return ""
    if "code" in marks:
        return f"\0`{text}`\0"
    return f"\0~~{text}~~\0" if "strike" in marks else text


def _line(parts: list[str]) -> str:
    return re.sub(r"(`|~~)\0\0\1|\0", "", "".join(parts))


def _item(bullet: str, text: str) -> str:
    return bullet + text.replace("\n", "\n" + " " * len(bullet))


def _cell(text: str) -> str:
    """A code block needs lines of its own to stay one."""
    return f"\n{text}\n" if "```" in text else re.sub(r"\n+", " ", text)


def _wiki(markup: str) -> str:
    """Only escapes and wrappers are undone: `*`, `_` and brackets may be part of a value."""
    first, *rest = _WIKI_CODE.split(markup.replace("\r\n", "\n"))
    parts = [_wiki_prose(first)]
    for options, code, prose in zip(rest[1::4], rest[2::4], rest[3::4], strict=True):
        language = re.search(r"(?:^|\||language=)(\w+)(?:\||$)", options or "")
        # Jira's editor marks a block as Java unless its author picks something else.
        name = language[1] if language and language[1] != "java" else ""
        parts += [fenced(code.strip("\n"), name), _wiki_prose(prose)]
    return "\n".join(filter(None, parts))


def _wiki_prose(text: str) -> str:
    text = re.sub(rf"(?is)\{{color:(?:{_WHITE})\}}.*?(?:\{{color\}}|\Z)", "", text)
    text = re.sub(r"\{(?:color|anchor)(?::[^{}]*)?\}", "", text)
    # The editor puts braces around emphasis, which it also takes a name's underscores for.
    text = re.sub(r"(?<=[A-Za-z0-9])\{_\}(?=[A-Za-z0-9])", "_", text)
    text = re.sub(r"(?<!\\)\{[_*+]\}", "", text)
    text = re.sub(r"\{\{(?:\{\})?(.{1,1000}?)(?:\{\})?\}\}(?!\})", r"`\1`", text)
    text = re.sub(r"(?m)^h([1-6])\. ", lambda found: "#" * int(found[1]) + " ", text)
    escapes = r"\\([-_*+^~?!|#{}\[\]])|&#\d{1,6};"
    return re.sub(escapes, lambda found: found[1] or html.unescape(found[0]), text).strip("\n")
