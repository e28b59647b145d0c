"""The commands that start a change."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Exit, Option

from ..state import BadInput, Settings
from .arguments import repo_folder, ticket_source
from .options import Repo, RunOptions, Scope

Name = Annotated[str, Argument(metavar="NAME", help="The parameter, in any of its spellings.")]


@dataclass(frozen=True, kw_only=True)
class ActionOptions:
    scope: Scope = None
    repo: Repo = Path()
    run: RunOptions


def run(
    ticket: Annotated[
        str,
        Argument(
            metavar="TICKET",
            help="A file, - for stdin, a Jira key or URL, an issue URL, or quoted text.",
        ),
    ],
    *,
    repo: Repo = Path(),
    options: RunOptions,
) -> None:
    """Turn a ticket into a verified pull request."""
    _start(options.run_input(ticket_source(ticket), repo_folder(repo)), options)


def add(
    name: Name,
    *,
    like: Annotated[
        str | None, Option(metavar="S", help="The sibling to follow. Chosen for you if left out.")
    ] = None,
    type: Annotated[str | None, Option(metavar="T", help="Its type.")] = None,
    value: Annotated[
        str | None, Option(metavar="V", help="Its default, as source text: a string has quotes.")
    ] = None,
    description: Annotated[
        str | None, Option(metavar="D", help="Its text for comments and docs.")
    ] = None,
    options: ActionOptions,
) -> None:
    """Add a parameter wherever its sibling is handled."""
    details = {"like": like, "type": type, "value": value, "description": description}
    _change(options, action="add", parameter=name, **details)


def rename(
    old: Annotated[str, Argument(metavar="OLD", help="The parameter's name now.")],
    new: Annotated[str, Argument(metavar="NEW", help="Its new name.")],
    *,
    options: ActionOptions,
) -> None:
    """Rename a parameter in every spelling."""
    _change(options, action="rename", parameter=old, new_name=new)


def remove(name: Name, *, options: ActionOptions) -> None:
    """Remove a parameter and the code that carries it."""
    _change(options, action="remove", parameter=name)


def set_value(
    name: Name,
    value: Annotated[str, Argument(metavar="VALUE", help="Source text: a string has quotes.")],
    *,
    options: ActionOptions,
) -> None:
    """Change a parameter's default."""
    # This command lets unknown options through, so that -1 can be a value.
    if value.startswith("--"):
        raise BadInput(f"No such option: {value}")
    _change(options, action="set_value", parameter=name, value=value)


def retype(
    name: Name,
    type: Annotated[str, Argument(metavar="TYPE", help="The new type.")],
    *,
    options: ActionOptions,
) -> None:
    """Change a parameter's type."""
    _change(options, action="change_type", parameter=name, type=type)


def _change(options: ActionOptions, **fields: Any) -> None:
    from ..tools.services.tickets import read_ticket
    from .head_start import searching

    fields["scope"] = options.scope
    ticket = {"changes": [{name: value for name, value in fields.items() if value is not None}]}
    read, repo = read_ticket(ticket, Settings()), repo_folder(options.repo)
    run_input = options.run.run_input({**ticket, "title": read.title}, repo)
    with searching(repo, read.changes[0]):
        from .runner import builder

        builder(options.run.pattern)
    _start(run_input, options.run)


def _start(run_input: dict[str, Any], options: RunOptions) -> None:
    from .session import start

    raise Exit(start(options.pattern, run_input, options.as_json, options.ask_on_ticket))
