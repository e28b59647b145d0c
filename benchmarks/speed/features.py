"""Every feature through every interface that has it, in repositories of each size."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from . import model
from .calls import timed_call
from .repositories import SIZES, move_base
from .server import ROOT, dev_server
from .trials import UNATTENDED, Bench, Line, Measure, Row, Trial

RENAME = {"action": "rename", "parameter": model.NAME, "new_name": "worker_probe_timeout"}
CHANGES = {
    "add": {"action": "add", "parameter": "ws_write_limit", "like": "ws_max_queue", "value": "64"},
    "rename": RENAME,
    "remove": {"action": "remove", "parameter": "ws_max_queue"},
    "set": {"action": "set_value", "parameter": model.NAME, "value": "10"},
    "retype": {"action": "change_type", "parameter": model.NAME, "type": "float"},
}
GRAPH_FEATURES = [*CHANGES, "ask", "resume", "revise"]


def by_command_line(trial: Trial, feature: str, repo: Path) -> Measure:
    def run(change: dict[str, str], *options: str) -> Measure:
        ticket = ticket_file(trial, change)
        return trial.paramwright("run", ticket, "--repo", repo, "--json", *options)

    match feature:
        case "impact":
            return trial.paramwright("impact", model.NAME, "--repo", repo)
        case "ask":
            return trial.paramwright("ask", model.QUESTION, "--repo", repo)
        case "batch":
            return run_batch(trial, repo)
        case "resume":
            waiting = run(RENAME, "--no-checks", "--no-pr")
            return trial.paramwright("resume", waiting.run_id, "--approve")
        case "runs":
            run(RENAME, *UNATTENDED)
            return trial.paramwright("runs")
        case "show":
            return trial.paramwright("show", run(RENAME, *UNATTENDED).run_id)
        case "revise":
            done = run(RENAME, *UNATTENDED)
            move_base(repo)
            return trial.paramwright("revise", done.run_id)
        case _:
            return run(CHANGES[feature], *UNATTENDED)


def by_invoke(trial: Trial, feature: str, repo: Path) -> Measure:
    arguments = (feature, json.dumps(_run_input(feature, repo)))
    whole = trial.command(sys.executable, "-m", "benchmarks.speed.calls", *arguments, folder=ROOT)
    if whole.ended != "done":
        return whole
    seconds, status = whole.output.split()
    return Measure(float(seconds), whole.megabytes, status)


def by_server(trial: Trial, feature: str, repo: Path) -> Measure:
    with dev_server(trial) as server:
        if feature == "batch":
            return run_batch(trial, repo, "--server", server.url)._replace(
                megabytes=server.peak_megabytes
            )
        send = server.new_thread("ask" if feature == "ask" else "hybrid")
        seconds, status = timed_call(send, feature, _run_input(feature, repo))
        return Measure(seconds, server.peak_megabytes, status)


def run_batch(trial: Trial, repo: Path, *options: str, count: int = 5) -> Measure:
    tickets = [ticket_file(trial, CHANGES["set"] | {"value": str(10 + n)}) for n in range(count)]
    return trial.paramwright("batch", *tickets, "--repo", repo, *UNATTENDED, *options)


def ticket_file(trial: Trial, change: dict[str, str]) -> Path:
    path = trial.scratch / f"{'-'.join(change.values())}.json"
    path.write_text(json.dumps({"changes": [change]}))
    return path


def _run_input(feature: str, repo: Path) -> dict[str, Any]:
    if feature == "ask":
        return {"question": model.QUESTION, "repo": str(repo)}
    ticket = {"changes": [CHANGES.get(feature, RENAME)]}
    unattended = {"auto_approve": True, "checks": [], "publish": "branch"}
    return {"ticket": ticket, "repo": str(repo), **unattended}


@contextmanager
def _model_for(trial: Trial, feature: str) -> Iterator[None]:
    if feature != "ask":
        yield
        return
    with model.serving(trial) as server:
        model.answer_question(server)
        yield


Interface = Callable[[Trial, str, Path], Measure]

INTERFACES: dict[str, tuple[Interface, list[str]]] = {
    "cli": (by_command_line, [*GRAPH_FEATURES, "impact", "runs", "show", "batch"]),
    "invoke": (by_invoke, GRAPH_FEATURES),
    "server": (by_server, [*GRAPH_FEATURES, "batch"]),
}


def _row(size: str, interface: str, feature: str, bench: Bench) -> list[Line]:
    def work(trial: Trial) -> Measure:
        with _model_for(trial, feature):
            return INTERFACES[interface][0](trial, feature, trial.repo(size))

    return [Line(f"{feature}, {interface}, {size}", bench.measure(work))]


ROWS: dict[str, Row] = {
    f"features/{size}/{interface}/{feature}": partial(_row, size, interface, feature)
    for size in SIZES
    for interface, (_, features) in INTERFACES.items()
    for feature in features
}
