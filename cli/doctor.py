"""`paramwright doctor`: try each thing that a run needs, and say what to fix."""

import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from typer import Exit

from ..state import BadInput, ServiceError
from .options import Json, Repo
from .terminal import brief, print_json, say, sentence

# A wrapper may have to start a container.
SANDBOX_SECONDS = 120


def doctor(repo: Repo = Path(), as_json: Json = False) -> None:
    """Try git, the sandbox, the model, the forge and Jira."""
    from ..tools.services.forges import check_forge
    from ..tools.services.model.trial import check_model
    from ..tools.services.tickets import check_jira

    trials: dict[str, Callable[[], str]] = {
        "git": lambda: _check_git(repo),
        "sandbox": _check_sandbox,
        "model": check_model,
        "forge": lambda: check_forge(repo) if findings["git"]["ok"] else "not tried: fix git first",
        "jira": check_jira,
    }
    findings: dict[str, dict[str, object]] = {}
    for name, trial in trials.items():
        try:
            ok, text = True, trial()
        except Exception as error:
            ok, text = False, sentence(error)
        findings[name] = {"ok": ok, "text": text}
        if not as_json:
            say.prose(_mark(ok, text), f"{name:<8} {text}", indent=11)
    if as_json:
        print_json(findings)
    raise Exit(0 if all(finding["ok"] for finding in findings.values()) else 1)


def _mark(ok: bool, text: str) -> tuple[str, str]:
    """A service that is not set up is no failure, and no success either."""
    if not ok:
        return "✗ ", "red"
    return ("- ", "yellow") if text.startswith(("not ", "Runs end")) else ("✓ ", "green")


def _check_git(repo: Path) -> str:
    from ..tools.code.tree import Tree
    from ..tools.services.git import GitError, git_text
    from ..tools.services.settings import read_settings
    from ..tools.services.workspace import find_start

    if not shutil.which("git"):
        raise BadInput("git is not on the PATH: install it.")
    start = find_start(str(repo))
    try:
        git_text(start.repo, "grep", "-qP", "-e", r"\w", start.base, "--", accept=(0, 1))
    except GitError as error:
        raise ServiceError(f"Install a git that has `grep -P` (PCRE). {error}") from None
    read_settings(Tree(start.repo, start.base))
    return f"{git_text(start.repo, '--version')} reads {start.repo} at {start.base[:7]}"


def _check_sandbox() -> str:
    from ..tools.services.checks.process import run
    from ..tools.services.checks.sandbox import Places, confine, confinement
    from ..tools.services.secrets import public_environment

    kind = confinement()
    if kind == "declined":
        return "not used: with PARAMWRIGHT_SANDBOX=none, checks run unconfined"
    if kind == "absent":
        return (
            "not available, so you will be asked to review a model's code before checks run it. "
            "Install bubblewrap and allow user namespaces, or set PARAMWRIGHT_SANDBOX."
        )
    with tempfile.TemporaryDirectory() as work, tempfile.TemporaryDirectory() as scratch:
        folder, environment = Path(work).resolve(), public_environment()
        (folder / "probe").touch()
        wrapper = confine(Places(folder, Path(scratch).resolve(), folder, []), environment, False)
        probe = [*wrapper, "/bin/sh", "-c", "test -e probe"]
        result = run(probe, folder, environment, SANDBOX_SECONDS)
    name = "bubblewrap" if kind == "bubblewrap" else "the wrapper in PARAMWRIGHT_SANDBOX"
    if not result.passed:
        words = result.limit or brief(result.output, 300) or f"status {result.status}"
        raise ServiceError(
            f"A command failed in {name} ({words}). Set PARAMWRIGHT_SANDBOX to a command that "
            "runs its arguments in the folder {workspace}."
        )
    return f"checks run in {name}"
