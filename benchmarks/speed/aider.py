"""aider on the same prose ticket, given the files to edit and a warm repository map."""

import json
from pathlib import Path

from tests.support.model_server import reply

from ..git import git
from . import model
from .trials import Measure, Trial

MODEL = "openai/gpt-4o"
FILES = ("uvicorn/config.py", "uvicorn/main.py")
OPTIONS = ("--no-stream", "--yes-always", "--no-gitignore", "--no-auto-lint")
OFFLINE = ("--no-analytics", "--no-check-update", "--no-show-release-notes", "--no-detect-urls")


def run_aider(trial: Trial, program: Path) -> Measure:
    repo = trial.scratch / "repo"
    git(trial.scratch, "clone", "-q", str(trial.repo("small")), str(repo))
    _keep_offline(trial)
    with model.serving(trial) as server:
        server.always(reply(text="\n".join(_edit(repo, path) for path in FILES)))
        endpoint = ("--model", MODEL, "--openai-api-base", server.url)
        command = (program, *endpoint, *OPTIONS, *OFFLINE, "-m", model.prose_ticket(10), *FILES)
        trial.command(*command, folder=repo)
        git(repo, "reset", "-q", "--hard", "start")
        found = trial.command(*command, folder=repo)
    # aider exits with 0 whether or not it changed anything.
    edited = git(repo, "diff", "--name-only", "start", "HEAD").split()
    return found if edited == list(FILES) else found._replace(ended="failed")


def _keep_offline(trial: Trial) -> None:
    """aider and LiteLLM each download a price list unless they have one."""
    cache = trial.scratch / ".aider/caches/model_prices_and_context_window.json"
    cache.parent.mkdir(parents=True)
    cache.write_text(json.dumps({MODEL: {"max_input_tokens": 128_000}}))
    trial.variables["LITELLM_LOCAL_MODEL_COST_MAP"] = "True"


def _edit(repo: Path, path: str) -> str:
    lines = (repo / path).read_text().splitlines()
    old = next(line for line in lines if f"{model.NAME}: int = " in line)
    new = f"{old.partition('=')[0]}= 10,"
    return f"{path}\n```\n<<<<<<< SEARCH\n{old}\n=======\n{new}\n>>>>>>> REPLACE\n```\n"
