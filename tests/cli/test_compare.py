import json
from xml.etree import ElementTree

import pytest

from paramwright.state.environment import data_folder
from support.cli import PROSE, RENAME, cli, finishing, planning
from support.model_server import call, prompt_of, reply
from support.repos import branches

JUDGE = ["--judge", "grep -q attempt_count settings.py"]
EDIT = call("edit_file", path="settings.py", old="retry_count", new="attempt_count")


@pytest.fixture
def ticket(tmp_path, monkeypatch):
    monkeypatch.setenv("PARAMWRIGHT_SANDBOX", "none")
    change = RENAME | {"description": "known to the structured form alone"}
    file = tmp_path / "ticket.json"
    file.write_text(json.dumps({"title": "Rename it", "body": PROSE, "changes": [change]}))
    return file


def verdicts(ran):
    return {trial["row"]: (trial["verdict"], trial["calls"]) for trial in ran.json["trials"]}


def test_every_row_runs_and_nothing_is_published(repo, ticket, model):
    create_pr = call("create_pr", title="Rename it", body="Renamed.", changes=[RENAME])
    model.script(reply(EDIT, create_pr))
    model.script(planning(RENAME), reply(EDIT, create_pr))
    model.script(planning(RENAME), reply(EDIT, call("finish", summary="Renamed.")))
    model.script(planning(RENAME), finishing())

    ran = cli("compare", ticket, *JUDGE, "--json")

    assert verdicts(ran) == {
        "react": ("success", 1),
        "plan-execute": ("success", 2),
        "no-draft": ("success", 2),
        "hybrid": ("success", 2),
        "no-model": ("success", 0),
    }
    assert not any("structured form" in prompt_of(request) for request in model.requests)
    assert branches(repo) == list(data_folder().glob("workspaces/*")) == []


@pytest.mark.parametrize(
    ("options", "verdict"),
    [
        (["--judge", "grep -q retry_count settings.py"], "wrong"),
        ([], "unverified"),
        (["--check", "python3 settings.py"], "success"),
        (["--check", "grep -q retry_count settings.py", *JUDGE], "stopped"),
    ],
)
def test_success_is_the_word_of_the_judge_or_the_checks(repo, ticket, options, verdict):
    ran = cli("compare", ticket, "--row", "no-model", *options, "--json")

    assert verdicts(ran) == {"no-model": (verdict, 0)}


def test_rows_measured_apart_are_merged_and_drawn(repo, ticket, model, tmp_path):
    first, second, chart = (tmp_path / name for name in ("1.json", "2.json", "chart.svg"))
    model.script(planning(RENAME), finishing())
    cli("compare", ticket, *JUDGE, "--row", "no-model", "--repeat", "2", "--save", first)
    cli("compare", ticket, *JUDGE, "--row", "hybrid", "--merge", first, "--save", second)

    ran = cli("compare", "--merge", first, "--merge", second, "--chart", chart)

    assert [line.split()[-6] for line in ran.out.splitlines()[1:3]] == ["1/1", "2/2"]
    assert {"Hybrid", "No model", "2/2"} <= set(ElementTree.parse(chart).getroot().itertext())
    assert cli("compare", ticket, "--row", "no-model", "--save", first).status == 2


def test_the_example_can_be_measured_and_model_rows_need_a_model(ticket):
    assert verdicts(cli("compare", "--example", "--row", "no-model", "--json")) == {
        "no-model": ("success", 0)
    }
    assert "PARAMWRIGHT_MODEL" in cli("compare", "--example").err
    assert cli("compare", "--merge", ticket).status == 2
