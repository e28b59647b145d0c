"""Show plan, ledger and diff, and take the person's answer. `review` does the same for edits."""

from ..state import Answer, Approval, BadInput, Question
from ..state.dialogue import Topic
from ..state.run import RunState, Update
from ..tools.briefing.mentions import definitions_in
from ..tools.code.paths import area_of
from ..tools.guard import refusal
from ..tools.planning import named_files
from ..tools.services.model import model_is_set
from ..tools.services.secrets import redact
from ..tools.splicing import replace_text
from .asking import ask
from .clarify import amend
from .common import edits, ledger_of, told, tree_of

HOW_TO_ANSWER = "approve, reject, decisions on sites such as `take 1 2 skip 3`, or feedback."
REVIEW = "No sandbox is available, so the checks would run this code unconfined. Go on?"


def approve(state: RunState) -> Update:
    tree = tree_of(state).base()
    files = {site.path for site in state.ledger if not site.unrelated}
    files |= named_files(tree, state.plan)
    if model_is_set():
        files |= {definition.path for definition in definitions_in(tree, told(state))}
    earlier = state.approval
    approval = Approval(
        base=state.base,
        files=sorted({*files, *(earlier.files if earlier else [])}),
        changes=state.plan.changes,
        by_person=bool(earlier and earlier.by_person),
    )
    if not (reason := _why_ask(state, approval)):
        return {"approval": approval, "answer": None, "message": ""}
    return _show(state, "approve", reason, {"approval": approval.but(by_person=True)})


def review(state: RunState) -> Update:
    return _show(state, "review", REVIEW, {})


def _why_ask(state: RunState, wanted: Approval) -> str | None:
    """Why a person has to answer, or None where an earlier answer or `auto_approve` holds."""
    held = state.approval
    if state.open_sites and not model_is_set():
        count = len(state.open_sites)
        return f"{count} open {'site needs' if count == 1 else 'sites need'} your decision."
    if state.source.comments and not model_is_set() and not wanted.by_person:
        comments = "\n".join(f"{c.author}: {c.body}" for c in state.source.comments)
        return f"No model read these comments, which may correct the ticket:\n{comments}"
    if held is None or (held.base != wanted.base and not state.deviations):
        return None if state.auto_approve else "Go on with this plan?"
    # From here on `auto_approve` does not count: a model must not excuse its own deviation.
    if wider := [p for p in wanted.files if p not in held.files and area_of(p) == "code"]:
        return f"The new plan reaches beyond what was approved: {', '.join(wider)}."
    if held.changes != wanted.changes and (state.deviations or not state.auto_approve):
        return "The new plan makes other changes than those that were approved."
    return None


def _show(state: RunState, topic: Topic, text: str, granted: Update) -> Update:
    def accept(answer: Answer) -> Update:
        update = _decide(state, answer)
        if answer.decision != "feedback":
            return update | granted
        if not model_is_set():
            amend(state, answer.text)  # Refuses, while the person is here, what code cannot read.
        return update | {"answers": [*state.answers, f"Feedback: {answer.text}"], "replans": 0}

    question = Question(
        topic=topic,
        text=text,
        how_to_answer=HOW_TO_ANSWER,
        plan=state.plan,
        ledger=state.ledger,
        diff=redact(tree_of(state).diff()),
        notes=[*state.notes, *state.deviations],
    )
    return ask(question, accept)


def _decide(state: RunState, answer: Answer) -> Update:
    """Apply the person's decisions. They have now seen the tree that results."""
    ledger = ledger_of(state)
    ledger.take(answer.take, "person")
    ledger.skip(answer.skip, "left as it is by a person", "person")
    for path, text in answer.files.items():
        if reason := refusal(ledger.tree, path, state.settings, True):
            raise BadInput(reason)
        replace_text(ledger, path, 0, len(ledger.tree.text(path) or ""), text, "person")
    return edits(ledger) | {"reviewed": ledger.tree.digest()}
