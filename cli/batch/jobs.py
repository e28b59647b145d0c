"""Running jobs side by side, with a progress table and a summary."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol

from ...state import Usage
from ...state.run import RunOutput
from ..arguments import is_file
from ..fitting import Part
from ..terminal import brief, print_json, say, sentence, table, tell
from ..views import STAGE_STYLES, spending


@dataclass
class Job:
    """One ticket in one repository."""

    input: dict[str, Any]
    stage: str = "queued"
    """`queued`, `running`, or where its run stands."""
    node: str = ""
    earlier: bool = False
    """An earlier run stands for it, so nothing was done now."""
    output: RunOutput = field(default_factory=RunOutput)
    stopping: bool = False

    @property
    def name(self) -> str:
        ticket = self.input["ticket"]
        return brief(Path(ticket).name if is_file(ticket) else ticket, 40)

    def reached(self, node: str) -> None:
        """Called between steps, where a run can stop and lose nothing."""
        if self.stopping:
            raise KeyboardInterrupt
        self.node = node


class Worker(Protocol):
    where_to_answer: str

    def work(self, job: Job) -> None:
        """Take the job as far as it goes without a person, and set its stage and output."""
        ...


def run_all(jobs: list[Job], worker: Worker, at_a_time: int, as_json: bool) -> int:
    started, stopped = time.monotonic(), False
    with _progress(jobs) as ended, ThreadPoolExecutor(at_a_time) as pool:
        try:
            for future in as_completed([pool.submit(_attempt, worker, job) for job in jobs]):
                ended(future.result())
        except KeyboardInterrupt:
            stopped = True
            for job in jobs:
                job.stopping = True
            tell("Stopping once the steps under way are saved.")
    seconds = time.monotonic() - started
    counts = Counter("skipped" if j.earlier and j.stage == "done" else j.stage for j in jobs)
    if as_json:
        print_json({"runs": [_as_object(job) for job in jobs], "summary": dict(counts)})
    elif jobs:
        for line in _table(jobs, say.width if say.is_terminal else None):
            say(*line)
    write = tell if as_json else say
    summary = ", ".join(f"{n} {stage}" for stage, n in sorted(counts.items())) or "No tickets"
    write((f"{summary}. ", "bold"), (spending(_usage(jobs), seconds), "dim"))
    if counts["needs_input"]:
        write.prose(worker.where_to_answer)
    if counts["interrupted"] or counts["queued"]:
        write("Run the same command again to continue.")
    if stopped:
        return 130
    return 1 if counts["failed"] or counts["interrupted"] else 0 if _all_done(jobs) else 3


def _attempt(worker: Worker, job: Job) -> Job:
    if job.stopping:
        return job
    job.stage = "running"
    try:
        worker.work(job)
    except Exception as error:  # One ticket's trouble must not stop the others.
        job.stage = "failed"
        job.output = RunOutput(run_id=job.output.run_id, status="failed", message=sentence(error))
    return job


@contextmanager
def _progress(jobs: list[Job]) -> Iterator[Callable[[Job], None]]:
    """A live table in a terminal; elsewhere a line as each job ends."""
    if not tell.is_terminal:
        yield lambda job: tell(f"{job.name}: {job.stage}")
        return
    from rich.console import Console
    from rich.live import Live
    from rich.text import Text

    console = Console(stderr=True)

    def picture() -> Text:
        # Where not all fit, those under way come first.
        fit = max(console.height - 3, 1)
        order = {"running": 0, "queued": 1}
        shown = jobs if len(jobs) <= fit else sorted(jobs, key=lambda j: order.get(j.stage, 2))
        lines = map(tell.rendered, _table(shown[:fit]))
        return Text.from_ansi("\n".join(lines), no_wrap=True, overflow="ellipsis")

    with Live(console=console, get_renderable=picture, transient=True):
        yield lambda _: None


def _table(jobs: list[Job], width: int | None = None) -> list[list[Part]]:
    rows: list[list[Part]] = [
        [
            job.name,
            Path(job.input["repo"]).name,
            (job.stage + (" (earlier)" if job.earlier else ""), STAGE_STYLES.get(job.stage, "dim")),
            job.output.run_id,
            _result(job),
        ]
        for job in jobs
    ]
    return table(["Ticket", "Repository", "Stage", "Run", "Result"], rows, width)


def _result(job: Job) -> str:
    output = job.output
    if job.stage != "done":
        return job.node if job.stage == "running" else brief(output.message, 500)
    published = output.pull_request_url or output.branch or output.message
    return f"{published} ({'verified' if output.verified else 'not verified'})"


def _as_object(job: Job) -> dict[str, Any]:
    facts = {"ticket": job.input["ticket"], "repo": job.input["repo"], "stage": job.stage}
    return {**facts, "earlier": job.earlier, **job.output.model_dump(mode="json")}


def _usage(jobs: list[Job]) -> Usage:
    used = [job.output.usage for job in jobs if not job.earlier]
    calls, tokens = (sum(usage[key] for usage in used) for key in ("calls", "tokens"))
    return Usage(calls=calls, tokens=tokens, seconds=0.0)


def _all_done(jobs: list[Job]) -> bool:
    return all(job.stage == "done" for job in jobs)
