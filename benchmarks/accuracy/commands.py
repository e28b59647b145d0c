"""Scoring any tool through its command line."""

import subprocess
import tempfile
import time
from pathlib import Path

from ..git import git
from .cases import Case, check_out
from .judging import Score, Verdict, changed, judge, text_at


def result_of(repo: Path) -> str:
    """What the tool made: its newest branch, else the working tree."""
    refs = git(repo, "for-each-ref", "--sort=-committerdate", "--format=%(refname)", "refs/heads")
    branches = [ref for ref in refs.split() if ref != "refs/heads/main"]
    if branches:
        return branches[0]
    git(repo, "add", "-A")
    return git(repo, "write-tree").strip()


def judge_checkout(case: Case, repo: Path) -> Verdict:
    result = result_of(repo)
    return judge(case, changed(repo, case.base, result), lambda path: text_at(repo, result, path))


def score_command(case: Case, command: list[str], timeout: float) -> Score:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        repo = check_out(case, folder)
        places = {"{repo}": repo, "{ticket}": folder / "ticket.md", "{spec}": folder / "spec.json"}
        argv = [str(places.get(word, word)) for word in command]
        start = time.perf_counter()
        stops = _run(argv, timeout)
        seconds = time.perf_counter() - start
        return Score(case, judge_checkout(case, repo), stops, seconds)


def _run(argv: list[str], timeout: float) -> list[str]:
    try:
        done = subprocess.run(argv, stdin=subprocess.DEVNULL, capture_output=True, timeout=timeout)
    except subprocess.TimeoutExpired:
        return ["timed out"]
    last_lines = (done.stderr + done.stdout).decode(errors="replace").splitlines()[-5:]
    return [f"exit status {done.returncode}", *last_lines] if done.returncode else []
