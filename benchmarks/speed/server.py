"""`langgraph dev` on a free loopback port."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from langgraph_sdk import get_sync_client

from .calls import Send
from .trials import PROGRAMS, Trial

ROOT = Path(__file__).parents[2]
OFFLINE = {"LANGGRAPH_CLI_NO_ANALYTICS": "1", "LANGGRAPH_NO_VERSION_CHECK": "true"}
START_SECONDS = 180


class Server(NamedTuple):
    url: str
    pid: int

    @property
    def peak_megabytes(self) -> float:
        """The server keeps its threads in a process of its own, which counts too."""
        children = Path(f"/proc/{self.pid}/task/{self.pid}/children").read_text().split()
        statuses = "".join(Path(f"/proc/{pid}/status").read_text() for pid in [self.pid, *children])
        return sum(map(int, re.findall(r"VmHWM:\s*(\d+)", statuses))) / 1024

    def new_thread(self, graph: str) -> Send:
        client = get_sync_client(url=self.url, api_key=None)
        thread = client.threads.create()["thread_id"]

        def send(input: Any = None, resume: str = "") -> Any:
            command: Any = {"resume": resume} if resume else None
            return client.runs.wait(thread, graph, input=input, command=command)

        return send


@contextmanager
def dev_server(trial: Trial) -> Iterator[Server]:
    # The server keeps its threads beside its configuration, so that goes in the trial's folder.
    graphs = json.loads((ROOT / "langgraph.json").read_text())["graphs"]
    config = {"dependencies": ["paramwright"], "graphs": graphs}
    (trial.scratch / "langgraph.json").write_text(json.dumps(config))
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = ["--no-browser", "--no-reload", "--host", "127.0.0.1", "--port", str(port)]
    log = trial.scratch / "server.log"
    with (
        log.open("w") as output,
        subprocess.Popen(
            [PROGRAMS / "langgraph", "dev", *options],
            cwd=trial.scratch,
            env=trial.environment | OFFLINE,
            stdout=output,
            stderr=output,
            start_new_session=True,
        ) as process,
    ):
        try:
            deadline = time.monotonic() + START_SECONDS
            while not _listens(port):
                if process.poll() is not None or time.monotonic() > deadline:
                    sys.exit(f"langgraph dev did not start:\n{log.read_text()[-2000:]}")
                time.sleep(0.2)
            yield Server(f"http://127.0.0.1:{port}", process.pid)
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
