"""End a run: check what was published, tell the ticket, and clear up."""

from ..state.run import RunState, Update
from ..tools.code.tree import Tree
from ..tools.publishing.confirmation import closing_message, later_commits
from ..tools.publishing.errors import Refusal
from ..tools.services.tickets import link_ticket
from .common import failure, noting, tree_of, workspace_of


def confirm(state: RunState) -> Update:
    tree = tree_of(state)
    try:
        update = _unpublished(state, tree) or _published(state, tree)
    except Refusal as refusal:
        return failure(str(refusal)) | {"verified": False}
    workspace_of(state).remove()
    publication = state.publication.but(
        confirmed=tree.digest(),
        taken=[*state.publication.taken, *state.publication.pending],
        pending=[],
    )
    return update | {"status": "done", "publication": publication}


def _unpublished(state: RunState, tree: Tree) -> Update | None:
    if not tree.changed():
        unneeded = f" {state.pull_request_url} is not needed." if state.pull_request_url else ""
        return {"message": f"There is nothing to change: the base is as asked.{unneeded}"}
    if state.publish == "nothing":
        return {"message": "This was a dry run: nothing was committed."}
    return None


def _published(state: RunState, tree: Tree) -> Update:
    update: Update = {"message": closing_message(state)}
    if not state.publication.merged and (doubt := later_commits(state, tree)):
        update |= {"verified": False, "verification": doubt}
    verdict = "Verified" if update.get("verified", state.verified) else "Not verified"
    reason = update.get("verification", state.verification)
    summary = f"Branch {state.branch}. {verdict}: {reason}"
    refused = link_ticket(state.source, state.pull_request_url, summary)
    return update | noting(state, refused) if refused else update
