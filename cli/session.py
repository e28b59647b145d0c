"""One run in the foreground: progress, questions, and the result with its exit status."""

import time
from collections.abc import Callable
from typing import Any

from ..graph.saved_runs import saved_runs
from ..state import BadInput, Question, ServiceError, Usage
from .progress import Progress, Watcher
from .report import as_object, show_outcome
from .runner import Outcome, Runner, holding, new_run
from .terminal import is_interactive, print_json, say, tell
from .views import model_use, spending

EXIT_STATUS = {"done": 0, "failed": 1, "needs_input": 3}

Move = Callable[[Watcher], Outcome]


def start(pattern: str, run_input: dict[str, Any], as_json: bool, on_ticket: bool) -> int:
    with saved_runs() as runs, holding(runs, new_run(pattern, run_input)) as runner:
        return follow(
            runner, lambda watcher: runner.advance(run_input, watcher), as_json, on_ticket
        )


def follow(
    runner: Runner, move: Move, as_json: bool, on_ticket: bool, earlier: Usage | None = None
) -> int:
    """Make the move, and go on for as long as a person at the terminal answers."""
    outcome, seconds = _timed(move, runner.run.id)
    seen: Question | None = None
    while outcome.question and is_interactive():
        from .prompts import prompt_for

        seen = outcome.question
        if not (answer := prompt_for(seen, outcome.state)):
            break
        outcome, more = _timed(lambda watcher, answer=answer: runner.answer(answer, watcher))
        seconds += more
    post_question(outcome, on_ticket)
    if as_json:
        print_json(as_object(outcome))
    else:
        show_outcome(outcome, seen)
    (tell if as_json else say)((_closing_line(outcome.state.usage, earlier, seconds), "dim"))
    return exit_status(outcome)


def exit_status(outcome: Outcome) -> int:
    match outcome.trouble:
        case KeyboardInterrupt():
            return 130
        case BadInput():
            return 2
    return EXIT_STATUS[outcome.output.status]


def post_question(outcome: Outcome, wanted: bool) -> None:
    """Only what the ticket's author can answer goes there: a diff may not be for their eyes."""
    from ..tools.services.tickets import ask_on_ticket

    wanted = wanted or outcome.state.settings.ask_on_ticket
    if wanted and outcome.question and outcome.question.topic == "clarify":
        try:
            ask_on_ticket(outcome.state.source, outcome.question.text)
        except ServiceError as error:
            tell.prose(("The question was not posted: ", "yellow"), str(error))


def _closing_line(whole: Usage, earlier: Usage | None, seconds: float) -> str:
    """What this command spent, and the whole run where earlier commands called the model too."""
    if not earlier or not 0 < earlier["calls"] <= whole["calls"]:
        return spending(whole, seconds)
    calls, tokens = whole["calls"] - earlier["calls"], whole["tokens"] - earlier["tokens"]
    own = spending(Usage(calls=calls, tokens=tokens, seconds=seconds), seconds)
    return f"{own} (the whole run: {model_use(whole)})"


def _timed(move: Move, run_id: str = "") -> tuple[Outcome, float]:
    started = time.monotonic()
    with Progress(run_id) as progress:
        return move(progress), time.monotonic() - started
