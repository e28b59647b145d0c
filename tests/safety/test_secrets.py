"""A dummy token in each variable reaches its own service's authentication, and nothing else."""

import base64
import json
import os
import zlib
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from support.cli import cli
from support.github_server import GitHubServer
from support.gitlab_server import GitLabServer
from support.jira_server import JiraServer, doc
from support.model_server import call, refusal, reply
from support.repos import git, make_repo
from support.shop import ADD, FILES, TICKET, edited, planned

POSTGRES = os.environ.get("PARAMWRIGHT_TEST_POSTGRES", "")
AUTHENTICATION = ("authorization", "private-token")
UNUSED = ("GITHUB_TOKEN", "GITLAB_TOKEN", "LANGGRAPH_API_KEY", "LANGSMITH_API_KEY")


def stored_bytes(*folders):
    """Every file, with git's objects unpacked."""
    for file in (f for folder in folders for f in Path(folder).rglob("*") if f.is_file()):
        data = file.read_bytes()
        is_loose = file.parent.parent.name == "objects" and len(file.parent.name) == 2
        yield str(file), zlib.decompress(data) if is_loose else data


def split_login(headers):
    """The login that the headers carry, decoded, and the other headers."""
    logins = [value for name, value in headers.items() if name.lower() in AUTHENTICATION]
    rest = [value for name, value in headers.items() if name.lower() not in AUTHENTICATION]
    plain = (base64.b64decode(v[6:]).decode() if v.startswith("Basic ") else v for v in logins if v)
    return " ".join(plain), " ".join(rest)


@pytest.mark.parametrize("kind", [GitHubServer, GitLabServer])
def test_no_token_is_found_outside_its_own_authentication(tmp_path, model, monkeypatch, kind):
    repo, origin = make_repo(tmp_path / "shop", FILES), tmp_path / "origin.git"
    git(tmp_path, "clone", "-q", "--bare", str(repo), str(origin))
    with kind(origin) as forge, JiraServer() as jira:
        git(repo, "remote", "add", "origin", forge.git_url)
        variables = {name: f"dummy-{name.lower()}-value" for name in UNUSED}
        variables |= forge.environment() | jira.environment | {"PARAMWRIGHT_SANDBOX": "none"}
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        key, jira_token = os.environ["OPENAI_API_KEY"], os.environ["JIRA_API_TOKEN"]
        tokens = {key, jira_token, *(variables[name] for name in UNUSED)}

        # Someone pastes them into the ticket, a check prints them, and each service quotes its own.
        jira.add("SHOP-1", f"Coupons {forge.token}", doc(TICKET, f"I tried {' '.join(tokens)}"))
        model.script(refusal(401, f"Wrong key {key}"), planned(ADD), reply(call("run_checks")))
        model.script(edited())
        ending = "/pulls" if kind is GitHubServer else "/merge_requests"
        forge.fail("POST", ending, 401, body={"message": f"Bad token {forge.token}"})
        jira.fail("POST", "/comment", 401, body={"errorMessages": [f"Bad token {jira_token}"]})
        check = "env; python3 -S tests.py"
        ran = [cli("run", "SHOP-1", "--repo", repo, "--yes", "--check", check, "--json")]
        id = ran[0].json["run_id"]
        ran += [cli("resume", id) for _ in range(3)]
        assert [each.status for each in ran] == [1, 1, 1, 0]
        ran += [cli("show", id), cli("show", id, "--json"), cli("runs")]

    places = dict(stored_bytes(os.environ["PARAMWRIGHT_HOME"], repo, origin))
    logins = {key: [], forge.token: [], jira_token: []}
    sent = [(key, h, body) for h, body in zip(model.headers, model.requests, strict=True)]
    for token, server in ((forge.token, forge), (jira_token, jira)):
        sent += [(token, r.headers, (r.path, r.query, r.data)) for r in server.requests]
    for number, (owner, headers, content) in enumerate(sent):
        login, rest = split_login(headers)
        logins[owner].append(login)
        places[f"request {number}"] = f"{login.replace(owner, '')} {rest} {content}".encode()
    places["output"] = json.dumps(ran).encode()

    assert all(any(owner in login for login in used) for owner, used in logins.items())
    assert [(p, t) for p, data in places.items() for t in tokens if t.encode() in data] == []


@pytest.mark.skipif(
    not POSTGRES, reason="set PARAMWRIGHT_TEST_POSTGRES to a PostgreSQL server's URL"
)
def test_the_databases_password_is_neither_shown_nor_saved(tmp_path, monkeypatch):
    import psycopg

    # A server that asks for no password ignores one.
    password = urlsplit(POSTGRES).password or "dummy-database-password"
    url = POSTGRES if password in POSTGRES else POSTGRES.replace("@", f":{password}@", 1)
    monkeypatch.setenv("PARAMWRIGHT_DATABASE_URL", url)
    monkeypatch.setenv("PARAMWRIGHT_SANDBOX", "none")
    repo = make_repo(tmp_path / "shop", FILES)
    ticket = json.dumps({"title": f"Pasted {password}", "body": url, "changes": [ADD]})
    ran = [cli("run", ticket, "--repo", repo, "--yes", "--check", "env", "--json")]
    id = ran[0].json["run_id"]
    ran += [cli("show", id), cli("runs")]
    with psycopg.connect(url) as database:
        query = "SELECT * FROM {} WHERE thread_id = %s"
        tables = ("checkpoints", "checkpoint_blobs", "checkpoint_writes")
        saved = repr([database.execute(query.format(t), [id]).fetchall() for t in tables])
    monkeypatch.setenv("PARAMWRIGHT_DATABASE_URL", f"{url}_absent")
    ran.append(cli("runs"))

    assert (ran[0].status, "Cannot use the database" in ran[-1].err) == (0, True)
    assert "Pasted [redacted]" in saved
    files = stored_bytes(os.environ["PARAMWRIGHT_HOME"], repo)
    assert password not in saved + json.dumps(ran) + repr(list(files))
