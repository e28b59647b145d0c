"""The commands that take a saved run further."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Exit, Option

from ..state import Answer, BadInput, Limits, Question
from .arguments import file_text, repo_folder
from .options import AskOnTicket, Budget, Json, RunId

if TYPE_CHECKING:
    from .progress import Watcher
    from .runner import Outcome, Runner

OtherRepo = Annotated[
    Path | None, Option(metavar="DIR", help="The repository's clone on this machine.")
]


@dataclass(frozen=True)
class Reply:
    approve: Annotated[bool, Option("--approve", help="Approve what the run showed.")] = False
    reject: Annotated[bool, Option("--reject", help="End the run, publishing nothing more.")] = (
        False
    )
    answer: Annotated[
        str | None, Option(metavar="TEXT", help="Answer a question, or give feedback on the plan.")
    ] = None
    take: Annotated[
        list[str] | None, Option(metavar="IDS", help="Make these sites' proposed edits, as 1,4.")
    ] = None
    skip: Annotated[
        list[str] | None, Option(metavar="IDS", help="Leave these sites as they were.")
    ] = None
    edited: Annotated[
        list[str] | None,
        Option(metavar="PATH=FILE", help="Use FILE as the new text of PATH; see `show --file`."),
    ] = None

    @property
    def decides_sites(self) -> bool:
        return bool(self.take or self.skip or self.edited)

    @property
    def needs_question(self) -> bool:
        """A repeated --approve is harmless, but dropping any other reply would go against it."""
        return self.reject or self.answer is not None or self.decides_sites

    def to(self, question: Question) -> dict[str, Any]:
        """The fields of the answer; none where no reply was given."""
        if sum([self.approve or self.decides_sites, self.reject, self.answer is not None]) > 1:
            raise BadInput("Give one of --approve (or decisions on sites), --reject and --answer.")
        if self.reject:
            return {"decision": "reject"}
        if self.answer is not None:
            if not self.answer.strip():
                raise BadInput("--answer needs some text.")
            return {"decision": "feedback", "text": _without_secrets(self.answer)}
        if question.topic == "clarify" and (self.approve or self.decides_sites):
            raise BadInput(f"The run needs --answer TEXT. It asks: {question.text}")
        if self.decides_sites:
            return {"decision": "approve", **self._decisions(question)}
        return {"decision": "approve"} if self.approve else {}

    def _decisions(self, question: Question) -> dict[str, Any]:
        if question.topic != "approve":
            raise BadInput("Sites are decided at the approval, and this run is not there.")
        take, skip = _ids(self.take), _ids(self.skip)
        if unknown := sorted({*take, *skip} - {site.id for site in question.ledger}):
            raise BadInput(f"There is no site {unknown[0]}: `paramwright show` lists them.")
        if both := sorted({*take} & {*skip}):
            raise BadInput(f"Site {both[0]} is both taken and skipped: choose one.")
        files = dict(map(_handed_in, self.edited or []))
        if strange := sorted(files.keys() - {site.path for site in question.ledger}):
            raise BadInput(f"{strange[0]} holds no site: give a path as the ledger spells it.")
        flipped = (s for s in question.ledger if s.id in (skip if s.fate == "edited" else take))
        if clash := [site for site in flipped if site.path in files]:
            raise BadInput(f"--edited replaces {clash[0].path}: edit site {clash[0].id} in it too.")
        return {"take": take, "skip": skip, "files": files}


def resume(
    run: RunId,
    *,
    reply: Reply,
    repo: OtherRepo = None,
    ask_on_ticket: AskOnTicket = False,
    budget: Budget,
    as_json: Json = False,
) -> None:
    """Answer a waiting run, or continue an interrupted one."""
    with _opened(run) as runner:
        from .session import follow

        now = _located(runner, repo)
        limits = budget.over(now.state.limits)

        def move(watcher: "Watcher") -> "Outcome":
            return _go_on(runner, now, reply, limits, watcher)

        raise Exit(follow(runner, move, as_json, ask_on_ticket))


def revise(
    run: RunId,
    *,
    answer: Annotated[
        str, Option(metavar="TEXT", help="Feedback to use in place of the review comments.")
    ] = "",
    yes: Annotated[bool, Option("--yes", help="Approve the revision without asking.")] = False,
    repo: OtherRepo = None,
    ask_on_ticket: AskOnTicket = False,
    budget: Budget,
    as_json: Json = False,
) -> None:
    """Update a run's pull request for review comments or a moved base."""
    with _opened(run) as runner:
        from .session import follow

        if runner.run.stage not in ("done", "failed"):
            raise BadInput(
                f"Run {runner.run.id} has not ended: `paramwright resume {runner.run.id}`."
            )
        state = _located(runner, repo).state
        if not state.publication.commit:
            raise BadInput(f"Run {runner.run.id} published nothing: run its ticket again.")
        run_input = {
            "ticket": state.ticket,
            "revise": _without_secrets(answer),
            "auto_approve": yes or state.auto_approve,
            "limits": budget.over(state.limits),
        }

        def move(watcher: "Watcher") -> "Outcome":
            return runner.advance(run_input, watcher)

        raise Exit(follow(runner, move, as_json, ask_on_ticket))


@contextmanager
def _opened(run: str) -> Iterator["Runner"]:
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


def _located(runner: "Runner", repo: Path | None) -> "Outcome":
    from ..tools.services.workspace import find_start

    if repo:
        runner.move(find_start(str(repo_folder(repo))).repo)
    now = runner.outcome()
    if not Path(now.state.repo).is_dir():
        raise BadInput(f"The run's repository is not at {now.state.repo}: name it with --repo.")
    return now


def _go_on(
    runner: "Runner", now: "Outcome", reply: Reply, limits: Limits, watcher: "Watcher"
) -> "Outcome":
    id = runner.run.id
    if now.stage == "interrupted" and reply == Reply(reject=True):
        return runner.abandon()
    if not now.question:
        if reply.needs_question:
            way = "resume" if now.stage == "interrupted" else "show"
            raise BadInput(f"Run {id} ({now.stage}) asks nothing: try `paramwright {way} {id}`.")
        if now.stage != "interrupted":
            return now
        now = runner.advance(None, watcher)
        reply = Reply()
    if not now.question:
        return now
    fields = reply.to(now.question)
    if limits != now.state.limits and (fields or now.question.topic == "budget"):
        fields["limits"] = limits
    return runner.answer(Answer(**fields), watcher) if fields else now


def _ids(given: list[str] | None) -> list[int]:
    words = re.findall(r"[^,\s]+", ",".join(given or []))
    if given and not (words and all(re.fullmatch("[0-9]{1,9}", word) for word in words)):
        raise BadInput("Sites are given by number, such as --take 1,4.")
    return [int(word) for word in words]


def _handed_in(pair: str) -> tuple[str, str]:
    path, _, file = pair.partition("=")
    if not (path and file):
        raise BadInput("Write --edited PATH=FILE: the path in the repository, then your copy.")
    return path, file_text(Path(file).expanduser())


def _without_secrets(text: str) -> str:
    from ..tools.services.secrets import redact

    return redact(text)
