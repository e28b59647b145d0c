"""Markdown tables, ready to paste into the docs."""

from collections.abc import Iterable, Sequence


def row(cells: Iterable[object]) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def heading(names: Sequence[str]) -> str:
    return f"{row(names)}\n|{'---|' * len(names)}"
