"""The tool that runs the repository's checks."""

from .tool import Desk, tool


@tool
def run_checks(desk: Desk) -> str:
    """Run the tests now. They run anyway when you are done, and failures come back to you."""
    return desk.check(desk.tree)
