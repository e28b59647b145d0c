"""The `compare` command."""

import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ...state import BadInput
from ..arguments import repo_folder
from ..demo import EXAMPLE, copy_example
from ..options import Budget, Checks, Json, Repo, RunOptions
from ..terminal import print_json, say, table, tell
from .results import ROWS, Results, Row


def compare(
    tickets: Annotated[
        list[str] | None, Argument(metavar="TICKET", help="Files, Jira keys or URLs.")
    ] = None,
    *,
    repo: Repo = Path(),
    example: Annotated[
        bool, Option("--example", help="Use the bundled example as ticket and repository.")
    ] = False,
    row: Annotated[
        list[str] | None,
        Option(metavar="NAME", help=f"Measure only this row. Repeatable: {', '.join(ROWS)}."),
    ] = None,
    repeat: Annotated[int, Option(metavar="N", min=1, help="Runs of each ticket and row.")] = 1,
    judge: Annotated[
        str | None,
        Option(metavar="CMD", help="Run in each result; exit 0 is success. Default: the checks."),
    ] = None,
    merge: Annotated[
        list[Path] | None, Option(metavar="FILE", help="Add these earlier results. Repeatable.")
    ] = None,
    save: Annotated[
        Path | None, Option(metavar="FILE", help="Write the results as JSON, after each run.")
    ] = None,
    chart: Annotated[Path | None, Option(metavar="FILE", help="Draw the results as SVG.")] = None,
    checks: Checks,
    budget: Budget,
    as_json: Json = False,
) -> None:
    """Measure the patterns on your tickets, publishing nothing."""
    if bool(tickets) == example and (example or not merge):
        raise BadInput("Give tickets or --example to measure, or --merge FILE to redraw.")
    if checks.no_checks and not judge:
        raise BadInput("With --no-checks nothing could judge success: add --judge CMD.")
    for file in filter(None, [save, chart]):
        if file.is_dir() or not file.parent.is_dir():
            raise BadInput(f"Cannot write {file}: name a file in a folder that exists.")
    if save and save.exists() and save.resolve() not in [file.resolve() for file in merge or []]:
        raise BadInput(f"{save} exists: add --merge {save} to add to it, or name another file.")
    rows, results = _rows(row), Results.read(merge or [])
    if tickets or example:
        from .trials import example_ticket, measure, tickets_from

        with ExitStack() as stack:
            if example:
                repo = copy_example(Path(stack.enter_context(tempfile.TemporaryDirectory())))
            repo = repo_folder(repo)
            cases = [example_ticket(EXAMPLE)] if example else tickets_from(tickets or [], repo)
            options = RunOptions(yes=True, dry_run=True, checks=checks, budget=budget)
            for trial in measure(cases, rows, repeat, options.run_input("", repo), judge):
                tell(f"{trial.ticket} · {trial.row}: {trial.verdict}")
                results.trials.append(trial)
                results.write(save)
    _show(results, save, chart, as_json)


def _rows(names: list[str] | None) -> list[Row]:
    if unknown := [name for name in names or [] if name not in ROWS]:
        raise BadInput(f"There is no row {unknown[0]!r}: choose from {', '.join(ROWS)}.")
    return [row for name, row in ROWS.items() if not names or name in names]


def _show(results: Results, save: Path | None, chart: Path | None, as_json: bool) -> None:
    if not results.trials:
        raise BadInput("Nothing was measured: the no-model row needs a ticket with `changes`.")
    results.write(save)
    if chart:
        from .chart import svg

        chart.write_text(svg(results.summary()), encoding="utf-8")
    if as_json:
        return print_json(results.as_object())
    headings = ["Row", "Tickets", "Success", "Wrong", "Stopped", "Calls", "Tokens", "Seconds"]
    cells = [
        [
            *(s.label, str(s.tickets), f"{s.success}/{s.runs}", str(s.wrong), str(s.stopped)),
            *(f"{s.calls:g}", f"{s.tokens:,.0f}", f"{s.seconds:.1f}"),
        ]
        for s in results.summary()
    ]
    for line in table(headings, cells):
        say(*line)
    return say(("Calls, tokens and seconds are medians over all runs.", "dim"))
