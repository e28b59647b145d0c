"""A repository's instructions for coding agents."""

from ..code.tree import Tree

FILE = "AGENTS.md"
LONGEST = 8000


def house_rules(tree: Tree) -> str:
    text = (tree.base().text(FILE) or "").strip()
    return text if len(text) <= LONGEST else f"{text[:LONGEST]}\n… (the rest is in {FILE})"
