"""`ask` and `doctor` on the command line."""

import json
import re

import pytest

from paramwright.cli.main import execute
from support.model_server import call, prompt_of, refusal, reply
from support.repos import make_repo

READ = reply(call("read_file", path="config.py"), text="Read the settings.")
ANSWER = reply(call("finish", answer="30 \x1b[2J(config.py:1)"))


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(make_repo(tmp_path / "repo", {"config.py": "TIMEOUT = 30\n"}))
    return lambda *arguments: (execute(arguments), capsys.readouterr().out)


def test_ask_prints_the_answer_with_the_cited_line(model, command):
    model.script(READ, ANSWER)
    status, out = command("ask", "The timeout?")
    assert status == 0
    assert "✓ config.py:1  TIMEOUT = 30" in out
    assert "2 model calls" in out
    assert "\x1b" not in out


def test_progress_warns_of_nothing_when_all_goes_well(model, command, capsys):
    model.script(READ, ANSWER)
    execute(["ask", "The timeout?"])
    marks = re.findall(r"^([✓!]) (\w+)", capsys.readouterr().err, re.MULTILINE)
    assert marks == [("✓", "load_question"), ("✓", "react"), ("✓", "report")]


def test_show_keeps_the_thoughts_and_observations_of_a_question_apart(model, command):
    model.script(READ, ANSWER)
    run_id = json.loads(command("ask", "The timeout?", "--json")[1])["run_id"]
    shown = command("show", run_id)[1]
    assert "Thought: Read the settings.\n" in shown
    assert "Observation: 1|TIMEOUT = 30\n" in shown
    assert len(json.loads(command("show", run_id, "--json")[1])["steps"]) == 2
    assert re.search(f"{run_id}.*The timeout", command("runs")[1])


def test_a_guess_is_labelled_with_its_votes(model, command):
    model.always(reply(text="Answer: 60"))
    out = command("ask", "The timeout?", "--strategy", "cot-sc", "--samples", "2")[1]
    assert "Votes: 2 for 60" in out
    assert "rests on no observation" in out


def test_an_outage_keeps_the_steps_so_far(model, command):
    model.script(READ, refusal(401, "Expired."))
    status, out = command("ask", "The timeout?", "--json")
    result = json.loads(out)
    assert (status, result["status"], result["usage"]["calls"]) == (1, "failed", 1)
    assert "OPENAI_API_KEY" in result["message"]
    assert "Read the settings." in command("show", result["run_id"])[1]


def test_ask_with_no_model_says_how_to_set_one_and_saves_nothing(command):
    status, out = command("ask", "The timeout?", "--json")
    assert status == 2
    assert "OPENAI_BASE_URL" in json.loads(out)["message"]
    assert "timeout" not in command("runs")[1]


def report_the_code(request):
    return reply(call("report", code=prompt_of(request).split()[-1]))


def test_doctor_finds_nothing_to_fix_in_what_is_not_set_up(command):
    status, out = command("doctor")
    assert status == 0
    assert re.search(r"^✓ git.*^- model.*^- forge.*^- jira", out, re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize(
    ("replies", "ok", "words"),
    [
        ([reply(call("read_code")), report_the_code], True, "used its result"),
        ([reply(text="Gladly!")], False, "PARAMWRIGHT_PROTOCOL=text"),
        ([reply(call("read_code")), reply(call("report", code="?"))], False, "did not use"),
        ([reply(call("read_code")), refusal(400, "No role 'tool'.")], False, "No role"),
    ],
)
def test_doctor_tries_both_turns_of_a_tool_call(model, command, replies, ok, words):
    model.script(*replies)
    status, out = command("doctor", "--json")
    finding = json.loads(out)["model"]
    assert (status, finding["ok"]) == (0 if ok else 1, ok)
    assert words in finding["text"]


@pytest.mark.parametrize(("wrapper", "ok"), [("env", True), ("false", False)])
def test_doctor_runs_a_command_in_the_wrapper(command, monkeypatch, wrapper, ok):
    monkeypatch.setenv("PARAMWRIGHT_SANDBOX", wrapper)
    assert json.loads(command("doctor", "--json")[1])["sandbox"]["ok"] is ok


def test_doctor_goes_on_after_a_failure(command, tmp_path):
    status, out = command("doctor", "--repo", str(tmp_path / "absent"))
    assert status == 1
    assert re.search(r"^✗ git .*--repo.*^- jira", out, re.MULTILINE | re.DOTALL)
