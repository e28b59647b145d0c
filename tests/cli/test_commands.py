import re
import subprocess
import sys
from pathlib import Path

import pytest

from support.cli import PROSE, RENAME, cli, finishing, planning
from support.model_server import prompt_of
from support.repos import branches, changed_files, commit, git, show

ADD = {"action": "add", "parameter": "PRIOR_MTG_AMT", "type": "int", "value": "0"}


def test_demo_ends_on_a_branch_whose_tests_pass_and_cover_the_new_parameter():
    ran = cli("demo")

    assert ran.status == 0, ran
    copy = Path(re.search("copy is in (.+)", ran.out)[1])
    [branch] = branches(copy)
    assert branch in ran.out
    assert "Verified: " in ran.out
    assert re.search(r"0 model calls, 0 tokens, [\d.]+ s", ran.out)
    assert changed_files(copy, branch) == ["constants.py", "services.py", "tests.py"]
    git(copy, "switch", "-q", branch)
    command = [sys.executable, "-m", "unittest", "-v", "tests"]
    tests = subprocess.run(command, cwd=copy, capture_output=True, text=True, check=True)
    assert "test_prior_mtg_amt_is_passed_on" in tests.stderr


def test_demo_removes_earlier_copies_unless_someone_has_worked_in_them():
    def demo():
        return Path(re.search("copy is in (.+)", cli("demo").out)[1])

    edited = demo()
    (edited / "notes.txt").write_text("mine")
    waiting = demo()
    assert cli("remove", "BRANCH_CD", "--repo", waiting).status == 3
    untouched, last = demo(), demo()

    assert set(untouched.parent.iterdir()) == {edited, waiting, last}


def test_demo_with_a_model_reads_the_prose_and_shows_each_step(model):
    model.script(planning(ADD), finishing())

    ran = cli("demo", "--language", "ko", "--json")

    assert (ran.status, ran.json["verified"], ran.json["usage"]["calls"]) == (0, True, 2)
    assert "선순위" in prompt_of(model.requests[0])
    assert "plan › think  The ticket names the change." in ran.err
    assert "edit › act    finish" in ran.err


@pytest.mark.parametrize(
    ("command", "present", "absent"),
    [
        ("add idle_count --like retry_count --value -2", '"idle_count": -2', None),
        ("rename retry_count attempt_count", '"attempt_count": 3', "retry_count"),
        ("remove retry_count", '"page_size": 20', "retry_count"),
        ("set retry_count -1", '"retry_count": -1', "3"),
        ("retype max_wait float", "max_wait: float", "int"),
    ],
)
def test_each_action_has_a_command(repo, command, present, absent):
    if command.startswith("retype"):
        commit(repo, {"settings.py": "class Settings:\n    max_wait: int = 5\n"})

    ran = cli(*command.split(), "--yes", "--json")

    assert (ran.status, ran.json["status"]) == (0, "done"), ran
    text = show(repo, ran.json["branch"], "settings.py").decode()
    assert present in text
    assert absent is None or absent not in text
    assert {"run_id", "pull_request_url", "verified", "open_sites", "usage"} <= ran.json.keys()


def test_a_dry_run_shows_the_diff_and_makes_no_branch(repo):
    ran = cli("set", "retry_count", "4", "--yes", "--dry-run")

    assert ran.status == 0
    assert '+    "retry_count": 4,' in ran.out
    assert branches(repo) == []


def test_a_failing_check_exits_1_and_publishes_nothing(repo):
    ran = cli("set", "retry_count", "4", "--yes", "--check", "grep -q 3 settings.py")

    assert (ran.status, branches(repo)) == (1, [])
    assert "Failed: " in ran.out


def test_a_ticket_comes_from_stdin_in_its_own_encoding(repo):
    ticket = "title: 재시도 횟수\nchanges:\n- action: remove\n  parameter: retry_count\n"

    ran = cli("run", "-", "--yes", stdin=ticket.encode("utf-16"))

    assert ran.status == 0
    assert "재시도 횟수" in cli("runs").out


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["run", "missing.md"], "no file missing.md"),
        (["run", PROSE], "PARAMWRIGHT_MODEL"),
        (["run", "-"], "empty"),
        (["remove", "x", "--repo", "nowhere"], "no folder nowhere"),
        (["remove", "x", "--repo", ".."], "not a git checkout"),
        (["remove", ""], "parameter"),
        (["remove", "x", "--check", "true", "--no-checks"], "not both"),
        (["remove", "x", "--max-steps", "0"], "--max-steps"),
        (["remove", "x", "--pattern", "other"], "--pattern"),
        (["rename", "x"], "NEW"),
        (["set", "x", "--yse"], "No such option: --yse"),
        (["resume", "abc123"], "no run 'abc123'"),
        (["show", "%"], "no run '%'"),
        (["impact", " "], "name"),
        (["batch"], "--jql"),
        (["compare"], "--example"),
        (["frobnicate"], "No such command"),
    ],
)
def test_bad_input_is_one_line_and_exit_2_and_leaves_no_run(repo, arguments, words):
    ran = cli(*arguments)

    assert ran.status == 2
    assert ran.err.startswith("Error: ")
    assert words in ran.err
    assert cli("runs", "--json").json == {"runs": []}


def test_bad_input_with_json_still_prints_one_object(repo):
    ran = cli("run", "missing.md", "--json")

    assert (ran.status, ran.json["status"], ran.json["branch"]) == (2, "failed", None)


def test_a_data_folder_that_cannot_be_written_is_named(repo, monkeypatch):
    monkeypatch.setenv("PARAMWRIGHT_HOME", str(repo / "settings.py"))

    ran = cli("remove", "retry_count")

    assert ran.status == 1
    assert "PARAMWRIGHT_HOME" in ran.err


def test_text_stays_text_and_secrets_are_hidden(repo, model):
    key = "sk-dummy-model-key"
    commit(repo, {"notes.py": f'retry_count = "[red]\x1b]0;x\x07\u202e {key}"\n'})
    plan = planning(RENAME) | {"content": f"\x1b[2J[bold]{key}"}
    model.script(plan)

    waiting = cli("run", PROSE)
    run_id = cli("runs", "--json").json["runs"][0]["run_id"]
    others = [cli("show", run_id), cli("show", run_id, "--json"), cli("impact", "retry_count")]

    assert waiting.status == 3
    for ran in [waiting, *others]:
        assert not re.search(f"[\x1b\x07\u202e]|{key}", ran.out + ran.err)
        assert "[red]" in ran.out


def test_impact_groups_sites_by_owner_and_suggests_names(repo_with_a_sum):
    ran = cli("impact", "RETRY_COUNT")

    assert re.search(r"budget.py attempts\n +5  return 1 \+", ran.out)
    sites = cli("impact", "retry_count", "--scope", "settings.py", "--json").json["sites"]
    assert [(site["path"], site["line"]) for site in sites] == [("settings.py", 3)]
    assert "retry_count" in cli("impact", "retry_cuont").out
