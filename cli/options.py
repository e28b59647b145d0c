"""The options that several commands share."""

import functools
import inspect
from collections.abc import Callable
from dataclasses import asdict, dataclass, is_dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Option

from ..state import BadInput, Limits

Pattern = Literal["hybrid", "react", "plan-execute"]

PatternOption = Annotated[
    Pattern, Option(metavar="NAME", help="The graph: hybrid, react or plan-execute.")
]
Repo = Annotated[Path, Option(metavar="DIR", help="The repository.")]
Json = Annotated[bool, Option("--json", help="Print one JSON object on stdout.")]
RunId = Annotated[str, Argument(metavar="RUN", help="A run's id, or the start of it.")]
Scope = Annotated[
    list[str] | None,
    Option(metavar="X", help="Keep to this path or owner, such as Class.method. Repeatable."),
]
AskOnTicket = Annotated[
    bool, Option("--ask-on-ticket", help="Post a question that needs a person on the ticket.")
]


def _budget(what: str, default: int, least: int = 1) -> Any:
    return Option(metavar="N", min=least, help=f"{what}; {default:,} unless set.")


_LIMITS = Limits.model_fields


@dataclass(frozen=True)
class Budget:
    max_steps: Annotated[int | None, _budget("Most model calls", _LIMITS["steps"].default)] = None
    max_tokens: Annotated[int | None, _budget("Most tokens", _LIMITS["tokens"].default)] = None
    max_seconds: Annotated[
        int | None, _budget("Most seconds of model work", _LIMITS["seconds"].default)
    ] = None
    max_repairs: Annotated[
        int | None, _budget("Most tries after failed checks", _LIMITS["repairs"].default, 0)
    ] = None
    max_replans: Annotated[
        int | None, _budget("Most tries after a deviation", _LIMITS["replans"].default, 0)
    ] = None

    def over(self, limits: Limits) -> Limits:
        """The limits, with those that were given in their place."""
        given = {name.removeprefix("max_"): n for name, n in asdict(self).items() if n is not None}
        return limits.but(**given)


@dataclass(frozen=True)
class Checks:
    check: Annotated[
        list[str] | None,
        Option(metavar="CMD", help="Run this in place of the repository's checks. Repeatable."),
    ] = None
    no_checks: Annotated[
        bool, Option("--no-checks", help="Run no checks; the result is unverified.")
    ] = False

    def commands(self) -> list[str] | None:
        if self.check and self.no_checks:
            raise BadInput("Give --check or --no-checks, not both.")
        if not all(command.strip() for command in self.check or []):
            raise BadInput("--check needs a command; to run none, give --no-checks.")
        return [] if self.no_checks else self.check or None


@dataclass(frozen=True)
class RunOptions:
    """How a change is made, whichever ticket and repository it is for."""

    pattern: PatternOption = "hybrid"
    yes: Annotated[
        bool, Option("--yes", help="Approve without asking. It never decides an open site.")
    ] = False
    checks: Checks = Checks()
    no_pr: Annotated[bool, Option("--no-pr", help="Make the branch, and push nothing.")] = False
    dry_run: Annotated[
        bool, Option("--dry-run", help="Make and check the change, and publish nothing.")
    ] = False
    ask_on_ticket: AskOnTicket = False
    budget: Budget = Budget()
    as_json: Json = False

    def run_input(self, ticket: str | dict[str, Any], repo: Path) -> dict[str, Any]:
        return {
            "ticket": ticket,
            "repo": str(repo),
            "auto_approve": self.yes,
            "checks": self.checks.commands(),
            "publish": "nothing" if self.dry_run else "branch" if self.no_pr else "pull_request",
            "limits": self.budget.over(Limits()),
        }


def flattened(command: Callable[..., None]) -> Callable[..., None]:
    """The command as typer needs it: a parameter that is a dataclass becomes one for each field."""

    @functools.wraps(command)
    def flat(**values: Any) -> None:
        _call(command, values)

    parameters = _leaves(command)
    flat.__signature__ = inspect.Signature(parameters)  # pyright: ignore[reportAttributeAccessIssue]
    flat.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return flat


def _leaves(function: Any) -> list[inspect.Parameter]:
    return [
        leaf.replace(kind=leaf.KEYWORD_ONLY)
        for parameter in inspect.signature(function).parameters.values()
        for leaf in (
            _leaves(parameter.annotation) if is_dataclass(parameter.annotation) else [parameter]
        )
    ]


def _call(function: Any, values: dict[str, Any]) -> Any:
    return function(
        **{
            name: _call(p.annotation, values) if is_dataclass(p.annotation) else values[name]
            for name, p in inspect.signature(function).parameters.items()
        }
    )
