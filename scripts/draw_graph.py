"""Draws the compiled graphs into docs/images/. Needs Graphviz's `dot`."""

import subprocess
from pathlib import Path

from paramwright.graph import hybrid, plan_execute, react

IMAGES = Path(__file__).parent.parent / "docs" / "images"
HIDDEN = {"stop", "extend"}
ASKING = {"clarify", "approve", "review"}
LEGEND = "blue: ReAct loop    yellow: asks a person    grey: code    dashed: conditional edge"


def as_dot(graph: hybrid.Graph) -> str:
    drawn, loops = graph.get_graph(), dict(graph.get_subgraphs())
    lines = [
        f'graph [label="\\n{LEGEND}", fontname=Helvetica, fontsize=11, ranksep=0.25]',
        'node [shape=box, style="rounded,filled", fontname=Helvetica, height=0.35, color=grey]',
    ]
    for name in [name for name in drawn.nodes if name not in HIDDEN]:
        colour = "#cfe3ff" if name in loops else "#ffeeb0" if name in ASKING else "#eeeeee"
        lines.append(f'"{name}" [label="{name.strip("_")}", fillcolor="{colour}"]')
    for edge in drawn.edges:
        if not {edge.source, edge.target} & HIDDEN:
            style = "dashed" if edge.conditional else "solid"
            lines.append(f'"{edge.source}" -> "{edge.target}" [style={style}, color="#555555"]')
    return "digraph {\n" + "\n".join(lines) + "\n}"


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    for pattern in (hybrid, react, plan_execute):
        target = IMAGES / f"{pattern.graph.name}.svg"
        subprocess.run(
            ["dot", "-Tsvg", "-o", target], input=as_dot(pattern.graph).encode(), check=True
        )
