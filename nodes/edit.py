"""The model finishes what the draft could not: open sites, the prose, tests and docs."""

from ..state.run import RunState, Update
from ..tools.agent import EDITING, Desk, Done, Refusal, settle_sites, tool
from ..tools.briefing.draft_view import draft_view
from ..tools.briefing.house_rules import house_rules
from ..tools.services.model import model_is_set
from .common import ledger_of, tail, told
from .loop import Brief, Role
from .prompts import prompt, sections


def is_due(state: RunState) -> bool:
    """Whether there is work for the model: an open site, or prose that it has not acted on."""
    prose = state.source.has_prose or state.answers or state.drafted != state.plan.changes
    unread = (prose or not state.source.changes or state.deviations) and not state.summary
    return model_is_set() and bool(state.open_sites or unread)


@tool
def finish(desk: Desk, state: RunState, summary: str) -> Done:
    """End, in the same reply as your last edits. `summary`: a sentence for reviewers."""
    if left := [f"#{s.id} {s.path}:{s.line}" for s in desk.ledger.sites if s.fate == "open"]:
        raise Refusal(f"Still open: {', '.join(left)}. Edit, take or skip each.")
    return Done(handing_in(desk, state, summary))


def handing_in(desk: Desk, state: RunState, summary: str) -> Update:
    """Edits go on to the checks, unless these very edits have failed them already."""
    if desk.tree.digest() in state.failed_trees:
        raise Refusal("The files are as they were when the checks failed. Fix the cause.")
    report = state.report.but(outcome="not_run", verified=False)
    waiting = "The model's edits are waiting for a person to see them."
    return {"summary": summary.strip() or "Edited.", "report": report, "message": waiting}


def start(state: RunState) -> Brief:
    ledger = ledger_of(state)
    looked = [step for step in state.steps if step.role == "requirements"]
    text = sections(
        house_rules=house_rules(ledger.tree),
        ticket=told(state),
        plan="\n".join([*map(str, state.plan.changes), *state.plan.steps]),
        draft=draft_view(ledger, state.plan, state.settings, told(state), looked),
        to_fix=trouble(state),
    )
    return Brief(text, counting_repair(state))


def trouble(state: RunState) -> str:
    """Why the work came back, if it did."""
    if state.report.outcome == "failed":
        return f"The checks failed: {state.report.reason}\n{tail(state.report.output)}"
    return "\n".join(state.deviations)


def counting_repair(state: RunState) -> Update:
    if state.report.outcome != "failed":
        return {}
    failed = [*state.failed_trees, ledger_of(state).tree.digest()]
    return {"repairs": state.repairs + 1, "failed_trees": failed}


role = Role("edit", prompt("edit"), [*EDITING, settle_sites, finish], start)
