"""Running the bundled example's prose ticket through any pattern."""

from importlib import import_module

from paramwright.cli.demo import EXAMPLE, copy_example

PATTERNS = ["hybrid", "react", "plan_execute"]


def run_example(pattern, folder, **options):
    folder.mkdir()
    given = {"ticket": str(EXAMPLE / "ticket.en.md"), "repo": str(copy_example(folder))}
    graph = import_module(f"paramwright.graph.{pattern}").graph
    return graph.invoke({**given, "auto_approve": True, **options})
