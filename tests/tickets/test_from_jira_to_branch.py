"""The whole graph with a Jira ticket and no model."""

import pytest

from paramwright.graph.hybrid import graph
from support.repos import branches, make_repo, show

YAML = "changes:\n  - action: set_value\n    parameter: MAX_FEE\n    value: 1.10"


@pytest.fixture
def repo(tmp_path):
    settings = 'branch = "fees/{key}"\njira_fields = "Changes"\n'
    files = {"fees.py": "MIN_FEE = 0.5\nMAX_FEE = 1.0\n", ".paramwright.toml": settings}
    return make_repo(tmp_path / "repo", files)


@pytest.fixture(autouse=True)
def ticket(jira):
    jira.fields["customfield_1"] = "Changes"
    jira.add_with_block("FEE-1", "Raise the fee", YAML)


def run(repo):
    return graph.invoke({"ticket": "FEE-1", "repo": str(repo), "auto_approve": True, "checks": []})


def test_a_key_in_and_a_branch_and_one_comment_out(jira, repo):
    for _ in range(2):
        result = run(repo)
        assert (result["status"], result["branch"]) == ("done", "fees/FEE-1")
    assert show(repo, "fees/FEE-1", "fees.py") == b"MIN_FEE = 0.5\nMAX_FEE = 1.10\n"
    [comment] = jira.comments["FEE-1"]
    assert "fees/FEE-1" in str(comment["body"])


def test_a_later_comment_needs_a_person(jira, repo):
    jira.comment("FEE-1", "Make that 1.20")
    assert run(repo)["status"] == "needs_input"
    assert branches(repo) == []
