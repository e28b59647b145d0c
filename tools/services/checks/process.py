"""Running one command within limits of time and output."""

import os
import re
import signal
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..secrets import redact

MAX_OUTPUT_BYTES = 20_000_000
_POLL_SECONDS = 0.2
# If we are killed, the pipe on standard input closes, and this ends the group in our place.
_WATCHED = 'exec 3<&0 </dev/null; ( (read _ <&3; kill -KILL 0) & ); exec "$@" 3<&-'
_TERMINAL_CODES = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class Result(NamedTuple):
    status: int
    output: str
    """Both streams, as plain text without secrets."""
    limit: str | None = None
    """The limit that ended the command, as words that follow its name."""

    @property
    def passed(self) -> bool:
        return self.status == 0 and self.limit is None


def run(arguments: list[str], folder: Path, environment: dict[str, str], seconds: int) -> Result:
    """However this returns, the command's whole process group has been ended."""
    # With a pipe, a child that outlives the command would keep us waiting for its end.
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen(
            ["/bin/sh", "-c", _WATCHED, "sh", *arguments],
            cwd=folder,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
        try:
            limit = _wait(process, log.fileno(), seconds)
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
            process.communicate()
        log.seek(0)
        text = log.read(MAX_OUTPUT_BYTES).decode(errors="replace")
    return Result(process.returncode, redact(_TERMINAL_CODES.sub("", text)), limit)


def _wait(process: subprocess.Popen[bytes], log: int, seconds: int) -> str | None:
    deadline = time.monotonic() + seconds
    while True:
        with suppress(subprocess.TimeoutExpired):
            process.wait(_POLL_SECONDS)
        if os.fstat(log).st_size > MAX_OUTPUT_BYTES:
            return f"printed more than the limit of {MAX_OUTPUT_BYTES // 10**6} MB"
        if process.returncode is not None:
            return None
        if time.monotonic() > deadline:
            return f"was stopped after {seconds} s (`check_timeout` in the settings)"
