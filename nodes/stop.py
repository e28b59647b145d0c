"""The end of a run that publishes nothing. Its edits stay in the saved state."""

from ..state.run import RunState, Update
from .common import failure, workspace_of


def stop(state: RunState) -> Update:
    workspace_of(state).remove()
    return failure(_why(state)) | {"verified": False}


def _why(state: RunState) -> str:
    if state.status == "failed" or state.loop.stop not in (None, "finished"):
        return state.message
    if state.report.outcome == "failed":
        tries = f" after {state.repairs} repair{'s' * (state.repairs > 1)}" if state.repairs else ""
        return f"The change fails{tries}: {state.report.reason}"
    if state.progress.failures:
        return f"The replan limit was reached. A step failed: {state.progress.failures[-1]}"
    limit = "The replan limit was reached. " if state.replans else ""
    return f"{limit}The result deviates from the ticket: {' '.join(state.deviations)}"
