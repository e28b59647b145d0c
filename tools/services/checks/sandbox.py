"""Confining a command: in bubblewrap, in the user's own wrapper, or not at all."""

import shlex
import shutil
import subprocess
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from ....state import BadInput
from ....state.environment import Environment, data_folder
from .toolchains import GO_BUILD_CACHE, toolchain_folders

Confinement = Literal["bubblewrap", "wrapper", "declined", "absent"]

# A process list of its own keeps the environment of our process, in /proc, out of sight.
_ISOLATION = (
    *("--unshare-all", "--die-with-parent", "--cap-drop", "ALL"),
    *("--ro-bind", "/", "/", "--dev", "/dev", "--proc", "/proc"),
)
# People's files, other programs' sockets and mounted secrets. A socket works even when read-only.
_PRIVATE = ("/home", "/root", "/tmp", "/var/tmp", "/run", "/mnt", "/media", "/var/snap")
_NEEDED_FROM_RUN = ("/run/current-system", "/run/systemd/resolve", "/run/resolvconf")
_CACHES = (".m2", ".gradle", "go", GO_BUILD_CACHE, ".cargo/registry")
_SYSTEM_SECRETS = ("/etc/shadow", "/etc/gshadow", "/etc/ssh", "/etc/ssl/private")


class SandboxChoice(Environment):
    paramwright_sandbox: str = ""


class Places(NamedTuple):
    work: Path
    """Our copy of the repository."""
    scratch: Path
    checkout: Path
    """The user's own, which holds their `.env`."""
    borrowed: list[Path]


def confinement() -> Confinement:
    """`declined` is the user's choice to run unconfined; `absent` is nobody's."""
    if choice := SandboxChoice().paramwright_sandbox.strip():
        return "declined" if choice.lower() == "none" else "wrapper"
    program = shutil.which("bwrap")
    return "bubblewrap" if program and _works(program) else "absent"


def confine(places: Places, environment: Mapping[str, str], network: bool) -> list[str]:
    """The words that go before a command to confine it."""
    match confinement():
        case "bubblewrap":
            return _bubblewrap(places, environment, network)
        case "wrapper":
            return _wrapper(places.work)
        case _:
            return []


def _wrapper(work: Path) -> list[str]:
    try:
        program, *words = shlex.split(SandboxChoice().paramwright_sandbox)
    except ValueError:
        raise BadInput("PARAMWRIGHT_SANDBOX has a quote that is never closed.") from None
    if not (found := shutil.which(program)):
        raise BadInput(
            f"PARAMWRIGHT_SANDBOX names `{program}`, which is not installed: "
            "correct it, or unset it to use bubblewrap."
        )
    return [str(Path(found).absolute()), *(w.replace("{workspace}", str(work)) for w in words)]


def _bubblewrap(places: Places, environment: Mapping[str, str], network: bool) -> list[str]:
    program, home = str(shutil.which("bwrap")), Path.home()
    private = {path.resolve() for path in (*map(Path, _PRIVATE), home, data_folder())}
    hidden = sorted(path for path in private if path.is_dir() and path != path.parent)
    words = [program, *_ISOLATION, *(["--share-net"] if network else [])]
    for folder in hidden:
        words += ["--tmpfs", folder]
    for path in filter(Path.exists, map(Path, _SYSTEM_SECRETS)):
        words += ["--tmpfs", path] if path.is_dir() else ["--ro-bind", "/dev/null", path]
    if home.resolve() in hidden:
        # Build caches land here, and speed up the next run of the same workspace.
        (places.scratch / "home").mkdir(exist_ok=True)
        words += ["--bind", places.scratch / "home", home.resolve()]

    def is_hidden_part(path: Path) -> bool:
        return any(map(path.is_relative_to, hidden)) and not any(
            folder.is_relative_to(path) for folder in hidden
        )

    tools = [*toolchain_folders(environment, home), *map(Path, _NEEDED_FROM_RUN)]
    shown = list[Path]()
    for path in sorted({form for tool in tools for form in (tool, tool.resolve())}):
        ours = any(map(path.is_relative_to, (places.checkout, places.work, places.scratch)))
        if is_hidden_part(path) and not ours and not any(map(path.is_relative_to, shown)):
            shown.append(path)
            words += _show(program, path, home)

    # Our copy stands in for the checkout: that hides its .env, and turns editable installs to us.
    words += ["--bind", places.work, places.checkout]
    for folder in places.borrowed:
        words += ["--ro-bind", folder, folder]
    words += ["--bind", places.work, places.work, "--bind", places.scratch, places.scratch]
    return [*map(str, words), "--chdir", str(places.work), "--"]


def _show(program: str, path: Path, home: Path) -> list[str | Path]:
    """Package managers write in their caches, so these get a throwaway layer."""
    layered = any(path.is_relative_to(home / cache) for cache in _CACHES) and path.is_dir()
    if layered and _works(program, *(layer := _layer(path))):
        return list(layer)
    # Go can start with no build cache, but not with one that it cannot write.
    return [] if path == home / GO_BUILD_CACHE else ["--ro-bind-try", path, path]


def _layer(folder: Path) -> tuple[str, ...]:
    return ("--overlay-src", str(folder), "--tmp-overlay", str(folder))


@cache
def _works(program: str, *options: str) -> bool:
    """Containers and some distributions have the program, but forbid the namespaces it needs."""
    trial = [program, *_ISOLATION, *options, "/bin/sh", "-c", ":"]
    return subprocess.run(trial, capture_output=True, env={}).returncode == 0
