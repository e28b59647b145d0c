"""Running the command line, in this process or in a new one."""

import io
import json
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple

import pytest

from paramwright.cli.main import execute
from support.model_server import call, reply
from support.repos import make_repo

PARAMWRIGHT = str(Path(sys.executable).with_name("paramwright"))

SETTINGS = {
    "settings.py": 'DEFAULTS = {\n    "page_size": 20,\n'
    '    "retry_count": 3,\n    "verbose": False,\n}\n'
}
# Only `retry_count` is in the sum, so a parameter added like it leaves an open site there.
WITH_A_SUM = {
    **SETTINGS,
    "budget.py": "from settings import DEFAULTS\n\n\n"
    'def attempts():\n    return 1 + DEFAULTS["retry_count"]\n',
}
PROSE = "Rename retry_count to attempt_count."
RENAME = {"action": "rename", "parameter": "retry_count", "new_name": "attempt_count"}


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


class _Stream(io.TextIOWrapper):
    def __init__(self, text="", terminal=False):
        data = text if isinstance(text, bytes) else text.encode()
        super().__init__(io.BytesIO(data), encoding="utf-8", write_through=True)
        self._terminal = terminal

    def isatty(self):
        return self._terminal

    def written(self):
        return self.buffer.getvalue().decode()


def cli(*arguments, stdin="", terminal=False):
    """With `terminal`, the lines of `stdin` are what a person types."""
    out, err, real = _Stream(terminal=terminal), _Stream(terminal=terminal), sys.stdin
    sys.stdin = _Stream(stdin, terminal)
    try:
        with redirect_stdout(out), redirect_stderr(err):
            status = execute([str(argument) for argument in arguments])
    finally:
        sys.stdin = real
    return Ran(status, out.written(), err.written())


def start_cli(*arguments, **settings):
    command = [PARAMWRIGHT, *map(str, arguments)]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(command, text=True, **pipes, **settings)


def finished(process):
    out, err = process.communicate(timeout=120)
    return Ran(process.returncode, out, err)


def planning(*changes):
    return reply(call("finish", changes=list(changes)), text="The ticket names the change.")


def finishing():
    return reply(call("finish", summary="The draft is complete."), text="Nothing is left.")


def dated_repo(folder):
    """A repository whose commit has the same id wherever and whenever it is made."""
    date = "2026-01-01T00:00:00Z"
    with pytest.MonkeyPatch.context() as patch:
        for who in ("AUTHOR", "COMMITTER"):
            patch.setenv(f"GIT_{who}_NAME", "Test")
            patch.setenv(f"GIT_{who}_EMAIL", "test@example.invalid")
            patch.setenv(f"GIT_{who}_DATE", date)
        return make_repo(folder, SETTINGS)


def ticket_file(folder, name):
    """A ticket that removes the parameter."""
    file = folder / f"{name}.json"
    changes = [{"action": "remove", "parameter": name}]
    file.write_text(json.dumps({"title": f"Drop {name}", "changes": changes}))
    return file
