"""Answering a paused run, with `resume` and at the terminal."""

import re

import pytest

from support.cli import PROSE, RENAME, cli, finishing, planning
from support.model_server import call, reply
from support.repos import branches, changed_files, commit, show

OPEN_SITE = ["add", "idle_count", "--like", "retry_count", "--value", "0"]


def waiting(*arguments):
    ran = cli(*arguments, "--json")
    assert (ran.status, ran.json["status"]) == (3, "needs_input"), ran
    return ran.json


def test_an_approval_waits_and_is_given_with_the_start_of_the_id(repo):
    ran = cli("remove", "retry_count")
    [run] = cli("runs", "--waiting", "--json").json["runs"]

    assert (ran.status, branches(repo)) == (3, [])
    assert f"paramwright resume {run['run_id']} --approve" in ran.out
    assert cli("resume", run["run_id"]).status == 3
    assert cli("revise", run["run_id"]).status == 2
    done = cli("resume", run["run_id"][:4], "--approve", "--json")
    assert branches(repo) == [done.json["branch"]]
    assert cli("resume", run["run_id"], "--approve", "--json").json == done.json
    assert cli("resume", run["run_id"], "--reject").status == 2
    assert cli("runs", "--waiting", "--json").json["runs"] == []


def test_a_rejected_run_fails_and_publishes_nothing(repo):
    run = waiting("remove", "retry_count")

    assert (cli("resume", run["run_id"], "--reject").status, branches(repo)) == (1, [])


def test_a_question_takes_an_answer_and_no_approval(repo):
    run = waiting("remove", "retry_cuont", "--yes")

    assert run["question"]["topic"] == "clarify"
    assert cli("resume", run["run_id"], "--approve").status == 2
    assert cli("resume", run["run_id"], "--answer", "parameter: retry_count").status == 0


def test_yes_decides_no_open_site_and_wrong_decisions_leave_the_run_waiting(repo_with_a_sum):
    run = waiting(*OPEN_SITE, "--yes")
    [site] = run["open_sites"]
    id = str(site["id"])

    assert (site["path"], site["line"]) == ("budget.py", 5)
    for wrong in (
        ["--take", "99"],
        ["--take", "x"],
        ["--take", id, "--skip", id],
        ["--skip", id, "--reject"],
        ["--edited", "budget.py"],
        ["--edited", "budget.py=missing"],
        ["--edited", "bugdet.py=budget.py"],
    ):
        assert cli("resume", run["run_id"], *wrong).status == 2, wrong
    assert cli("resume", run["run_id"], "--approve").status == 3
    done = cli("resume", run["run_id"], "--skip", id, "--json").json
    assert changed_files(repo_with_a_sum, done["branch"]) == ["settings.py"]


@pytest.mark.parametrize("terminal", [False, True])
def test_a_proposed_edit_is_shown_and_taken(repo, terminal):
    commit(repo, {"logs.py": 'MASKED = [\n    "retry_count",\n    "password",\n]\n'})

    ran = cli(*OPEN_SITE, stdin="d\nt\n", terminal=terminal)
    [run] = cli("runs", "--json").json["runs"]
    if not terminal:
        cli("resume", run["run_id"], "--take", run["open_sites"][0]["id"])

    assert '+    "idle_count",' in (ran.err if terminal else ran.out).split("Proposed edit:")[1]
    assert b'"idle_count"' in show(repo, branches(repo)[0], "logs.py")


def test_a_file_is_taken_out_edited_and_handed_back(repo_with_a_sum, tmp_path):
    run_id = waiting(*OPEN_SITE)["run_id"]
    text = cli("show", run_id, "--file", "budget.py").out.replace(
        "]\n", '] + DEFAULTS["idle_count"]\n'
    )
    (tmp_path / "mine.py").write_text(text)

    done = cli("resume", run_id, "--edited", f"budget.py={tmp_path / 'mine.py'}", "--json").json

    assert show(repo_with_a_sum, done["branch"], "budget.py").decode() == text


def test_a_spent_budget_is_enlarged_on_resume(repo, model):
    model.script(planning(RENAME), finishing())
    run = waiting("run", PROSE, "--yes", "--max-steps", "1")

    assert run["question"]["topic"] == "budget"
    done = cli("resume", run["run_id"], "--max-steps", "2", "--json").json
    assert (done["status"], done["usage"]["calls"]) == ("done", 2)
    shown = cli("show", run["run_id"]).out
    assert "Thought: The ticket names the change.\n  Action: finish" in shown
    assert '+    "attempt_count": 3,' in shown


def test_a_question_before_any_plan_shows_no_plan(repo, model):
    model.always(reply(call("finish", changes=[], question="Which setting?")))

    ran = cli("run", "Retry more often.")

    assert (ran.status, "Which setting?" in ran.out) == (3, True)
    assert "Plan" not in ran.out


def test_the_closing_line_tells_this_command_from_the_whole_run(repo, model):
    model.script(planning(RENAME), finishing())
    first = waiting("run", PROSE)

    done = cli("resume", first["run_id"], "--approve", "--json")
    revised = cli("revise", first["run_id"]).out

    whole = done.json["usage"]["tokens"]
    own = whole - first["usage"]["tokens"]
    ending = rf", [\d.]+ s \(the whole run: 2 model calls, {whole:,} tokens\)$"
    assert re.search(f"1 model call, {own:,} tokens{ending}", done.err)
    assert re.search(f"0 model calls, 0 tokens{ending}", revised)


def test_revise_adds_a_commit_to_the_same_branch(repo):
    first = cli("set", "retry_count", "4", "--yes", "--json").json

    ran = cli("revise", first["run_id"], "--answer", "value: 5", "--json")

    assert (ran.status, branches(repo)) == (0, [first["branch"]]), ran
    assert b'"retry_count": 5' in show(repo, first["branch"], "settings.py")


@pytest.mark.parametrize(
    ("typed", "status"), [("\nwhat\na\n", 0), ("r\n", 1), ("l\n", 3), ("", 3), ("f\n\n", 3)]
)
def test_the_approval_screen(repo, typed, status):
    ran = cli("set", "retry_count", "4", stdin=typed, terminal=True)

    assert (ran.status, len(branches(repo))) == (status, int(status == 0))
    assert "set retry_count to 4" in ran.err
    assert "settings.py:3" in ran.err
    assert '\x1b[32m+    "retry_count": 4,\x1b[0m' in ran.err


def test_an_open_site_is_edited_in_the_editor(repo_with_a_sum, monkeypatch):
    monkeypatch.setenv("VISUAL", "perl -pi -e 's/\\]$/] + DEFAULTS[\"idle_count\"]/'")

    ran = cli(*OPEN_SITE, "--json", stdin="d\ne\n", terminal=True)

    assert ran.status == 0, ran
    text = show(repo_with_a_sum, ran.json["branch"], "budget.py")
    assert text.endswith(b'DEFAULTS["retry_count"] + DEFAULTS["idle_count"]\n')


def test_an_editor_that_fails_leaves_the_site_to_be_decided(repo_with_a_sum, monkeypatch):
    monkeypatch.setenv("VISUAL", "false")

    ran = cli(*OPEN_SITE, "--json", stdin="d\ne\ns\n", terminal=True)

    assert "false failed" in ran.err
    assert changed_files(repo_with_a_sum, ran.json["branch"]) == ["settings.py"]
