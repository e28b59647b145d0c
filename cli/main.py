"""The `paramwright` command. Commands import what they need when they run, so help is quick."""

import gc
import io
import sys
from collections.abc import Sequence
from typing import Annotated

from typer import Abort, Exit, Option, Typer, TyperException
from typer.main import get_command

from ..state import BadInput, ParamwrightError
from . import changes, history, resume
from .ask import ask
from .batch.command import batch
from .compare.command import compare
from .demo import demo
from .doctor import doctor
from .impact import impact
from .lazy_packages import defer_packages
from .options import flattened
from .terminal import print_json, say, sentence, tell

COMMANDS = {
    "demo": demo,
    "run": changes.run,
    "add": changes.add,
    "rename": changes.rename,
    "remove": changes.remove,
    "set": changes.set_value,
    "retype": changes.retype,
    "impact": impact,
    "resume": resume.resume,
    "runs": history.runs,
    "show": history.show,
    "revise": resume.revise,
    "batch": batch,
    "compare": compare,
    "ask": ask,
    "doctor": doctor,
}
# A value such as -1 or -height is no option.
_TAKES_ANY_VALUE = {"ignore_unknown_options": True, "help_option_names": ["--help"]}


def main() -> None:
    # Most of a short run goes on imports, whose objects all live to the end.
    gc.set_threshold(200_000)
    defer_packages()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    status = execute(sys.argv[1:])
    gc.freeze()
    sys.exit(status)


def execute(arguments: Sequence[str]) -> int:
    """Run one command line, and give its exit status."""
    try:
        command = get_command(_application(arguments[0] if arguments else ""))
        return command.main(arguments or ["--help"], "paramwright", standalone_mode=False) or 0
    except TyperException as error:
        name = f" {arguments[0]}" if arguments[0] in COMMANDS else ""
        problem = error.format_message().rstrip(".")
        message = f"{problem}{'' if problem.endswith('?') else '.'} See `paramwright{name} --help`."
        return _refuse(message, 2, arguments)
    except (ParamwrightError, OSError) as error:
        return _refuse(sentence(error), 2 if isinstance(error, BadInput) else 1, arguments)
    except Abort:
        return 130


def _application(wanted: str) -> Typer:
    app = Typer(
        add_completion=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    app.callback()(_paramwright)
    for name in [wanted] if wanted in COMMANDS else COMMANDS:
        settings = _TAKES_ANY_VALUE if name == "set" else {}
        app.command(name, context_settings=settings)(flattened(COMMANDS[name]))
    return app


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        say(f"paramwright {version('paramwright')}")
        raise Exit


def _paramwright(
    version: Annotated[
        bool, Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Turn a parameter ticket into a verified pull request.

    A change is made on a new branch, and your working tree is never touched. Start with
    `paramwright demo`, then try a change of your own with --dry-run.

    Exit status: 0 done, 1 failed, 2 bad input, 3 needs a person.
    """


def _refuse(message: str, status: int, arguments: Sequence[str]) -> int:
    tell.prose(("Error: ", "red"), message)
    if "--json" in arguments:
        from ..state.run import RunOutput

        print_json(RunOutput(status="failed", message=message).model_dump())
    return status
