"""Finding the interpreters, compilers and package caches that live in folders we hide."""

import os
import shutil
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

GO_BUILD_CACHE = ".cache/go-build"
# Under the home folder. Each is shown to checks, which cannot change it.
_USUAL = [
    ".pyenv",
    ".conda/envs",
    ".local/bin",
    ".local/lib",
    ".local/pipx",
    ".local/share/pipx",
    ".local/share/uv/python",
    ".local/share/uv/tools",
    ".local/share/virtualenvs",
    ".virtualenvs",
    ".cache/pypoetry/virtualenvs",
    ".nvm",
    ".volta",
    ".local/share/fnm",
    ".local/share/pnpm",
    ".cache/node/corepack",
    ".asdf",
    ".tool-versions",
    ".local/share/mise",
    ".sdkman",
    ".jdks",
    ".m2/repository",
    ".m2/wrapper",
    ".gradle/caches",
    ".gradle/jdks",
    ".gradle/wrapper",
    "go/pkg/mod",
    GO_BUILD_CACHE,
    "sdk",
    ".rustup",
    ".cargo/bin",
    ".cargo/registry",
    ".rbenv",
]
_PLACE_VARIABLES = [
    "VIRTUAL_ENV",
    "CONDA_PREFIX",
    "PYENV_ROOT",
    "PYTHONPATH",
    "NODE_PATH",
    "JAVA_HOME",
    "MAVEN_HOME",
    "GOROOT",
    "GOMODCACHE",
]
_PROGRAMS = ("python", "python3", "node", "java", "mvn", "go")


def toolchain_folders(environment: Mapping[str, str], home: Path) -> list[Path]:
    """Places that hold programs and libraries, as the environment and custom name them."""
    places = [home / name for name in _USUAL]
    places += [Path(sys.prefix), Path(sys.base_prefix)]
    for name in _PLACE_VARIABLES:
        places += map(Path, environment.get(name, "").split(os.pathsep))
    search_path = environment.get("PATH", "")
    for folder in map(Path, search_path.split(os.pathsep)):
        places += _installation(folder)
    for program in filter(None, (shutil.which(name, path=search_path) for name in _PROGRAMS)):
        for step in _links_from(Path(program)):
            places += _installation(step.parent)
    return [place for place in dict.fromkeys(places) if place.is_absolute() and _is_there(place)]


def _is_there(place: Path) -> bool:
    """`Path.exists` raises inside a folder of another user's, and a PATH can name such a folder."""
    return os.access(place, os.F_OK)


def _installation(programs: Path) -> list[Path]:
    """A folder of programs and the parts beside it, but not the settings that lie there too."""
    if programs.name not in ("bin", "shims"):
        return [programs]
    root = programs.parent
    if any(_is_there(root / mark) for mark in ("pyvenv.cfg", "conda-meta", "release", "VERSION")):
        return [root]
    parts = ("lib", "lib64", "libexec", "include", "versions", "boot")
    return [programs, *(root / part for part in parts)]


def _links_from(program: Path) -> Iterator[Path]:
    """The program and each link on the way to its file. A virtual environment has several."""
    yield program
    while program.is_symlink():
        program = Path(os.path.normpath(program.parent / program.readlink()))
        yield program
