"""The commands that look at saved runs."""

import json
import sys
import time
from pathlib import Path
from typing import Annotated

from typer import Option

from ..state import BadInput
from .fitting import Part
from .options import Json, RunId
from .terminal import brief, print_json, say, table

_LISTED = ("stage", "title", "repo", "pattern", "updated")


def runs(
    waiting: Annotated[bool, Option("--waiting", help="Only runs that have not ended.")] = False,
    limit: Annotated[int, Option(metavar="N", min=1, max=10**9, help="How many to list.")] = 30,
    as_json: Json = False,
) -> None:
    """List saved runs, the newest first."""
    from ..graph.saved_runs import saved_runs
    from .views import STAGE_STYLES

    with saved_runs() as store:
        found = store.recent(limit + 1, waiting)
    listed = [
        {**json.loads(run.output), **{name: getattr(run, name) for name in _LISTED}}
        for run in found[:limit]
    ]
    if as_json:
        return print_json({"runs": listed})
    if not listed:
        return say("No run is waiting." if waiting else "No runs yet. Try `paramwright demo`.")
    rows: list[list[Part]] = [
        [
            run["run_id"],
            (run["stage"], STAGE_STYLES[run["stage"]]),
            time.strftime("%d %b %H:%M", time.localtime(run["updated"])),
            Path(run["repo"]).name,
            brief(run["title"], 70),
            run.get("pull_request_url") or run.get("branch") or "",
        ]
        for run in listed
    ]
    headings = ["Run", "Stage", "Updated", "Repository", "Ticket", "Result"]
    for line in table(headings, rows, say.width if say.is_terminal else None):
        say(*line)
    if len(found) > limit:
        say(("There are older runs: raise --limit.", "dim"))
    return None


def show(
    run: RunId,
    file: Annotated[
        str | None, Option(metavar="PATH", help="Print only this file, as edited so far.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Show a run's plan, steps, ledger, diff and result."""
    from ..graph.saved_runs import saved_runs

    with saved_runs() as store:
        saved = store.find(run)
        if saved.pattern == "ask":
            from .ask import show_ask

            show_ask(store, saved, as_json)
            return
        from ..nodes.common import tree_of
        from .report import show_run, whole_run
        from .runner import Runner

        outcome = Runner(store, saved).outcome()
    if file is not None:
        text = tree_of(outcome.state).text(file) if outcome.state.base else None
        if text is None:
            raise BadInput(f"Run {saved.id} has no text file {file}: give its path from the top.")
        # Redirected, it is a file to edit and hand back, so no byte may change.
        say(text) if sys.stdout.isatty() else sys.stdout.buffer.write(text.encode())
    elif as_json:
        print_json(whole_run(saved, outcome))
    else:
        show_run(saved, outcome)
