"""Reading the ticket: by code where it states its changes, otherwise in one model call."""

from collections.abc import Sequence

from ..state import Change, Expectation, Plan
from ..state.run import RunState
from ..tools.agent import Done, Refusal, tool
from ..tools.briefing.lookups import look_up
from ..tools.planning import distinct
from ..tools.services.model import model_is_set
from .common import told, tree_of
from .loop import Brief, Role
from .prompts import prompt, sections


@tool
def finish(
    changes: Sequence[Change] = (),
    steps: Sequence[str] = (),
    files: Sequence[str] = (),
    expect: Sequence[Expectation] = (),
    question: str = "",
) -> Done:
    """Give the plan."""
    plan = Plan(changes=list(changes)) if question else proposal(changes, steps, files, expect)
    return Done({"plan": plan, "doubts": [question] if question else [], "summary": ""})


def proposal(
    changes: Sequence[Change],
    steps: Sequence[str],
    files: Sequence[str],
    expect: Sequence[Expectation],
) -> Plan:
    if not changes:
        raise Refusal("Give `changes`, or a `question`.")
    return Plan(changes=distinct(changes), steps=[*steps], files=[*files], expectations=[*expect])


def start(state: RunState) -> Brief | Done:
    ticket = state.source
    needs_reading = ticket.comments or any(c.action == "other" for c in ticket.changes)
    if ticket.changes and not (needs_reading and model_is_set()):
        return Done({"plan": Plan(changes=ticket.changes)})
    return Brief(planning_brief(state))


def planning_brief(state: RunState, also_look_up: Sequence[str] = (), **more: str) -> str:
    text = " ".join([told(state), *(f"`{name}`" for name in also_look_up)])
    looked_up = look_up(tree_of(state).base(), text, state.settings)
    return sections(ticket=told(state), looked_up=looked_up, **more)


def plan_text(plan: Plan) -> str:
    return plan.model_dump_json(exclude_defaults=True, exclude={"reasons"})


role = Role("plan", prompt("plan", "changes"), [finish], start)
