"""Which forge a remote is on, and where its token may go."""

import base64

import pytest

from paramwright.state import BadInput, ServiceError
from paramwright.tools.services.forges import check_forge, github_client, hosting_of, remote_of
from support.github_server import GitHubServer
from support.publishing import adding
from support.repos import git

TOKENS = {"GITHUB_TOKEN": "dummy-github", "GITLAB_TOKEN": "dummy-gitlab"}


def setting(monkeypatch, variables):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)


def was_sent(token, server):
    logins = (request.headers.get("Authorization", "") for request in server.requests)
    decoded = (base64.b64decode(login[6:]) for login in logins if login.startswith("Basic "))
    in_clear = any(token in str(request.headers) for request in server.requests)
    return in_clear or any(token.encode() in login for login in decoded)


# These only choose a client: no request is made.
@pytest.mark.parametrize(
    ("url", "variables", "expected"),
    [
        ("git@github.com:a/b.git", {}, "GitHub https://api.github.com a/b"),
        ("ssh://git@ssh.github.com:443/a/b", {}, "GitHub https://api.github.com a/b"),
        (
            "https://github.com/a/b/",
            {"GITHUB_REPOSITORY": "c/d"},
            "GitHub https://api.github.com a/b",
        ),
        ("work-alias:a/b", {"GITHUB_REPOSITORY": "a/b"}, "GitHub https://api.github.com a/b"),
        ("https://gitlab.com/a/b/c.git", {}, "GitLab https://gitlab.com a/b/c"),
        (
            "git@x.test:a/b",
            {"GITHUB_API_URL": "https://x.test/api/v3/"},
            "GitHub https://x.test/api/v3 a/b",
        ),
        (
            "https://x.test/a/b",
            {"GITHUB_API_URL": "https://api.x.test"},
            "GitHub https://api.x.test a/b",
        ),
        (
            "https://x.test/git/a/b",
            {"GITHUB_API_URL": "https://x.test/git/api/v1"},
            "Gitea https://x.test/git/api/v1 a/b",
        ),
        (
            "ssh://git@x.test:2222/a/b",
            {"GITLAB_URL": "https://x.test"},
            "GitLab https://x.test a/b",
        ),
    ],
)
def test_the_remote_chooses_the_forge(url, variables, expected, repo, monkeypatch):
    git(repo, "remote", "add", "origin", url)
    setting(monkeypatch, TOKENS | variables)
    forge = hosting_of(repo).forge
    assert f"{forge.account.kind} {forge.account.api} {forge.project}" == expected


@pytest.mark.parametrize("host", ["github.com.example.test", "gitlab.example.test"])
def test_a_host_that_no_variable_names_is_no_forge(host, repo, monkeypatch):
    git(repo, "remote", "add", "origin", f"https://{host}/a/b.git")
    setting(monkeypatch, TOKENS)
    assert f"GITHUB_API_URL=https://{host}/api/v3" in hosting_of(repo)


def test_the_token_pushes_without_being_stored(github, repo, runs, tmp_path):
    git(repo, "remote", "set-url", "origin", github.git_url)
    git(repo, "config", "credential.helper", f"store --file={tmp_path}/stored")
    git(repo, "config", f"http.{github.url}/.extraheader", "Authorization: Basic c3RhbGU6b2xk")
    assert runs.start(adding("BATCH_SIZE"))["pull_request_url"]
    stored = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert github.token.encode() not in stored
    assert github.token not in runs.state().model_dump_json()
    assert not any(github.token in f"{r.path} {r.query}" for r in github.requests)


def test_a_token_that_git_cannot_push_with_is_named(repo, github, monkeypatch):
    git(repo, "remote", "set-url", "origin", github.git_url)
    monkeypatch.setenv("GITHUB_TOKEN", "dummy-expired-token")
    with pytest.raises(ServiceError, match="check that GITHUB_TOKEN is valid"):
        remote_of(repo).heads()


def test_git_gives_the_token_to_no_other_server(github, repo, origin):
    with GitHubServer(origin) as other:
        git(repo, "remote", "set-url", "origin", other.git_url)
        with pytest.raises(ServiceError):
            remote_of(repo).heads()

        git(repo, "remote", "set-url", "origin", github.git_url)
        elsewhere = {"Location": f"{other.git_url}/info/refs?service=git-upload-pack"}
        github.fail("GET", "/info/refs", 302, headers=elsewhere)
        with pytest.raises(ServiceError):
            remote_of(repo).heads()
    assert len(other.requests) >= 2
    assert not was_sent(github.token, other)


def test_a_redirect_of_the_api_takes_no_token_along(forge, repo, origin):
    with GitHubServer(origin) as other:
        forge.fail("GET", "service", 302, headers={"Location": f"{other.url}/elsewhere"})
        with pytest.raises(ServiceError):
            check_forge(repo)
    assert not was_sent(forge.token, other)


def test_an_issue_on_another_server_is_read_without_the_token(github, origin):
    with GitHubServer(origin) as other:
        for server in (github, other):
            client = github_client(f"{server.url}/team/service/issues/1")
            client.requester.requestJson("GET", "/repos/team/service")
    assert other.requests
    assert (was_sent(github.token, github), was_sent(github.token, other)) == (True, False)


def test_a_refused_token_is_named_and_never_quoted(forge, repo, monkeypatch):
    assert "reaches team/service" in check_forge(repo)
    variable = next(name for name in forge.environment() if name.endswith("TOKEN"))
    forge.fail("GET", "service", 401, body={"message": f"{forge.token} has expired"})
    with pytest.raises(ServiceError, match=f"check that {variable} is valid") as refused:
        check_forge(repo)
    assert forge.token not in str(refused.value)

    monkeypatch.setenv(variable, "dummy-first\ndummy-second")
    with pytest.raises(BadInput, match=f"^{variable} holds spaces"):
        check_forge(repo)
