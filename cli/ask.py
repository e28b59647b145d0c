"""`paramwright ask`, and how `show` prints a question that was saved."""

import json
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, get_args

from typer import Argument, Exit, Option

from ..state import BadInput
from ..state.ask import ASK_LIMITS, DEFAULT_SAMPLES, MOST_SAMPLES, AskOutput, Strategy, place_of
from .options import Json, Repo
from .terminal import brief, plain, print_json, redacted, say, sentence, tell

if TYPE_CHECKING:
    from ..graph.saved_runs import SavedRun, SavedRuns

_STRATEGIES = f"How the model works: {', '.join(get_args(Strategy))}."


def ask(
    question: Annotated[str, Argument(metavar="QUESTION", help="In any language.")],
    repo: Repo = Path(),
    strategy: Annotated[Strategy, Option(metavar="NAME", help=_STRATEGIES)] = "react",
    samples: Annotated[
        int, Option(metavar="N", min=1, max=MOST_SAMPLES, help="Answers that CoT-SC votes on.")
    ] = DEFAULT_SAMPLES,
    max_steps: Annotated[
        int, Option(metavar="N", min=1, help="Most model calls with tools.")
    ] = ASK_LIMITS.steps,
    max_tokens: Annotated[int, Option(metavar="N", min=1, help="Most tokens.")] = ASK_LIMITS.tokens,
    max_seconds: Annotated[
        int, Option(metavar="N", min=1, help="Most seconds.")
    ] = ASK_LIMITS.seconds,
    as_json: Json = False,
) -> None:
    """Answer a question about a repository, citing path:line. Changes nothing."""
    from ..graph.saved_runs import SavedRun, saved_runs
    from .views import spending

    question, started = plain(question), time.monotonic()
    limits = ASK_LIMITS.but(steps=max_steps, tokens=max_tokens, seconds=max_seconds)
    asked = {"question": question, "repo": str(repo), "strategy": strategy, "samples": samples}
    new = SavedRun.new("ask", "", brief(question), plain(str(repo.resolve())))
    with saved_runs() as runs, runs.hold(new) as run:
        output = _answer(runs, run, asked | {"limits": limits})
    if as_json:
        print_json(output.model_dump(mode="json"))
    else:
        _show_answer(output)
    (tell if as_json else say)((spending(output.usage, time.monotonic() - started), "dim"))
    raise Exit(0 if output.status == "done" else 1)


def show_ask(runs: SavedRuns, run: SavedRun, as_json: bool) -> None:
    from .views import show_steps

    saved, output = _saved(runs, run), AskOutput.model_validate_json(run.output)
    question, steps = saved.get("question", run.title), saved.get("steps", [])
    if run.stage in ("running", "interrupted"):
        output.status, output.message = "failed", f"The run is {run.stage}."
    if as_json:
        shown = [step.model_dump(exclude={"provider"}) for step in steps]
        print_json({**output.model_dump(mode="json"), "question": question, "steps": shown})
        return
    say(("Question: ", "bold"), question)
    show_steps(steps)
    _show_answer(output)


def _answer(runs: SavedRuns, run: SavedRun, asked: dict[str, Any]) -> AskOutput:
    from ..graph.ask import build
    from .progress import Progress

    runs.save(run)
    graph = build(runs.store.checkpointer())
    try:
        with Progress(run.id) as progress:
            config: Any = {"configurable": {"thread_id": run.id}, "callbacks": [progress]}
            output = AskOutput(**graph.invoke(asked, config))
    except BadInput:
        runs.forget(run)
        raise
    except Exception as error:
        failed = {"run_id": run.id, "status": "failed", "message": sentence(error)}
        output = AskOutput.model_validate(_saved(runs, run) | failed)
    saved = json.dumps(redacted(output.model_dump()))
    runs.save(run._replace(stage=output.status, output=saved))
    runs.store.tidy(run.id)
    return output


def _saved(runs: SavedRuns, run: SavedRun) -> dict[str, Any]:
    from ..graph.ask import build
    from .runner import newest_values

    graph = build(runs.store.checkpointer())
    return newest_values(graph.get_state({"configurable": {"thread_id": run.id}}, subgraphs=True))


def _show_answer(output: AskOutput) -> None:
    say()
    if output.status != "done":
        say.prose(("No answer: ", "red"), output.message)
        return
    say(output.answer)
    say()
    for citation in output.citations:
        if not citation["problem"]:
            say(("✓ ", "green"), place_of(citation), (f"  {citation['text']}", "dim"))
    if output.votes:
        say.prose(
            ("Votes: ", "bold"), "; ".join(f"{n} for {brief(a)}" for a, n in output.votes.items())
        )
    for note in output.notes:
        say.prose(("Note: ", "yellow"), note)
