"""Plan-and-Execute's executor: a fresh loop for each step of the plan, and a retry of one alone."""

from dataclasses import replace

from ..state import Loop
from ..state.plan import Progress
from ..state.run import RunState, Update
from ..tools.agent import EDITING, Desk, Done, tool
from ..tools.briefing.house_rules import house_rules
from . import plan, replan
from .common import tree_of
from .edit import counting_repair, handing_in, trouble
from .loop import Brief, Role
from .prompts import prompt
from .pull_request_tool import create_pr

TRIES_PER_STEP = 2


@tool
def finish(desk: Desk, state: RunState, result: str, failed: bool = False) -> Done:
    """End this step, in the same reply as its last edits. `result`: what later steps must know."""
    progress = state.progress
    if failed:
        return Done({"progress": progress.but(failures=[*progress.failures, result])})
    progress = Progress(results=[*progress.results, result])
    if len(progress.results) < len(_steps(state)):
        return Done({"progress": progress})
    return Done({"progress": progress, **handing_in(desk, state, " ".join(progress.results))})


def start(state: RunState) -> Brief:
    tree, progress = tree_of(state), state.progress
    results = iter(progress.results)
    steps = [f"{step} => {next(results, 'to do')}" for step in _steps(state)]
    remaining = _steps(state)[len(progress.results) :]
    text = plan.planning_brief(
        state,
        house_rules=house_rules(tree),
        changes="\n".join(map(str, state.plan.changes)),
        plan="\n".join(steps),
        edits_so_far=tree.diff(context=1),
        your_step=trouble(state) if state.summary or not remaining else remaining[0],
        failed_before="\n".join(progress.failures),
    )
    update = {"progress": progress.but(before=state.patch), "summary": ""}
    return Brief(text, update | counting_repair(state))


def _steps(state: RunState) -> list[str]:
    return state.plan.steps or [str(change) for change in state.plan.changes]


def retry(state: RunState) -> Update:
    """Undo what the failed step did, and nothing else."""
    progress = state.progress
    if state.loop.stop != "finished":
        progress = progress.but(failures=[*progress.failures, state.message])
    return {"patch": progress.before, "progress": progress, "loop": Loop()}


def start_again(state: RunState) -> Brief | Done:
    """Replan with what went wrong, and begin the new plan at its first step."""
    failures = [f"A step failed: {failure}" for failure in state.progress.failures]
    started = replan.start(state.model_copy(update={"deviations": [*state.deviations, *failures]}))
    return replace(started, update={**(started.update or {}), "progress": Progress()})


planner = replace(plan.role, prompt=prompt("planner", "changes"))
replanner = replace(replan.role, prompt=prompt("planner", "changes", "replan"), start=start_again)
role = Role("execute", prompt("execute"), [*EDITING, create_pr, finish], start)
