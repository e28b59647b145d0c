"""A run paused at its approval, kept to show that this version still opens it.

To store one for the current format: PYTHONPATH=tests python tests/cli/stored_run.py
"""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from paramwright.cli.runner import Runner
from paramwright.graph.saved_runs import saved_runs
from paramwright.state.run import FORMAT_VERSION
from support.cli import PROSE, RENAME, cli, dated_repo, planning
from support.model_server import ModelServer


def store(folder):
    with ModelServer() as model:
        os.environ.update(
            PARAMWRIGHT_HOME=str(folder),
            PARAMWRIGHT_DATABASE_URL="",
            PARAMWRIGHT_MODEL="scripted",
            OPENAI_BASE_URL=model.url,
            OPENAI_API_KEY="unused",
            GIT_CONFIG_GLOBAL=os.devnull,
        )
        model.script(planning(RENAME))
        ran = cli("run", PROSE, "--repo", dated_repo(folder / "repo"), "--json")
    assert ran.status == 3, ran
    with saved_runs() as runs:
        Runner(runs, runs.find(ran.json["run_id"])).move(Path("/absent/repository"))
    with closing(sqlite3.connect(folder / "runs.sqlite")) as database:
        dump = "\n".join(database.iterdump()) + "\n"
    assert folder.name not in dump
    assert folder.name.encode().hex().upper() not in dump
    Path(__file__).with_name(f"run_format_{FORMAT_VERSION}.sql").write_text(dump)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        store(Path(scratch))
