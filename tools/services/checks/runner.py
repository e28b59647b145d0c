"""Running commands on a tree: in a copy of it, confined, with the user's dependencies."""

import os
import shlex
import shutil
import sys
from pathlib import Path

from ....state import ServiceError, Settings
from ...code.tree import Tree
from ..secrets import public_environment
from ..workspace import Workspace
from .borrowed import Borrowed
from .process import Result, run
from .sandbox import Places, confine

_FULL_DISK_BYTES = 10_000_000
# Maven distrusts a cached artifact whose mirror it cannot name, and its settings are hidden.
_MAVEN_OPTION = "-Daether.enhancedLocalRepository.trackingFilename=_untracked"


class Runner:
    def __init__(self, workspace: Workspace, settings: Settings) -> None:
        self._workspace, self._settings = workspace, settings
        self._checkout = workspace.repo.resolve()
        self._borrowed = Borrowed(self._checkout)
        self._scratch = workspace.folder / "scratch"

    def lay_out(self, tree: Tree) -> Path:
        """A folder that holds the tree and the borrowed dependencies, and nothing else."""
        work = self._workspace.checkout(tree)
        self._borrowed.lend(work)
        self._scratch.mkdir(exist_ok=True)
        return work

    def run(self, work: Path, command: str, thorough: bool = False) -> Result:
        """`thorough` keeps one test file that cannot be imported from hiding every other result."""
        environment = self._environment(work)
        if thorough:
            given = environment.get("PYTEST_ADDOPTS", "")
            environment["PYTEST_ADDOPTS"] = f"{given} --continue-on-collection-errors"
        borrowed = self._borrowed.folders
        borrowed = [f for f in borrowed if (work / f.relative_to(self._checkout)).is_dir()]
        places = Places(work, self._scratch, self._checkout, [*borrowed, self._borrowed.objects])
        wrapper = confine(places, environment, self._settings.network)
        shell = [*wrapper, "/bin/sh", "-c", command]
        result = run(shell, work, environment, self._settings.check_timeout)
        if not result.passed and shutil.disk_usage(work).free < _FULL_DISK_BYTES:
            raise ServiceError(f"The disk of {work} is full: free some space, then resume the run.")
        # Paths from the repository's root are shorter, and are the ones that a reader knows.
        output = result.output.replace(f"{work}/", "").replace(f"{self._checkout}/", "")
        return result._replace(output=output)

    def _environment(self, work: Path) -> dict[str, str]:
        environment = public_environment()
        environment.pop("OLDPWD", None)
        search_path = environment.get("PATH", os.defpath).split(os.pathsep)
        venv = Path(environment["VIRTUAL_ENV"]) if "VIRTUAL_ENV" in environment else None
        if self._borrowed.environments:
            venv = self._checkout / self._borrowed.environments[0]
            environment["VIRTUAL_ENV"] = str(venv)
            search_path.insert(0, str(venv / "bin"))
        search_path += [str(work / "node_modules/.bin"), str(self._python_of_last_resort())]
        roots = [*map(str, self._borrowed.import_roots(work, venv)), environment.get("PYTHONPATH")]
        return environment | {
            "PATH": os.pathsep.join(search_path),
            "PWD": str(work),
            "TMPDIR": str(self._scratch),
            "PYTHONPATH": os.pathsep.join(filter(None, roots)),
            # Bytecode is kept by the second, which cannot tell our quick runs apart.
            "PYTHONDONTWRITEBYTECODE": "1",
            # `uv run` would reinstall our copy into the user's environment.
            **({"UV_NO_SYNC": "1"} if self._borrowed.environments else {}),
            "MAVEN_OPTS": f"{environment.get('MAVEN_OPTS', '')} {_MAVEN_OPTION}".strip(),
            "CI": "true",
            "NO_COLOR": "1",
        }

    def _python_of_last_resort(self) -> Path:
        """A folder with both of Python's names, because many machines have only one."""
        folder = self._workspace.folder / "programs"
        folder.mkdir(exist_ok=True)
        python = shutil.which("python3") or sys.executable
        for script in (folder / "python", folder / "python3"):
            script.write_text(f'#!/bin/sh\nexec {shlex.quote(python)} "$@"\n')
            script.chmod(0o755)
        return folder
