"""The bundled example, run by the real graph on a copy."""

import shlex
import shutil
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

from typer import Exit, Option

from .options import Budget, Json, PatternOption, RunOptions
from .terminal import say, tell

EXAMPLE = Path(__file__).parent / "example"
_COMMITS_AFTER_A_DEMO = "2"


def demo(
    *,
    language: Annotated[
        Literal["en", "ko"], Option(help="The prose ticket's language, where a model is set.")
    ] = "en",
    pattern: PatternOption = "hybrid",
    budget: Budget,
    as_json: Json = False,
) -> None:
    """Run the bundled example from start to finish. Needs no key."""
    from ..state.environment import data_folder
    from ..tools.services.model import model_is_set
    from .session import start

    ticket = EXAMPLE / (f"ticket.{language}.md" if model_is_set() else "ticket.yaml")
    (copies := data_folder() / "demo").mkdir(parents=True, exist_ok=True)
    _remove_untouched(copies)
    repo = copy_example(Path(tempfile.mkdtemp(prefix="loans-", dir=copies)))
    form = "prose" if model_is_set() else "structured, as no model is set"
    tell((f"The ticket ({form}):", "bold"))
    tell((ticket.read_text(encoding="utf-8"), "dim"))
    options = RunOptions(yes=True, no_pr=True, budget=budget)
    status = start(pattern, options.run_input(str(ticket), repo), as_json, on_ticket=False)
    write = tell if as_json else say
    write(f"\nThe example's copy is in {repo}")
    if status == 0:
        write(f"See its branch with: git -C {shlex.quote(str(repo))} log --all --stat")
    raise Exit(status)


def _remove_untouched(copies: Path) -> None:
    """A copy goes once its demo has ended, unless someone has worked in it since."""
    from ..graph.saved_runs import saved_runs
    from ..tools.services.git import GitError, git_text

    with saved_runs() as runs:
        in_use = {run.repo for run in runs.recent(sys.maxsize, waiting=True)}
    for copy in [git_folder.parent for git_folder in copies.glob("loans-*/.git")]:
        with suppress(GitError):
            is_as_left = git_text(copy, "rev-list", "--all", "--count") == _COMMITS_AFTER_A_DEMO
            is_clean = not git_text(copy, "status", "--porcelain", "--ignored")
            if is_as_left and is_clean and str(copy) not in in_use:
                shutil.rmtree(copy)


def copy_example(folder: Path) -> Path:
    """Make the example a repository of one commit, whatever the user's git settings demand."""
    from ..tools.services.git import git

    for file in (EXAMPLE / "service").iterdir():
        if file.is_file():
            shutil.copyfile(file, folder / file.name)
    git(folder, "init", "--quiet", "--template=", "--initial-branch=main")
    with (folder / ".git" / "config").open("a") as config:
        config.write(
            "[user]\nname = Paramwright\nemail = paramwright@example.invalid\n"
            "[commit]\ngpgsign = false\n[core]\nhooksPath = .git/hooks\nautocrlf = false\n"
        )
    git(folder, "add", "--all", "--force")
    git(folder, "commit", "--quiet", "--message=Start the loan service")
    return folder
