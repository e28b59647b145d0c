"""A real `langgraph dev` on loopback."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

LANGGRAPH = Path(sys.executable).with_name("langgraph")
CONFIG = Path(__file__).parents[2] / "langgraph.json"


@contextmanager
def dev_server(folder, **environment):
    """Gives its URL. It runs in `folder`, where it keeps its threads."""
    if not LANGGRAPH.exists():
        pytest.skip("the `studio` extra is not installed")
    (folder / "langgraph.json").write_bytes(CONFIG.read_bytes())
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = ["--no-browser", "--no-reload", "--port", str(port), "--n-jobs-per-worker", "4"]
    offline = {"LANGGRAPH_CLI_NO_ANALYTICS": "1", "LANGGRAPH_NO_VERSION_CHECK": "true"}
    log = folder / "server.log"
    with log.open("w") as output:
        process = subprocess.Popen(
            [LANGGRAPH, "dev", *options],
            cwd=folder,
            env={**os.environ, **offline, **environment},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
    try:
        deadline = time.monotonic() + 120
        while not _listens(port):
            assert process.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}"
    finally:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
