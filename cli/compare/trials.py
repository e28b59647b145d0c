"""Running tickets through the rows, one at a time so that their times can be compared."""

import os
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from itertools import product
from pathlib import Path
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.memory import InMemorySaver

from ...graph.serializer import serializer
from ...nodes.common import tree_of, workspace_of
from ...state import BadInput, Settings, Ticket
from ...state.run import RunState
from ...tools.code.tree import Tree
from ...tools.services.checks import needs_review, run_checks
from ...tools.services.model import NO_MODEL_HELP, model_is_set
from ...tools.services.settings import read_settings
from ...tools.services.tickets import read_ticket
from ...tools.services.workspace import Workspace, find_start
from ..arguments import ticket_source
from ..runner import builder
from ..terminal import tell
from .results import Row, Trial, Verdict

_MODEL = "PARAMWRIGHT_MODEL"


def tickets_from(sources: list[str], repo: Path) -> list[Ticket]:
    start = find_start(str(repo))
    settings = read_settings(Tree(start.repo, start.base))
    return [read_ticket(ticket_source(source), settings) for source in sources]


def example_ticket(folder: Path) -> Ticket:
    prose, structured = (
        read_ticket(str(folder / name), Settings()) for name in ("ticket.en.md", "ticket.yaml")
    )
    return prose.but(changes=structured.changes)


def measure(
    tickets: list[Ticket],
    rows: list[Row],
    repeat: int,
    run_input: dict[str, Any],
    judge: str | None,
) -> Iterator[Trial]:
    if any(row.name != "no-model" for row in rows):
        if not model_is_set():
            raise BadInput(f"Every row but `--row no-model` needs a model. {NO_MODEL_HELP}")
        # Otherwise the first row's time would include it.
        import_module("langchain_openai")
    for _, ticket, row in product(range(repeat), tickets, rows):
        if row.name == "no-model" and not ticket.changes:
            tell(f"{ticket.title} · no-model: left out, as the ticket has no `changes`")
        else:
            yield _trial(ticket, row, run_input, judge)


def _trial(ticket: Ticket, row: Row, run_input: dict[str, Any], judge: str | None) -> Trial:
    """The ticket goes in as fields, so that nothing is written back to its tracker."""
    has_model = row.name != "no-model"
    prose, changes = ticket.but(title="").text, [change.model_dump() for change in ticket.changes]
    fields = {"title": ticket.title, **({"body": prose} if has_model else {"changes": changes})}
    settings = {"with_draft": False} if row.name == "no-draft" else {}
    graph = builder(row.pattern)(InMemorySaver(serde=serializer()), **settings)
    run_id = secrets.token_hex(6)
    config: RunnableConfig = {"configurable": {"thread_id": run_id}}
    try:
        started = time.monotonic()
        with _model_kept(has_model):
            graph.invoke({**run_input, "ticket": fields}, config)
        seconds = time.monotonic() - started
        snapshot = graph.get_state(config)
        state = RunState(**snapshot.values)
        asked = [pause.value["text"] for pause in snapshot.interrupts]
        verdict = "stopped" if asked or state.status != "done" else _verdict(state, judge)
    finally:
        Workspace(run_id, Path(run_input["repo"]), "").remove()
    return Trial(
        run_id=run_id,
        row=row.name,
        ticket=ticket.title,
        model=os.environ[_MODEL] if has_model else None,
        judge=judge,
        verdict=verdict,
        message=asked[0]
        if asked
        else state.message
        if verdict == "stopped"
        else state.verification,
        calls=state.usage["calls"],
        tokens=state.usage["tokens"],
        seconds=round(seconds, 2),
    )


def _verdict(state: RunState, judge: str | None) -> Verdict:
    tree = tree_of(state)
    if not judge:
        return "success" if state.verified and tree.changed() else "unverified"
    if needs_review(state.model_copy(update={"checks": [judge]}), tree):
        raise BadInput(
            "The judge would run a model's code unconfined: install bubblewrap, "
            "or set PARAMWRIGHT_SANDBOX."
        )
    report = run_checks(workspace_of(state), tree, [judge], state.settings)
    return "success" if report.outcome == "passed" else "wrong"


@contextmanager
def _model_kept(kept: bool) -> Iterator[None]:
    hidden = None if kept else os.environ.pop(_MODEL, None)
    try:
        yield
    finally:
        if hidden is not None:
            os.environ[_MODEL] = hidden
