"""Letting git search a large repository on another core while LangGraph is imported."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Thread

from ..state import Change
from ..tools.code.names import pattern
from ..tools.code.snapshot import snapshot
from ..tools.services.git import git_text


@contextmanager
def searching(repo: Path, change: Change) -> Iterator[None]:
    """The run finds the result in the commit's snapshot, and reports any failure itself."""
    names = [name for name in (change.parameter, change.like, change.new_name) if name]

    def search() -> None:
        with suppress(Exception):
            top, commit = git_text(repo, "rev-parse", "--show-toplevel", "HEAD").rsplit("\n", 1)
            snapshot(Path(top), commit).grep_each(map(pattern, names))

    thread = Thread(target=search, daemon=True)
    thread.start()
    yield
    thread.join()
