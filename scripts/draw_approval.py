"""Runs a change on the bundled example in a terminal, and draws docs/images/approval.svg."""

import io
import os
import pty
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from rich.console import Console
from rich.text import Text

from paramwright.cli.demo import copy_example

IMAGE = Path(__file__).parent.parent / "docs" / "images" / "approval.svg"
COMMAND = "paramwright add GREEN_HOME --type bool --value False --like FIRST_HOME"
COLUMNS = 92
PROMPT = b"[l]ater > "


def screen_at_the_prompt(repo: Path, home: str) -> str:
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    # A dumb terminal gets no spinner.
    environment = {"PATH": path, "PARAMWRIGHT_HOME": home, "COLUMNS": str(COLUMNS), "TERM": "dumb"}
    ours, theirs = pty.openpty()
    streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
    with subprocess.Popen(COMMAND.split(), cwd=repo, env=environment, **streams) as process:
        os.close(theirs)
        shown = b""
        while PROMPT not in shown:
            shown += os.read(ours, 4096) or sys.exit(f"There was no approval:\n{shown.decode()}")
        process.kill()
    return shown.decode().replace("\r\n", "\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as home:
        screen = screen_at_the_prompt(copy_example(Path(folder)), home)
    console = Console(record=True, width=COLUMNS, file=io.StringIO())
    console.print(Text.from_ansi(f"$ {COMMAND}\n{screen}"))
    svg = console.export_svg(title="", unique_id="approval")
    # Rich's font would be fetched from a third party by everyone who opens the picture.
    svg = re.sub(r"\s*@font-face {.*?}", "", svg, flags=re.DOTALL).replace("Fira Code, ", "")
    IMAGE.write_text(svg, encoding="utf-8")
