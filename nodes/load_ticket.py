"""The first step: read the ticket, the commit to start from, and the repository's rules."""

import uuid
from pathlib import Path

from langchain_core.runnables import RunnableConfig
from langgraph.types import Overwrite

from ..state import BadInput
from ..state.run import RunInput, RunState, Update
from ..tools.services.model import NO_MODEL_HELP, model_is_set
from ..tools.services.settings import read_settings
from ..tools.services.tickets import read_ticket
from ..tools.services.workspace import Workspace, find_start

UNREAD_PROSE = "No model is set, so the ticket's prose was not read: only its `changes` were made."


def load_ticket(state: RunState, config: RunnableConfig) -> Update:
    run_id = str(config.get("configurable", {}).get("thread_id") or uuid.uuid4())
    start = find_start(state.repo)
    workspace = Workspace(run_id, Path(start.repo), start.base)
    try:
        tree = workspace.tree()
        settings = read_settings(tree)
        ticket = read_ticket(state.ticket, settings)
        by_code = ticket.changes and all(change.action != "other" for change in ticket.changes)
        if not (by_code or model_is_set()):
            raise BadInput(NO_MODEL_HELP)
    except Exception:
        workspace.remove()
        raise
    unread = [UNREAD_PROSE] if ticket.has_prose and not model_is_set() else []
    return _blank(state) | {
        "run_id": run_id,
        "source": ticket,
        "repo": str(start.repo),
        "base": start.base,
        "base_branch": start.base_branch,
        "settings": settings,
        "notes": [*start.notes, *unread],
    }


def load_ticket_for_model(state: RunState, config: RunnableConfig) -> Update:
    """For the patterns in which the model does all the work."""
    if not model_is_set():
        raise BadInput(f"Only the hybrid pattern runs without a model. {NO_MODEL_HELP}")
    return load_ticket(state, config)


def _blank(state: RunState) -> Update:
    """Every field as a new run has it: a thread may be reused, and the output has to be whole."""
    blank = RunState(ticket=state.ticket)
    fields = {name: value for name, value in blank if name not in RunInput.model_fields}
    return fields | {"steps": Overwrite([]), "revise": None}
