"""Every feature through every interface that has it, in a repository of one size."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tests.support.model_server import ModelServer

from . import model
from .calls import timed_call
from .repositories import move_base
from .server import ROOT, dev_server
from .trials import UNATTENDED, Bench, Measure, Trial

ADD = {"action": "add", "parameter": "ws_write_limit", "type": "int", "value": "64"}
RENAME = {"action": "rename", "parameter": model.NAME, "new_name": "worker_probe_timeout"}
SET = {"action": "set_value", "parameter": model.NAME, "value": "10"}
CHANGES = {
    "add": ADD | {"like": "ws_max_queue"},
    "add, no sibling named": ADD,
    "rename": RENAME,
    "remove": {"action": "remove", "parameter": "ssl_keyfile_password"},
    "set": SET,
    "retype": {"action": "change_type", "parameter": model.NAME, "type": "float"},
    "resume": RENAME | {"new_name": "worker_ping_timeout"},
    "revise": RENAME | {"new_name": "worker_check_timeout"},
}
GRAPH_FEATURES = [*CHANGES, "prose ticket", "ask"]
BATCH = "batch of 5"

Measures = Iterator[tuple[str, Measure]]


def by_command_line(trial: Trial, repo: Path, features: Iterator[str]) -> Measures:
    def run(ticket: object, *options: str) -> Measure:
        return trial.paramwright("run", ticket, "--repo", repo, "--json", *options)

    latest = ""
    for feature in features:
        if feature == "ask":
            found = trial.paramwright("ask", model.QUESTION, "--repo", repo)
        elif feature == "prose ticket":
            found = run(model.prose_ticket(10), *UNATTENDED)
        elif feature == "resume":
            latest = run(ticket_file(trial, CHANGES[feature]), "--no-checks", "--no-pr").run_id
            found = trial.paramwright("resume", latest, "--approve")
        elif feature == "revise":
            found = trial.paramwright("revise", latest, "--yes")
        else:
            found = run(ticket_file(trial, CHANGES[feature]), *UNATTENDED)
        yield feature, found
    yield BATCH, run_batch(trial, repo)
    yield "impact", trial.paramwright("impact", model.NAME, "--repo", repo)
    yield "runs", trial.paramwright("runs")
    yield "show", trial.paramwright("show", latest)


def by_invoke(trial: Trial, repo: Path, features: Iterator[str]) -> Measures:
    for feature in features:
        script = ("-m", "benchmarks.speed.calls", feature, json.dumps(_run_input(feature, repo)))
        found = trial.command(sys.executable, *script, folder=ROOT)
        if found.ended == "done":
            seconds, status = found.output.split()
            found = Measure(float(seconds), found.megabytes, status)
        yield feature, found


def by_server(trial: Trial, repo: Path, features: Iterator[str]) -> Measures:
    with dev_server(trial) as server:
        for feature in features:
            send = server.new_thread("ask" if feature == "ask" else "hybrid")
            seconds, status = timed_call(send, feature, _run_input(feature, repo))
            yield feature, Measure(seconds, server.peak_megabytes, status)
        found = run_batch(trial, repo, "--server", server.url)
        yield BATCH, found._replace(megabytes=server.peak_megabytes)


INTERFACES = {"cli": by_command_line, "invoke": by_invoke, "server": by_server}


def measure_features(
    bench: Bench, size: str, interfaces: list[str]
) -> dict[str, dict[str, Measure]]:
    """One trial of each feature, by feature and interface."""
    found: dict[str, dict[str, Measure]] = {}
    for interface in interfaces:
        with bench.trial() as trial, model.serving(trial) as server:
            repo = trial.repo(size)
            for feature, measure in INTERFACES[interface](trial, repo, _prepared(server, repo)):
                found.setdefault(feature, {})[interface] = trial.in_t(measure)
    return found


def run_batch(trial: Trial, repo: Path, *options: str, count: int = 5) -> Measure:
    tickets = [ticket_file(trial, SET | {"value": str(20 + n)}) for n in range(count)]
    return trial.paramwright("batch", *tickets, "--repo", repo, *UNATTENDED, *options)


def ticket_file(trial: Trial, change: dict[str, str]) -> Path:
    path = trial.scratch / f"{'-'.join(change.values())}.json"
    path.write_text(json.dumps({"changes": [change]}))
    return path


def _prepared(server: ModelServer, repo: Path) -> Iterator[str]:
    """Each feature gets a new commit, so that a server cannot answer from an earlier search."""
    model.solve_tickets(server)
    for feature in GRAPH_FEATURES:
        if feature == "ask":
            model.answer_question(server)
        move_base(repo)
        yield feature
    move_base(repo)


def _run_input(feature: str, repo: Path) -> dict[str, Any]:
    if feature == "ask":
        return {"question": model.QUESTION, "repo": str(repo)}
    ticket = {"changes": [CHANGES[feature]]} if feature in CHANGES else model.prose_ticket(10)
    unattended = {"auto_approve": True, "checks": [], "publish": "branch"}
    return {"ticket": ticket, "repo": str(repo), **unattended}
