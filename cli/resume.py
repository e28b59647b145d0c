"""The commands that take a saved run further."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from ..state import Answer, BadInput, Limits
from .options import AskOnTicket, Budget, Json, RunId
from .reply import Reply
from .terminal import redacted

if TYPE_CHECKING:
    from .progress import Watcher
    from .runner import Outcome, Runner


@dataclass(frozen=True, kw_only=True)
class FurtherOptions:
    repo: Annotated[
        Path | None, Option(metavar="DIR", help="The repository's clone on this machine.")
    ] = None
    ask_on_ticket: AskOnTicket = False
    budget: Budget
    as_json: Json = False


def resume(run: RunId, *, reply: Reply, options: FurtherOptions) -> None:
    """Answer a waiting run, or continue an interrupted one."""
    with _opened(run) as runner:
        from .session import follow

        now = _located(runner, options.repo)
        limits = options.budget.over(now.state.limits)

        def move(watcher: Watcher) -> Outcome:
            return _go_on(runner, now, reply, limits, watcher)

        raise Exit(follow(runner, move, options.as_json, options.ask_on_ticket, now.state.usage))


def revise(
    run: RunId,
    *,
    answer: Annotated[
        str, Option(metavar="TEXT", help="Feedback to use in place of the review comments.")
    ] = "",
    yes: Annotated[bool, Option("--yes", help="Approve the revision without asking.")] = False,
    options: FurtherOptions,
) -> None:
    """Update a run's pull request for review comments or a moved base."""
    with _opened(run) as runner:
        from .session import follow

        if runner.run.stage not in ("done", "failed"):
            raise BadInput(
                f"Run {runner.run.id} has not ended: `paramwright resume {runner.run.id}`."
            )
        state = _located(runner, options.repo).state
        if not state.publication.commit:
            raise BadInput(f"Run {runner.run.id} published nothing: run its ticket again.")
        run_input = {
            "ticket": state.ticket,
            "revise": redacted(answer),
            "auto_approve": yes or state.auto_approve,
            "limits": options.budget.over(state.limits),
        }

        def move(watcher: Watcher) -> Outcome:
            return runner.advance(run_input, watcher)

        raise Exit(follow(runner, move, options.as_json, options.ask_on_ticket, state.usage))


@contextmanager
def _opened(run: str) -> Iterator[Runner]:
    from ..graph.saved_runs import saved_runs

    with saved_runs() as runs:
        saved = runs.find(run)
        if saved.pattern == "ask":
            raise BadInput(f"Run {saved.id} is a question, which cannot be continued: ask again.")
        from .runner import holding

        with holding(runs, saved) as runner:
            if not runner.has_begun():
                runs.forget(saved)
                raise BadInput(f"Run {saved.id} was stopped before it began: start it again.")
            yield runner


def _located(runner: Runner, repo: Path | None) -> Outcome:
    from ..tools.services.workspace import find_start

    if repo:
        runner.move(find_start(str(repo)).repo)
    now = runner.outcome()
    if not Path(now.state.repo).is_dir():
        raise BadInput(f"The run's repository is not at {now.state.repo}: name it with --repo.")
    return now


def _go_on(runner: Runner, now: Outcome, reply: Reply, limits: Limits, watcher: Watcher) -> Outcome:
    id = runner.run.id
    if now.stage == "interrupted" and reply == Reply(reject=True):
        return runner.abandon()
    if not now.question and reply.needs_question:
        way = "resume" if now.stage == "interrupted" else "show"
        raise BadInput(f"Run {id} ({now.stage}) asks nothing: try `paramwright {way} {id}`.")
    if not now.question and now.stage != "interrupted":
        return now
    fields = reply.to(now.question) if now.question else {}
    if has_new_limits := limits != now.state.limits:
        runner.amend(limits=limits)
    if not now.question:
        return runner.advance(None, watcher)
    if has_new_limits and now.question.topic == "budget":
        fields["limits"] = limits
    return runner.answer(Answer(**fields), watcher) if fields else runner.outcome()
