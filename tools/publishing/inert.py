"""Text from tickets, models and repositories, made unable to act on a forge."""

import re

from ..services.secrets import redact

ZERO_WIDTH_SPACE = "\u200b"

_UNPRINTABLE = re.compile(
    r"\x1b\[[0-?]*[ -/]*[@-~]|[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]"
)
# Each match is followed by a zero-width space. Quoting is not enough: GitLab finds closing
# keywords inside code, and a title ends up in a merge commit, where Markdown means nothing.
_ACTIVE = re.compile(
    r"""
      [@\#](?=\w) | !(?=\d) | \bGH-(?=\d)                       # mentions and references
    | \b(?:clos|fix|resolv|implement|reopen)[a-z]{0,3}          # closing by address or by key
      (?=:?\s{1,9}(?:issues?\s{1,9})?(?:https?://|[a-z][a-z0-9_]{0,20}-\d))
    | ^[ \t]*(?=/[a-z])                                         # GitLab's quick actions
    | \[(?=(?:skip|no|ci|actions)[ _-](?:ci|skip|actions)\])    # switching CI off
    | <(?=!--) | ``(?=`)                                        # our markers and fences
    """,
    re.VERBOSE | re.IGNORECASE | re.MULTILINE | re.ASCII,
)
_MARKUP = re.compile(r"[\\`*\[\]<>&~$]|(?<![^\W_])_|_(?![^\W_])|^[#+=-]")
_CODE_SPAN = re.compile(r"(`[^`]+`)")


def defuse(text: str) -> str:
    """The text as it reads, with no secret, mention, reference or command left in it."""
    printable = _UNPRINTABLE.sub("", text).encode(errors="replace").decode()
    return _ACTIVE.sub(rf"\g<0>{ZERO_WIDTH_SPACE}", redact(printable))


def line(text: str, length: int) -> str:
    """Plain text for a title or a commit message."""
    whole = defuse(" ".join(text.split()))
    return whole if len(whole) <= length else f"{whole[: length - 1]}…"


def prose(text: str, length: int = 500) -> str:
    """One line of Markdown in which only `code` keeps its meaning."""
    parts = _CODE_SPAN.split(line(text, length))
    parts[::2] = [_MARKUP.sub(r"\\\g<0>", part) for part in parts[::2]]
    return "".join(parts)


def code(text: str, length: int = 300) -> str:
    inner = line(text, length).replace("``", f"`{ZERO_WIDTH_SPACE}`")
    return f"`` {inner} ``" if "`" in inner else f"`{inner}`"


def block(text: str, size: int = 10_000, *, keep_end: bool = False) -> str:
    """A fenced block of at most about `size` bytes."""
    data = defuse(text).strip("\n").encode()
    kept = (data[-size:] if keep_end else data[:size]).decode(errors="ignore")
    if len(data) > size:
        kept = f"[cut] …{kept}" if keep_end else f"{kept}… [cut]"
    return f"````text\n{kept}\n````"
