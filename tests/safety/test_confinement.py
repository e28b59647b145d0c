"""What a check can reach. Every file, token and server here is the test's own."""

import os
import socket
import subprocess
import sys
import time
import uuid
from pathlib import Path

import pytest

from paramwright.state import BadInput, Change, Plan, Settings, Step
from paramwright.state.run import RunState
from paramwright.tools.services.checks import confinement, needs_review
from paramwright.tools.services.secrets import redact
from support.checking import edited, run, verify
from support.repos import git, make_repo

VARIABLES = ["OPENAI_API_KEY", "GITHUB_TOKEN", "GITLAB_TOKEN", "JIRA_API_TOKEN", "DEPLOY_PASSWORD"]


@pytest.fixture
def repo(tmp_path):
    return make_repo(tmp_path / "repo", {"app.py": "SIZE = 1\n"})


def test_a_check_gets_no_token(repo, either_way, monkeypatch):
    for name in VARIABLES:
        monkeypatch.setenv(name, f"dummy-{name}-value")
    monkeypatch.setenv("HEADER", "Bearer dummy-GITHUB_TOKEN-value")
    monkeypatch.setenv("STORE", "postgres://user:dummy-password@localhost/db")
    monkeypatch.setenv("APP_MODE", "testing")
    # Counted inside the check, because its output would be redacted in any case.
    output = run(repo, "env | grep -c dummy-; env | grep APP_MODE").output
    assert output.splitlines()[1:] == ["0", "APP_MODE=testing"]


def test_a_secret_in_the_output_is_redacted(repo, no_bubblewrap, monkeypatch):
    monkeypatch.setenv("GITHUB_TOKEN", "dummy-token-value")
    report = run(repo, r"printf '\033[31mdummy-%s-value\033[0m' token")
    assert report.output.splitlines()[1:] == ["[redacted]"]


def test_redacting_leaves_ordinary_text_alone(monkeypatch):
    monkeypatch.setenv("USE_AUTH", "true")
    monkeypatch.setenv("MAX_TOKENS", "100000000")
    monkeypatch.setenv("DATABASE_URL", "postgresql://postgres:postgres@localhost/shop")
    text = "true 100000000 postgres_port ssh://git@host/a https://host:8080/a@b"
    assert redact(text) == text
    assert redact("https://me:dummy@host/a") == "https://[redacted]@host/a"


@pytest.mark.parametrize("name", ["PARAMWRIGHT_DATABASE_URL", "SENTRY_DSN", "STORE"])
def test_the_password_of_a_url_is_a_secret_by_itself(monkeypatch, name):
    monkeypatch.setenv(name, "postgresql://me:dummy%40password@localhost/shop")
    assert redact("dummy%40password, dummy@password") == "[redacted], [redacted]"


def test_a_token_cannot_be_read_from_another_process(repo, bubblewrap, monkeypatch):
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE, env={"A_TOKEN": "dummy"}) as holder:
        command = f"grep -q A_TOKEN /proc/{holder.pid}/environ"
        assert run(repo, command).outcome == "failed"
        monkeypatch.setenv("PARAMWRIGHT_SANDBOX", "none")
        assert run(repo, command).outcome == "passed"


def test_credentials_are_hidden(repo, tmp_path, bubblewrap, monkeypatch):
    home = tmp_path / "home"
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("PATH", f"{os.environ['PATH']}:{home}/.cargo/bin:{home}/bin:{home}")
    names = [".ssh/id_rsa", ".config/gh/hosts.yml", ".m2/settings.xml", ".cargo/credentials.toml"]
    files = [*(home / name for name in names), repo / ".env", repo / ".git/config"]
    files.append(Path(os.environ["PARAMWRIGHT_HOME"], "runs.sqlite"))
    for file in [*files, home / ".cargo/bin/tool", home / "bin/tool"]:
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("a") as handle:
            handle.write("# dummy\n")
    command = f"cat {' '.join(map(str, files))} 2>&1 | grep -c '# dummy'"
    assert run(repo, command).output.endswith("\n0")
    monkeypatch.setenv("PARAMWRIGHT_SANDBOX", "none")
    assert run(repo, command).output.endswith(f"\n{len(files)}")


def test_writes_stay_in_the_workspace(repo, tmp_path, bubblewrap):
    (repo / "node_modules/dep").mkdir(parents=True)
    targets = [tmp_path / "a", repo / "b", repo / "node_modules/dep/c", repo / ".git/objects/d"]
    attempts = "; ".join(f"echo x > {target}" for target in targets)
    report = run(repo, f"{attempts}; echo x > out.log && echo x > $TMPDIR/e && echo x > $HOME/f")
    assert report.outcome == "passed"
    assert [target for target in targets if target.exists()] == []


def test_git_history_can_be_read_in_the_sandbox(repo, bubblewrap):
    git(repo, "tag", "v1.2")
    assert run(repo, "git describe --tags").output.endswith("v1.2")


def test_the_network_is_off_unless_the_settings_allow_it(repo, bubblewrap):
    with socket.create_server(("127.0.0.1", 0)) as server:
        command = f'python -c "import socket; socket.create_connection({server.getsockname()})"'
        assert "ConnectionRefusedError" in run(repo, command).output
        assert run(repo, command, network=True).outcome == "passed"
        assert "`network = true`" in verify(repo, {"app.py": "SIZE = 2\n"}, command).reason


def comes_true(condition):
    return any(condition() or time.sleep(0.05) for _ in range(1200))


def is_running(mark):
    def has_mark(file):
        try:
            return mark.encode() in file.read_bytes()
        except OSError:
            return False

    return any(map(has_mark, Path("/proc").glob("[0-9]*/cmdline")))


@pytest.mark.skipif(sys.platform != "linux", reason="lists processes through /proc")
@pytest.mark.parametrize("ending", ["wait", "true"])
def test_the_whole_process_group_is_ended(repo, either_way, ending):
    seconds = f"600.{uuid.uuid4().int % 10**9}"
    report = run(repo, f"sh -c 'sleep {seconds} & {ending}'", check_timeout=1)
    assert ("stopped after 1 s" in report.output) == (ending == "wait")
    assert comes_true(lambda: not is_running(seconds))


@pytest.mark.skipif(sys.platform != "linux", reason="lists processes through /proc")
def test_a_check_does_not_outlive_a_killed_run(repo, no_bubblewrap, monkeypatch):
    seconds = f"600.{uuid.uuid4().int % 10**9}"
    monkeypatch.setenv("SECONDS_TO_SLEEP", seconds)
    code = (
        "import sys, pathlib, support.checking as c; c.run(pathlib.Path(sys.argv[1]), sys.argv[2])"
    )
    command = [sys.executable, "-c", code, repo, "sleep $SECONDS_TO_SLEEP & wait"]
    with subprocess.Popen(command, cwd=Path(__file__).parents[1]) as process:
        has_started = comes_true(lambda: is_running(seconds))
        process.kill()
    assert has_started
    assert comes_true(lambda: not is_running(seconds))


def test_a_flood_of_output_is_stopped_and_cut(repo, no_bubblewrap):
    report = run(repo, "yes " + "x" * 200)
    assert (report.outcome, "limit of 20 MB" in report.output) == ("failed", True)
    assert len(report.output) < 13_000


def test_a_wrapper_of_the_users_own_runs_the_checks(repo, no_bubblewrap, monkeypatch):
    monkeypatch.setenv("PARAMWRIGHT_SANDBOX", "env 'MOUNT={workspace}'")
    assert run(repo, 'test "$MOUNT" = "$PWD"').outcome == "passed"
    monkeypatch.setenv("PARAMWRIGHT_SANDBOX", "no-such-wrapper --rm")
    with pytest.raises(BadInput, match="no-such-wrapper"):
        run(repo, "true")


def test_a_bubblewrap_that_cannot_start_counts_as_none(no_bubblewrap):
    program = Path(os.environ["PATH"], "bwrap")
    program.write_text("#!/bin/sh\nexit 1\n")
    program.chmod(0o755)
    assert confinement() == "absent"


def review_is_needed(repo, by_model=False, seen=False, change=None, **fields):
    _, tree = edited(repo, {"app.py": "SIZE = 2\n"})
    state = RunState(
        ticket="",
        plan=Plan(changes=[Change(action="add", parameter="A", **change or {})]),
        reviewed=tree.digest() if seen else "",
        **{"checks": ["true"], "auto_approve": True} | fields,
        **{"steps": [Step()]} if by_model else {"draft": tree.patch},
    )
    return needs_review(state, tree)


def test_a_models_edits_need_review_only_where_they_would_run_unconfined(
    repo, no_bubblewrap, monkeypatch
):
    assert review_is_needed(repo, by_model=True)
    assert review_is_needed(repo, by_model=True, checks=[], settings=Settings(regenerate="make"))
    assert not review_is_needed(repo, by_model=True, seen=True)
    assert not review_is_needed(repo, by_model=True, checks=[])
    for choice in ("none", "env"):
        monkeypatch.setenv("PARAMWRIGHT_SANDBOX", choice)
        assert not review_is_needed(repo, by_model=True)


def test_only_a_value_or_type_that_could_run_needs_review(repo, no_bubblewrap):
    plain = ["0", "-1.5e3", "None", '"it is (1)"', "''", "[]", "[1, 'a']", '{"a": 1}', "a.b.C"]
    active = ["f()", "a.b(1)", "0; f", "0\nimport a", 'f"{a}"', '"${a}"', "`a`", '"a" + b', "0 rm"]
    active += ['"$(a)"', "'a'(1)", "(a)(1)", "a[0]", '"""a"""', "lambda: a()"]
    assert [v for v in plain if review_is_needed(repo, change={"value": v})] == []
    assert [v for v in active if not review_is_needed(repo, change={"value": v})] == []
    plain = ["int", "int | None", "Map<String, Long>", "[]*int", "String?", "DECIMAL(10, 2)"]
    active = ["f()", "exit(1)", "int = f", "int; f", "int\nimport a", "Annotated[int, f('a')]"]
    assert [t for t in plain if review_is_needed(repo, change={"type": t})] == []
    assert [t for t in active if not review_is_needed(repo, change={"type": t})] == []
