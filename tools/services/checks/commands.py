"""Choosing the commands that check a repository."""

import json
import re
import shlex
from pathlib import PurePosixPath

from ....state import Settings
from ...code.tree import Tree

_PYTHON_TEST = re.compile(r"(^|/)(test_[^/]*|tests?|[^/]*_test)\.py$")
_PYTEST_SETTINGS = ("pyproject.toml", "setup.cfg", "tox.ini")


def choose_checks(tree: Tree, settings: Settings, given: list[str] | None) -> list[str]:
    """The commands given, else those of the settings, else each ecosystem's usual one."""
    for commands in (given, settings.checks):
        if commands is not None:
            return [command for command in commands if command.strip()]
    # Only the base commit has a say, so that no edit can choose what checks it.
    base = tree.base()
    usual = (choose(base, settings) for choose in (_python, _node, _jvm, _go))
    return [command for command in usual if command]


def _python(base: Tree, _: Settings) -> str | None:
    tests = [path for path in base.paths() if _PYTHON_TEST.search(path)]
    if not tests:
        return None
    if base.exists("manage.py") and not _uses_pytest(base):
        return "python manage.py test"
    if _uses_pytest(base) or not set(tests) & set(base.grep(r"\bunittest\b")):
        return "python -m pytest -q"
    top = min((PurePosixPath(path).parent for path in tests), key=lambda folder: len(folder.parts))
    folders = [top, *top.parents][:-1]
    if all(base.exists(f"{folder}/__init__.py") for folder in folders):
        return "python -m unittest"
    return f"python -m unittest discover -s {shlex.quote(f'./{top}')}"


def _uses_pytest(base: Tree) -> bool:
    return (
        any(PurePosixPath(path).name in ("conftest.py", "pytest.ini") for path in base.paths())
        or any("pytest" in (base.text(path) or "") for path in _PYTEST_SETTINGS)
        or bool(base.grep(r"^(import|from) pytest\b"))
    )


def _node(base: Tree, _: Settings) -> str | None:
    try:
        script = json.loads(base.text("package.json") or "")["scripts"]["test"]
    except ValueError, KeyError, TypeError:
        return None
    return None if "no test specified" in str(script) else "npm test"


def _jvm(base: Tree, settings: Settings) -> str | None:
    offline = "" if settings.network else " --offline"
    if base.exists("pom.xml"):
        return f"{'./mvnw' if base.exists('mvnw') else 'mvn'} -B -q{offline} test"
    if base.exists("build.gradle") or base.exists("build.gradle.kts"):
        return f"{'./gradlew' if base.exists('gradlew') else 'gradle'} --no-daemon{offline} test"
    return None


def _go(base: Tree, _: Settings) -> str | None:
    return "go test ./..." if base.exists("go.mod") else None
