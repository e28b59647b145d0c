"""The `batch` command."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from ...state import BadInput
from ..arguments import repo_folder, ticket_source
from ..options import RunOptions


def batch(
    tickets: Annotated[
        list[str] | None, Argument(metavar="TICKET", help="Files, Jira keys or URLs.")
    ] = None,
    *,
    jql: Annotated[
        str | None, Option(metavar="QUERY", help="Also every ticket that this Jira query finds.")
    ] = None,
    repo: Annotated[
        list[Path] | None,
        Option(metavar="DIR", help="Repeat it to run each ticket in each repository."),
    ] = None,
    jobs: Annotated[int, Option(metavar="N", min=1, max=64, help="Runs at a time.")] = 10,
    again: Annotated[
        bool, Option("--again", help="Start afresh even where a ticket is done or waiting.")
    ] = False,
    server: Annotated[
        str | None, Option(metavar="URL", help="Hand the runs to this LangGraph server.")
    ] = None,
    options: RunOptions,
) -> None:
    """Run many tickets at once, leaving approvals waiting."""
    if not tickets and not jql:
        raise BadInput("Give some tickets, or a query with --jql.")
    if server and options.ask_on_ticket:
        raise BadInput("--ask-on-ticket works only on this machine: leave it or --server out.")
    sources = [ticket_source(ticket) for ticket in tickets or []]
    if jql:
        from ...tools.services.tickets import search_jira

        sources += search_jira(jql)
    # With a server, the folders are on its machine.
    repos = [path.absolute() if server else repo_folder(path) for path in repo or [Path()]]

    from .jobs import Job, run_all

    work = [
        Job(options.run_input(source, folder))
        for source in dict.fromkeys(sources)
        for folder in dict.fromkeys(repos)
    ]
    if server:
        from .remote import Remote

        worker = Remote(server, options.pattern, again)
    else:
        from .local import Local

        worker = Local(options.pattern, again, options.ask_on_ticket)
    raise Exit(run_all(work, worker, jobs, options.as_json))
