"""The prompts, one text file each."""

from functools import cache
from importlib.resources import files


@cache
def prompt(*names: str) -> str:
    """The named files' texts, one after another."""
    texts = (files(__name__).joinpath(f"{name}.md").read_text(encoding="utf-8") for name in names)
    return "\n".join(text.strip() for text in texts)


def sections(**parts: str) -> str:
    """A brief: each part that has text, under its name."""
    named = ((name.replace("_", " ").capitalize(), text) for name, text in parts.items() if text)
    return "\n\n".join(f"# {name}\n{text}" for name, text in named)
