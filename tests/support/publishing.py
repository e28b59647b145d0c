"""A small service, tickets for it, and runs of the real graph that can be resumed and revised."""

import uuid
from functools import cache

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command

from paramwright.graph.serializer import serializer
from paramwright.state.run import RunState
from support.repos import commit, git

SERVICE = {
    "settings.py": "RETRY_LIMIT = 0\nPAGE_SIZE = 0\nQUEUE_DEPTH = 0\n",
    "NOTES.md": "# Notes\n\nNothing yet.\n",
}


def adding(name, value="5", **fields):
    change = {"action": "add", "parameter": name, "like": "QUEUE_DEPTH", "value": value}
    return {"title": f"Add {name}", "changes": [change], **fields}


def push(clone, files, message="A colleague's work"):
    made = commit(clone, files, message)
    git(clone, "push", "-q")
    return made


@cache
def _graph():
    from paramwright.graph.hybrid import build

    return build(InMemorySaver(serde=serializer()))


class Runs:
    """`last` is the id of the latest run, which the other methods act on by default."""

    def __init__(self, repo):
        self.repo, self.last = repo, None

    def start(self, ticket, stop_before=None, **options):
        self.last = str(uuid.uuid4())
        given = {"ticket": ticket, "repo": str(self.repo), "auto_approve": True, "checks": []}
        return self._invoke(given | options, self.last, stop_before)

    def resume(self, answer=None):
        return self._invoke(answer and Command(resume=answer), self.last)

    def revise(self, feedback="", run=None, stop_before=None):
        run = run or self.last
        return self._invoke(
            {"ticket": self.state(run).ticket, "revise": feedback}, run, stop_before
        )

    def state(self, run=None):
        return RunState(**_graph().get_state(_thread(run or self.last)).values)

    def _invoke(self, given, run, stop_before=None):
        return _graph().invoke(given, _thread(run), interrupt_before=stop_before and [stop_before])


def _thread(run):
    return {"configurable": {"thread_id": run}}
