"""The whole graph with a Jira ticket."""

import pytest

from support.github_server import GitHubServer
from support.model_server import prompt_of
from support.publishing import Runs
from support.repos import branches, git, make_repo, show
from support.shop import edited, planned

YAML = "changes:\n  - action: set_value\n    parameter: MAX_FEE\n    value: 1.10"
FILES = {"fees.py": "MIN_FEE = 0.5\nMAX_FEE = 1.0\n", ".paramwright.toml": 'branch = "fees/{key}"'}


@pytest.fixture
def repo(tmp_path):
    return make_repo(tmp_path / "repo", FILES)


@pytest.fixture
def github(repo, tmp_path, isolated, monkeypatch):
    git(tmp_path, "clone", "-q", "--bare", str(repo), "origin.git")
    git(repo, "remote", "add", "origin", str(tmp_path / "origin.git"))
    with GitHubServer(tmp_path / "origin.git") as server:
        for name, value in server.environment().items():
            monkeypatch.setenv(name, value)
        yield server


def test_a_key_in_and_one_pull_request_link_and_comment_out(jira, repo, github):
    jira.add_with_block("FEE-1", "Raise the fee", YAML)
    for _ in range(2):
        result = Runs(repo).start("FEE-1")
        assert (result["status"], result["branch"]) == ("done", "fees/FEE-1")
    assert show(repo, "fees/FEE-1", "fees.py") == b"MIN_FEE = 0.5\nMAX_FEE = 1.10\n"
    [pull], [comment], [link] = github.pulls, jira.comments["FEE-1"], jira.links["FEE-1"]
    assert link["object"]["url"] == pull["html_url"]
    assert pull["html_url"] in str(comment["body"])


def test_a_later_comment_needs_a_person_and_if_restricted_is_not_published(
    start_jira, repo, github
):
    jira, runs = start_jira(), Runs(repo)
    jira.add_with_block("FEE-1", "Raise the fee", YAML)
    jira.comment("FEE-1", "CONFIDENTIAL", visibility={"type": "role", "value": "Staff"})
    assert runs.start("FEE-1")["status"] == "needs_input"
    assert branches(repo) == []
    assert runs.resume("approve")["status"] == "done"
    assert "CONFIDENTIAL" not in str(github.pulls) + git(repo, "log", "fees/FEE-1")


def test_the_last_of_101_comments_corrects_the_stated_value(jira, repo, model):
    jira.add_with_block("FEE-1", "Raise the fee", YAML)
    for number in range(100):
        jira.comment("FEE-1", f"Remark {number}")
    jira.comment("FEE-1", "Make it 1.25 instead.")
    model.script(
        planned({"action": "set_value", "parameter": "MAX_FEE", "value": "1.25"}), edited()
    )

    assert Runs(repo).start("FEE-1")["status"] == "done"
    assert "Make it 1.25 instead." in prompt_of(model.requests[0])
    assert show(repo, "fees/FEE-1", "fees.py") == b"MIN_FEE = 0.5\nMAX_FEE = 1.25\n"
