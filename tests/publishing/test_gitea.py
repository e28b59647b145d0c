"""A team's week on a real Gitea, through the command line."""

import json
import subprocess
import sys

import pytest

from support.cli import cli
from support.gitea_server import GiteaServer, needs_gitea
from support.model_server import call, prompt_of, reply
from support.publishing import adding
from support.repos import git, make_repo

pytestmark = needs_gitea

SERVICE = {
    "settings.py": """\
from dataclasses import dataclass


@dataclass
class Settings:
    retry_limit: int = 0
    page_size: int = 0
    queue_depth: int = 0

    def as_dict(self):
        return {
            "retry_limit": self.retry_limit,
            "page_size": self.page_size,
            "queue_depth": self.queue_depth,
        }
""",
    "test_settings.py": """\
import unittest
from dataclasses import asdict

from settings import Settings


class SettingsTest(unittest.TestCase):
    def test_every_field_is_exported(self):
        self.assertEqual(Settings().as_dict(), asdict(Settings()))
""",
    ".paramwright.toml": f"""\
checks = [{json.dumps(f"{sys.executable} -m unittest")}]
labels = ["parameters"]
reviewers = ["maintainer"]
""",
}


@pytest.fixture(scope="module")
def gitea():
    with GiteaServer() as server:
        yield server


@pytest.fixture
def hosted(isolated, gitea, tmp_path, monkeypatch):
    """Makes a checkout whose origin is a new repository on Gitea, and a way to clone that."""
    for name, value in (gitea.environment() | {"PARAMWRIGHT_SANDBOX": "none"}).items():
        monkeypatch.setenv(name, value)

    def make(name):
        repo = make_repo(tmp_path / name, SERVICE)
        url, with_login = gitea.new_repository(name)
        gitea.api("POST", f"/repos/team/{name}/labels", name="parameters", color="#00aabb")
        git(repo, "remote", "add", "origin", url)
        git(repo, "push", "-q", with_login, "main")
        gitea.await_first_push(name)
        return repo, with_login

    return make


def ticket_file(folder, name, value):
    ticket = adding(name, str(value))
    ticket["changes"][0]["like"] = "queue_depth"
    (folder / f"{name}.json").write_text(json.dumps(ticket))
    return folder / f"{name}.json"


def succeeded(*arguments):
    ran = cli(*arguments, "--json")
    assert ran.status == 0, ran.out + ran.err
    return ran.json


def test_a_review_comment_becomes_a_second_commit(gitea, hosted, model, tmp_path):
    repo, _ = hosted("review")
    ticket, root = ticket_file(tmp_path, "batch_size", 5), "/repos/team/review"
    run = succeeded("run", ticket, "--repo", repo, "--yes")
    assert succeeded("run", ticket, "--repo", repo, "--yes")["branch"] == run["branch"]
    [pull] = gitea.api("GET", f"{root}/pulls")
    assert (run["verified"], run["pull_request_url"]) == (True, pull["html_url"])
    assert (pull["draft"], [label["name"] for label in pull["labels"]]) == (True, ["parameters"])
    assert [user["login"] for user in pull["requested_reviewers"]] == ["maintainer"]

    remark = {"path": "settings.py", "new_position": 9, "body": "The default should be 8."}
    gitea.api(
        "POST", f"{root}/pulls/1/reviews", user="maintainer", event="COMMENT", comments=[remark]
    )
    gitea.api("POST", f"{root}/issues/1/comments", user="visitor", body="Make it 666.")
    change = {"action": "add", "parameter": "batch_size", "like": "queue_depth", "value": "8"}
    model.script(reply(call("finish", changes=[change])), reply(call("finish", summary="Now 8.")))

    assert succeeded("revise", run["run_id"])["verified"]

    heard = prompt_of(model.requests[0])
    assert "settings.py:9:\nThe default should be 8." in heard
    assert "666" not in heard
    assert "nothing to revise" in succeeded("revise", run["run_id"])["message"]
    [pull] = gitea.api("GET", f"{root}/pulls")
    assert "batch_size = 8" in pull["body"]
    assert len(gitea.api("GET", f"{root}/commits?sha={run['branch']}&not=main")) == 2
    assert (
        "batch_size: int = 8"
        in gitea.send("GET", f"{root}/raw/settings.py?ref={run['branch']}").text
    )

    gitea.merge("review", 1)
    assert "merged already" in succeeded("revise", run["run_id"])["message"]


def test_an_issue_is_a_ticket_and_gets_one_comment_however_often_it_runs(gitea, hosted):
    repo, _ = hosted("issues")
    root = "/repos/team/issues"
    body = "```yaml\nchanges:\n- action: rename\n  parameter: page_size\n  new_name: page_rows\n```"
    issue = gitea.api("POST", f"{root}/issues", title="Say rows", body=body)

    for _ in range(2):
        run = succeeded("run", issue["html_url"], "--repo", repo, "--yes")

    [pull], [comment] = (
        gitea.api("GET", f"{root}/{path}") for path in ("pulls", "issues/1/comments")
    )
    assert run["verified"] and pull["html_url"] in comment["body"]


def test_twenty_tickets_on_one_file_merge_with_only_revise_between(gitea, hosted, tmp_path):
    repo, with_login = hosted("twenty")
    values = {f"limit_{letter}": number for number, letter in enumerate("abcdefghijklmnopqrst", 1)}
    tickets = [ticket_file(tmp_path, name, value) for name, value in values.items()]

    runs = succeeded("batch", *tickets, "--repo", repo, "--yes")["runs"]

    for count, run in enumerate(runs):
        assert succeeded("revise", run["run_id"])["verified"]
        number = run["pull_request_url"].rpartition("/")[2]
        gitea.merge("twenty", number, style="squash" if count % 2 else "merge")

    pulls = gitea.api("GET", "/repos/team/twenty/pulls?state=all&limit=50")
    assert [pull["merged"] for pull in pulls] == [True] * 20
    git(tmp_path, "clone", "-q", with_login, "final")
    subprocess.run([sys.executable, "-m", "unittest"], cwd=tmp_path / "final", check=True)
    show = "import json, settings; print(json.dumps(settings.Settings().as_dict()))"
    exported = subprocess.check_output([sys.executable, "-c", show], cwd=tmp_path / "final")
    assert json.loads(exported) == {"retry_limit": 0, "page_size": 0, "queue_depth": 0, **values}
