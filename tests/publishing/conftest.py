"""A small service with a remote, and runs of the real graph on it."""

import itertools

import pytest

from support.github_server import GitHubServer
from support.gitlab_server import GitLabServer
from support.publishing import SERVICE, Runs
from support.repos import git, make_repo


@pytest.fixture
def repo(tmp_path):
    return make_repo(tmp_path / "service", SERVICE)


@pytest.fixture
def origin(repo, tmp_path):
    bare = tmp_path / "origin.git"
    git(tmp_path, "clone", "-q", "--bare", str(repo), str(bare))
    git(repo, "remote", "add", "origin", str(bare))
    return bare


@pytest.fixture
def colleague(origin, tmp_path):
    """Makes someone else's clone, on a branch as the remote has it now."""
    numbers = itertools.count()

    def clone(branch="main"):
        folder = tmp_path / f"colleague{next(numbers)}"
        identity = ("-c", "user.name=Colleague", "-c", "user.email=colleague@example.invalid")
        git(tmp_path, "clone", "-q", *identity, "-b", branch, str(origin), str(folder))
        return folder

    return clone


@pytest.fixture
def github(isolated, origin, monkeypatch):
    with GitHubServer(origin) as server:
        for name, value in server.environment().items():
            monkeypatch.setenv(name, value)
        yield server


@pytest.fixture
def gitlab(isolated, repo, origin, monkeypatch):
    with GitLabServer(origin) as server:
        for name, value in server.environment().items():
            monkeypatch.setenv(name, value)
        git(repo, "remote", "set-url", "origin", server.git_url)
        yield server


@pytest.fixture(params=["github", "gitlab"])
def forge(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def runs(isolated, repo, monkeypatch):
    monkeypatch.setenv("PARAMWRIGHT_SANDBOX", "none")
    return Runs(repo)
