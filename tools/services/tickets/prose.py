"""A ticket's text: its title, its prose, and the blocks in it that state changes."""

import re

from ....state import BadInput, Change, Comment, Ticket
from ..secrets import redact
from .characters import legible
from .fields import fields_of
from .formats import parse_json, parse_yaml
from .limits import check_size
from .markdown import Block, visible, visible_blocks

_TITLE_LENGTH = 120
_LANGUAGES = ("", "yaml", "yml", "json", "text", "txt", "none", "plain", "plaintext")
_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(\w+:.*?\n)---[ \t]*$", re.DOTALL | re.MULTILINE)
# The block of someone who left out the fence: `changes:`, then entries and indented lines. A field
# that lost its indent is taken in too, so that it is refused and not passed over as prose.
_UNFENCED = re.compile(
    r"(^changes:[^\S\n]*+\n(?=\s*+-\s++\w++:)"
    rf"(?:\n*+(?:[^\S\n]|-\s++\w++:|(?:{'|'.join(Change.model_fields)}):).*+\n?)++)",
    re.IGNORECASE | re.MULTILINE,
)


def changes_in(text: str) -> list[Change]:
    """The changes that the text's YAML blocks state."""
    return _split(text)[2]


def ticket_of(title: str, body: str, changes: list[Change], comments: list[Comment]) -> Ticket:
    """Every ticket is made here, so that none skips the limit, the cleaning or the redaction."""
    check_size(sum(map(len, [title, body, *(comment.body for comment in comments)])))
    stated_title, prose, stated = _split(body)
    changes = [*changes, *(change for change in stated if change not in changes)]
    title = visible(title) or stated_title or _shortened("; ".join(map(str, changes)))
    title, prose = redact(" ".join(title.split())), redact(prose)
    if not title:
        title, prose = _headed(prose)
    if not title:
        raise BadInput("The ticket is empty; say what should change.")
    seen = (c.but(author=legible(c.author), body=redact(visible(c.body))) for c in comments)
    return Ticket(title=title, body=prose, changes=changes, comments=[c for c in seen if c.body])


def ticket_of_text(text: str) -> Ticket:
    """Markdown or plain text, whose first line is its title."""
    check_size(len(text))
    title, prose, changes = _split(text)
    if not title:
        title, prose = _headed(redact(prose))
    return ticket_of(title, prose, changes, [])


def _headed(prose: str) -> tuple[str, str]:
    first, _, rest = prose.partition("\n")
    title = re.sub(r"(?i)^(#+\s|(title|subject|summary):)|\s#+$", "", first.strip()).strip()
    if len(title) > _TITLE_LENGTH or title.startswith(("```", "~~~")):
        return _shortened(title.strip("`~") or "Change"), prose
    return title, re.sub(r"\A(=+|-{2,})[ \t]*(\n|\Z)", "", rest).strip()


def _shortened(title: str) -> str:
    return title if len(title) <= _TITLE_LENGTH else f"{title[: _TITLE_LENGTH - 1].rstrip()}…"


def _split(text: str) -> tuple[str, str, list[Change]]:
    """The title that a block gives, the prose, and the changes."""
    text = legible(text)
    title, prose, changes = "", "", list[Change]()
    if front := _FRONT_MATTER.match(text):
        text = text[front.end() :]
        if _states_changes(front[1]):
            title, prose, changes = fields_of(parse_yaml(front[1]))
        else:
            # Issue templates and note-taking tools keep their own keys here, which count as prose.
            named = re.search(r"(?im)^title:(.*)\n", front[1])
            title = named[1].strip().strip("\"'") if named else ""
            text += "\n\n" + (front[1].replace(named[0], "") if named else front[1])
    for block in (part for whole in visible_blocks(text) for part in _with_unfenced(whole)):
        if block.code and block.language in _LANGUAGES and _states_changes(block.code):
            parse = parse_json if block.language == "json" else parse_yaml
            stated_title, body, stated = fields_of(parse(block.code))
            title, prose, changes = title or stated_title, prose + body, changes + stated
        else:
            prose += block.source
    return title, prose.strip(), changes


def _with_unfenced(block: Block) -> list[Block]:
    if block.code is not None:
        return [block]
    parts = _UNFENCED.split(block.source)
    return [Block(part, part if index % 2 else None) for index, part in enumerate(parts)]


def _states_changes(code: str) -> bool:
    """CI files have a `changes:` key too, so ours is known by what it holds."""
    keys = [key.lower() for key in re.findall(r"""\b(\w++)["'”’]?[ \t]*+:""", code)]
    inner = {"action", "parameter"} & set(keys)
    return bool(inner) if "changes" in keys else len(inner) == 2
