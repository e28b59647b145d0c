"""The comments that Paramwright writes on a ticket, whatever the tracker."""

import re
from typing import Literal, NamedTuple, Protocol

Kind = Literal["result", "question"]


class Post(NamedTuple):
    kind: Kind
    text: str
    """Shown as code, so that no mention, keyword or markup in it acts."""
    url: str | None = None

    @property
    def heading(self) -> str:
        if self.kind == "question":
            return "This change needs an answer:"
        return "Pull request:" if self.url else "The change is ready:"

    @property
    def signature(self) -> str:
        return f"Posted by Paramwright ({self.kind})"


class Posted(NamedTuple):
    id: str
    text: str


class Thread(Protocol):
    """A ticket's comments."""

    def own(self) -> list[Posted]:
        """What the token's account wrote, oldest first."""
        ...

    def write(self, post: Post, replacing: str | None) -> None: ...


def is_ours(text: str) -> bool:
    """A person's reply that quotes one of our comments has other words first or last."""
    lines = text.strip().split("\n")
    headed = re.match("This change needs an answer:|Pull request:|The change is ready:", lines[0])
    return bool(headed and re.fullmatch(r"Posted by Paramwright \(\w+\)", lines[-1]))
