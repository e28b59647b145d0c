import os
import shutil
import sys
from pathlib import Path

import pytest

from paramwright.tools.services.checks import confinement


@pytest.fixture
def no_bubblewrap(tmp_path_factory, monkeypatch):
    """A machine with git, a shell's basics and Python under the name `python3` alone."""
    folder = tmp_path_factory.mktemp("programs")
    for name in ("git", "sh", "env", "sleep", "cat", "yes", "grep"):
        (folder / name).symlink_to(shutil.which(name))
    (folder / "python3").symlink_to(Path(sys.executable).resolve())
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.delenv("VIRTUAL_ENV", raising=False)
    assert confinement() == "absent"


@pytest.fixture
def bubblewrap(monkeypatch):
    if confinement() != "bubblewrap":
        pytest.skip("bubblewrap is not installed, or may not make namespaces here")
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")


@pytest.fixture(params=["bubblewrap", "no_bubblewrap"])
def either_way(request):
    request.getfixturevalue(request.param)
