"""What checks need from the user's checkout and git does not hold: installed dependencies.

An editable install, or a workspace link in `node_modules`, points back at the user's own sources.
Checks would then pass without seeing our edits, so each such pointer is turned to our copy.
"""

import os
import re
import shutil
from pathlib import Path

from ..git import git_paths, git_text

_PACKAGE_FOLDERS = ("node_modules", "vendor")
# Left beside the sources by an editable install, and needed to import them.
_BUILT = re.compile(r"(^|/)_*version_*\.py$|\.(so|dylib|mo)$|\.egg-info/$")


def is_built(path: str) -> bool:
    return _BUILT.search(path) is not None


class Borrowed:
    def __init__(self, repo: Path) -> None:
        self.repo = repo
        untracked = git_paths(repo, "ls-files", "-z", "--others", "--directory")
        self.objects = (repo / git_text(repo, "rev-parse", "--git-path", "objects")).resolve()
        # An active environment can lie deep in an untracked folder, as in `.direnv/python-3.12`.
        active = (Path(os.environ.get(name, "/")) for name in ("VIRTUAL_ENV", "CONDA_PREFIX"))
        inside = [
            f"{path.relative_to(repo)}/"
            for path in active
            if repo in path.parents and path.exists()
        ]
        self.environments = [p for p in untracked if os.access(repo / p / "pyvenv.cfg", os.F_OK)]
        self.environments.sort(key=lambda path: (path.count("/"), Path(path).name != ".venv"))
        self.environments = list(dict.fromkeys([*inside, *self.environments]))
        self.packages = [
            p for p in untracked if Path(p).name in _PACKAGE_FOLDERS and (repo / p).is_dir()
        ]
        self._built = list(filter(is_built, untracked))

    @property
    def folders(self) -> list[Path]:
        return [self.repo / path for path in (*self.environments, *self.packages)]

    def lend(self, work: Path) -> None:
        """Make them appear in our copy, in the places where the checkout has them."""
        for path in (*self.environments, *self.packages, *self._built):
            source, target = self.repo / path, work / path
            if path in self.environments:
                target.parent.mkdir(parents=True, exist_ok=True)
            if os.path.lexists(target) or not target.parent.is_dir():
                continue
            if path not in self._built:
                self._link_entries(source, target, work)
            elif source.is_dir():
                shutil.copytree(source, target, symlinks=True)
            else:
                shutil.copy2(source, target, follow_symlinks=False)

    def import_roots(self, work: Path, environment: Path | None) -> list[Path]:
        """The folders of our copy that Python must search before any installed package."""
        is_src_layout = (work / "src").is_dir() and not (work / "src/__init__.py").exists()
        roots = [work, work / "src"] if is_src_layout else [work]
        for listing in environment.glob("lib/*/site-packages/*.pth") if environment else []:
            places = map(Path, listing.read_text(errors="replace").splitlines())
            roots += [work / p.relative_to(self.repo) for p in places if self._is_source(p)]
        return list(dict.fromkeys(roots))

    def _link_entries(self, source: Path, target: Path, work: Path) -> None:
        """A real folder of links, so that tools can still write their caches in it."""
        target.mkdir()
        for entry in source.iterdir():
            link = target / entry.name
            if entry.name.startswith((".cache", ".vite", ".tmp")):
                continue
            if entry.name.startswith("@") and entry.is_dir():
                self._link_entries(entry, link, work)
            elif entry.is_symlink() and self._is_source(real := entry.resolve()):
                link.symlink_to(work / real.relative_to(self.repo))
            else:
                link.symlink_to(entry)

    def _is_source(self, place: Path) -> bool:
        return place.is_relative_to(self.repo) and not any(map(place.is_relative_to, self.folders))
