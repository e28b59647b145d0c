"""Handing a batch's jobs to a LangGraph server, each as a thread."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import httpx
from langgraph_sdk import get_sync_client
from langgraph_sdk.schema import Thread
from pydantic import SecretStr

from ...state import BadInput, ServiceError, Settings
from ...state.environment import Environment
from ...state.run import RunOutput
from ...tools.services.tickets import read_ticket
from ..arguments import fingerprint, is_file
from .jobs import Job

_POLL_SECONDS = 0.3


class Credentials(Environment):
    langgraph_api_key: SecretStr | None = None


class Remote:
    def __init__(self, url: str, pattern: str, again: bool) -> None:
        if not url.startswith(("http://", "https://")):
            raise BadInput("--server needs a URL, such as http://127.0.0.1:2024.")
        self.url, self.graph, self.again = url, pattern.replace("-", "_"), again
        self.where_to_answer = f"Questions wait in their threads at {url}: answer them in Studio."
        # Left to itself, the SDK would send a LangSmith key to whatever server is named.
        key = Credentials().langgraph_api_key
        with self._talking():
            self.client = get_sync_client(url=url, api_key=key.get_secret_value() if key else None)
            if not self.client.assistants.search(graph_id=self.graph, limit=1):
                raise BadInput(f"{url} has no graph {self.graph}: serve our langgraph.json there.")

    def work(self, job: Job) -> None:
        with self._talking():
            thread = self._start(job)
            job.output = RunOutput(run_id=thread)
            # Ctrl-C ends only the watching: the server goes on with the run.
            with suppress(KeyboardInterrupt):
                while (now := self.client.threads.get(thread))["status"] == "busy":
                    job.reached("on the server")
                    time.sleep(_POLL_SECONDS)
                job.stage, job.output = _standing(now)

    def _start(self, job: Job) -> str:
        """The job's thread: an earlier one that stands for it or can go on, or else a new one."""
        mark = {"paramwright": fingerprint(job.input)}
        found = self.client.threads.search(
            metadata=mark, limit=1, sort_by="created_at", sort_order="desc"
        )
        if found and not self.again:
            thread, stage = found[0]["thread_id"], _standing(found[0])[0]
            if stage == "interrupted":
                self.client.runs.create(thread, self.graph, durability="sync")
            if stage != "failed":
                job.earlier = stage != "interrupted"
                return thread
        run_input = _portable(job.input)
        thread = self.client.threads.create(metadata=mark)["thread_id"]
        self.client.runs.create(thread, self.graph, input=run_input, durability="sync")
        return thread

    @contextmanager
    def _talking(self) -> Iterator[None]:
        try:
            yield
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise ServiceError(f"The LangGraph server at {self.url} failed: {error}") from None


def _portable(run_input: dict[str, Any]) -> dict[str, Any]:
    """The server cannot read our files, so a file's ticket travels as its fields."""
    ticket = run_input["ticket"]
    if is_file(ticket):
        ticket = read_ticket(ticket, Settings()).model_dump(include={"title", "body", "changes"})
    return {**run_input, "ticket": ticket, "limits": run_input["limits"].model_dump()}


def _standing(thread: Thread) -> tuple[str, RunOutput]:
    values: Any = thread["values"] or {}
    output = RunOutput(**{**values, "run_id": thread["thread_id"]})
    match thread["status"]:
        case "busy":
            return "running", output
        case "interrupted" if asked := [i for each in thread["interrupts"].values() for i in each]:
            update = {"status": "needs_input", "message": asked[0]["value"]["text"]}
            return "needs_input", output.model_copy(update=update)
        case "idle" if output.status != "needs_input":
            return output.status, output
    error: Any = dict(thread).get("error") or {}
    update = {"status": "failed", "message": error.get("message", "See the server's log.")}
    return "interrupted" if values.get("base") else "failed", output.model_copy(update=update)
