"""`create_pr`, for the patterns in which the model decides when the work is done."""

from ..state import Change, Plan
from ..state.run import RunState
from ..tools.agent import Desk, Done, Refusal, tool
from ..tools.code.paths import area_of
from ..tools.planning import named_files, with_site_files
from .edit import handing_in
from .requirements import examine


@tool
def create_pr(desk: Desk, state: RunState, title: str, body: str, changes: list[Change]) -> Done:
    """Hand in your edits, in the same reply as the last of them. They are tested and compared
    with `changes` before anything is published."""
    if not changes:
        raise Refusal("Give the `changes` that you made.")
    if not desk.tree.changed():
        raise Refusal("You have not edited anything.")
    # Where a plan came first, it stands: the model cannot restate it to fit its edits.
    plan = state.plan
    if state.loop.role == "react":
        files = desk.tree.changed()
        plan, doubts = examine(state, Plan(changes=changes, files=files))
        if doubts:
            raise Refusal(" ".join(doubts))
        plan = with_site_files(desk.tree.base(), plan.but(files=[]))
        covered = named_files(desk.tree, plan)
        if stray := [p for p in files if p not in covered and area_of(p) == "code"]:
            raise Refusal(
                f"No change accounts for {', '.join(stray)}: undo that, or add its scope."
            )
    return Done(handing_in(desk, state, f"{title}\n\n{body}") | {"plan": plan})
