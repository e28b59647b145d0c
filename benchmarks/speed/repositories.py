"""The repositories that are measured, made once from downloaded source packages."""

import shutil
import subprocess
import sys
import tarfile
from collections.abc import Iterator
from pathlib import Path

from ..git import git, init

DJANGO_NAME = "DATA_UPLOAD_MAX_NUMBER_FILES"
SYNTHETIC_NAME = "RETRY_LIMIT"

Files = Iterator[tuple[str, bytes]]


def repository(folder: Path, name: str) -> Path:
    """The repository at its first commit, with no branch that an earlier run made."""
    repo = folder / "repositories" / name
    if not repo.is_dir():
        unfinished = repo.with_suffix(".unfinished")
        shutil.rmtree(unfinished, ignore_errors=True)
        _commit(unfinished, _files(folder, name))
        unfinished.rename(repo)
    for ref in git(repo, "for-each-ref", "--format=%(refname)").split():
        if ref not in ("refs/heads/main", "refs/tags/start"):
            git(repo, "update-ref", "-d", ref)
    git(repo, "update-ref", "refs/heads/main", "start")
    # Until its index is refreshed in a later second, git reads a new work tree's files again.
    git(repo, "status")
    return repo


def move_base(repo: Path) -> None:
    """`git commit` would first look at every file."""
    commit = git(repo, "commit-tree", "-p", "HEAD", "-m", "Move the base", "HEAD^{tree}").strip()
    git(repo, "update-ref", "HEAD", commit)


def _files(folder: Path, name: str) -> Files:
    if name.startswith("sites-"):
        yield from _synthetic(int(name.removeprefix("sites-")))
        return
    uvicorn = _package(folder, "uvicorn")
    yield from uvicorn.items()
    if name == "small":
        return
    django = _package(folder, "django")
    copies = 10 if name in ("20000", "django-x10") else 1
    if name.isdigit():
        django = _sample(django, (int(name) - len(uvicorn)) // copies)
    for copy in range(copies):
        # Git would store, and might search, equal files only once.
        yield from ((f"site{copy}/{path}", data + b"\n" * copy) for path, data in django.items())


def _package(folder: Path, name: str) -> dict[str, bytes]:
    archives = sorted(folder.glob(f"{name}-*.tar.gz"))
    if not archives:
        sys.exit(f"{folder} holds no source package of {name}: see benchmarks/README.md.")
    with tarfile.open(archives[-1]) as archive:
        files = ((member.name, archive.extractfile(member)) for member in archive)
        return {path.partition("/")[2]: file.read() for path, file in files if file}


def _sample(files: dict[str, bytes], count: int) -> dict[str, bytes]:
    """Every file with the name that is changed, and an even spread of the others."""
    kept = {path: data for path, data in files.items() if DJANGO_NAME.encode() in data}
    others, wanted = sorted(files.keys() - kept.keys()), count - len(kept)
    spread = (others[n * len(others) // wanted] for n in range(wanted))
    return kept | {path: files[path] for path in spread}


def _synthetic(sites: int) -> Files:
    """Always ten modules, so that work which is quadratic within a file shows."""
    yield "settings.py", f"POOL_SIZE = 4\n{SYNTHETIC_NAME} = 3\n".encode()
    uses = (f"def job_{n}():\n    return settings.{SYNTHETIC_NAME}\n" for n in range(sites // 10))
    module = "\n\n".join(["import settings\n", *uses])
    yield from ((f"jobs_{n}.py", f"# Part {n}\n{module}".encode()) for n in range(10))


def _commit(repo: Path, files: Files) -> None:
    """fast-import writes one pack, as a clone has."""
    init(repo)
    command = ["git", "-C", str(repo), "fast-import", "--quiet"]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as importer:
        assert importer.stdin
        importer.stdin.write(b"commit refs/tags/start\ncommitter Benchmark <> 0 +0000\ndata 0\n")
        for path, data in files:
            importer.stdin.write(f"M 644 inline {path}\ndata {len(data)}\n".encode() + data)
    git(repo, "reset", "-q", "--hard", "start")
