"""Where a run stands, for a person and as JSON."""

from contextlib import suppress
from typing import Any

from ..graph.saved_runs import SavedRun
from ..nodes.common import tree_of
from ..state import Question, ServiceError
from ..state.run import RunOutput, RunState
from ..tools.services.model import model_is_set
from .runner import Outcome
from .site_view import show_site
from .terminal import is_interactive, say
from .views import (
    STAGE_STYLES,
    show_diff,
    show_ledger,
    show_plan,
    show_question,
    show_result,
    show_steps,
    spending,
)


def as_object(outcome: Outcome) -> dict[str, Any]:
    question = outcome.question and outcome.question.model_dump(exclude={"ledger"}, mode="json")
    return {**outcome.output.model_dump(mode="json"), "question": question}


def _diff_of(state: RunState) -> str:
    try:
        return tree_of(state).diff() if state.base else ""
    except ServiceError as error:
        return f"No diff: {error}"


def _show_open_sites(state: RunState, question: Question) -> None:
    with suppress(ServiceError):  # The run may have been saved on another machine.
        if sites := [site for site in question.ledger if site.fate == "open"]:
            tree = tree_of(state)
            for site in sites:
                show_site(tree, site, say)
            say()


def _show_how_to_resume(run_id: str, question: Question) -> None:
    ways = {
        "clarify": ["--answer TEXT"],
        "approve": ["--approve", "--answer TEXT"],
        "review": ["--approve"],
        "budget": ["--max-steps N --max-tokens N --max-seconds N"],
    }[question.topic]
    if question.topic == "approve" and (sites := [s for s in question.ledger if s.fate == "open"]):
        take = "--take IDS " if any(site.toggle for site in sites) else ""
        ways = [f"{take}--skip IDS --edited PATH=FILE", *ways[0 if model_is_set() else 1 :]]
    if question.topic == "clarify":
        say.prose(question.how_to_answer, indent=0)
    say(("The run is waiting. Go on with one of:", "yellow"))
    if is_interactive():
        say(f"  paramwright resume {run_id}", ("  # asks again", "dim"))
    for way in [*ways, "--reject"]:
        say(f"  paramwright resume {run_id} {way}")


def show_outcome(outcome: Outcome, seen: Question | None) -> None:
    if outcome.question:
        if outcome.question is not seen:
            show_question(outcome.question)
            _show_open_sites(outcome.state, outcome.question)
        _show_how_to_resume(outcome.state.run_id, outcome.question)
        return
    if outcome.stage == "done":
        diff = _diff_of(outcome.state)
        show_diff("" if seen and seen.diff == diff else diff)
    show_result(outcome.output)


def whole_run(run: SavedRun, outcome: Outcome) -> dict[str, Any]:
    state = outcome.state
    shown = {"plan", "ledger", "steps", "answers", "report", "deviations", "limits", "repo", "base"}
    hidden = {"steps": {"__all__": {"provider"}}, "ledger": {"__all__": {"span", "toggle"}}}
    return {
        **as_object(outcome),
        **({"status": "failed", "message": _trouble(run)} if run.stage == "interrupted" else {}),
        "stage": run.stage,
        "pattern": run.pattern,
        "title": run.title,
        **state.model_dump(mode="json", include=shown, exclude=hidden),
        "diff": _diff_of(state),
    }


def show_run(run: SavedRun, outcome: Outcome) -> None:
    state = outcome.state
    say((f"Run {run.id} ", "bold"), (run.stage, STAGE_STYLES[run.stage]), f" ({run.pattern})")
    say.prose(f"Ticket: {run.title}")
    say(f"Repository: {run.repo} {state.base[:7]}")
    for answer in state.answers:
        say(f"Answer: {answer}")
    show_steps(state.steps)
    question = outcome.question
    if not (question and question.plan):
        show_plan(state.plan)
    if not question:
        show_ledger(state.ledger)
        show_diff(_diff_of(state))
    if state.report.outcome in ("failed", "failed_on_base"):
        say(("\nOutput of the checks\n", "bold"), state.report.output)
    if question:
        show_outcome(outcome, None)
    elif run.stage == "interrupted":
        say.prose(("\nInterrupted: ", "yellow"), _trouble(run))
    elif run.stage != "running":
        show_result(outcome.output)
    if state.usage["calls"]:
        say((f"{spending(state.usage, state.usage['seconds'])} of model work", "dim"))


def _trouble(run: SavedRun) -> str:
    output = RunOutput.model_validate_json(run.output)
    killed = f"Its process ended early: continue with `paramwright resume {run.id}`."
    return output.message if output.status == "failed" else killed
