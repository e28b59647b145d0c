"""Imports point one way, and only the upper layers know LangGraph."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
LAYERS = ["state", "tools", "nodes", "graph", "cli"]


def imported_by(layer):
    for path in (ROOT / layer).rglob("*.py"):
        package = ["paramwright", *path.relative_to(ROOT).parts[:-1]]
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name.split(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                start = package[: len(package) + 1 - node.level] if node.level else []
                parts = [*start, *(node.module or node.names[0].name).split(".")]
                yield parts[1] if parts[0] == "paramwright" else parts[0]


@pytest.mark.parametrize("layer", LAYERS[:-1])
def test_a_layer_imports_nothing_above_it(layer):
    above = set(LAYERS[LAYERS.index(layer) + 1 :])
    if layer in ("state", "tools"):
        above.add("langgraph")

    assert above & set(imported_by(layer)) == set()
