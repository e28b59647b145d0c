import pytest

from paramwright.state import Settings
from paramwright.tools.guard import refusal
from support.checking import edited
from support.repos import commit, make_repo

SETTINGS = Settings(protected=["billing/"])


@pytest.fixture
def tree(tmp_path):
    files = {"app.py": "A = 1\n", "lib/a.py": "\n", "migrations/0001_start.py": "\n"}
    repo = make_repo(tmp_path / "repo", files)
    (repo / "link").symlink_to(tmp_path)
    commit(repo, {})
    return edited(repo, {})[1]


def test_some_paths_can_be_neither_read_nor_written(tree):
    reasons = {
        "outside": ["../a", "/a", "lib/../../a", "~/a", "..\\a"],
        "git's own": [".git/config", "lib/.GIT/hooks/a", ".git"],
        "secrets": [".env", "lib/.env.production", "tls/server.key", "id_rsa", ".aws/config"],
        "symlink": ["link", "link/a"],
    }
    for reason, paths in reasons.items():
        for path in paths:
            assert reason in refusal(tree, path, SETTINGS, writing=False), path
            assert reason in refusal(tree, path, SETTINGS, writing=True), path


def test_some_paths_can_only_be_read(tree):
    reasons = {
        ".paramwright.toml": "rules",
        ".github/workflows/test.yml": "workflow",
        ".gitlab-ci.yml": "workflow",
        ".gitattributes": "rule for git",
        "billing/rates.py": "protected",
        "migrations/0001_start.py": "migration",
        "app.py/a": "under a file",
        "lib": "a folder",
    }
    for path, reason in reasons.items():
        assert refusal(tree, path, SETTINGS, writing=False) is None
        assert reason in refusal(tree, path, SETTINGS, writing=True), path


def test_ordinary_paths_can_be_written(tree):
    paths = ["app.py", ".env.example", "CHANGELOG.md", "migrations/0002_add.py", "문서/a b.md"]
    assert [refusal(tree, path, SETTINGS, writing=True) for path in paths] == [None] * len(paths)
