import pytest

from support.cli import SETTINGS, WITH_A_SUM
from support.repos import make_repo


@pytest.fixture
def repo(tmp_path, monkeypatch):
    """A small repository, which is also the current folder."""
    folder = make_repo(tmp_path / "repo", SETTINGS)
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def repo_with_a_sum(tmp_path, monkeypatch):
    folder = make_repo(tmp_path / "sum", WITH_A_SUM)
    monkeypatch.chdir(folder)
    return folder
