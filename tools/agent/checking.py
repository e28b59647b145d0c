"""The tool that runs the repository's checks."""

from .tool import Desk, tool


@tool
def run_checks(desk: Desk) -> str:
    """Run the tests now. They also run by themselves when you are done."""
    return desk.check(desk.tree)
