import threading

import pytest

from support.cli import PROSE, RENAME, SETTINGS, cli, finishing, planning, ticket_file
from support.jira_server import JiraServer
from support.model_server import refusal
from support.repos import branches, commit, make_repo


@pytest.fixture
def jira(monkeypatch):
    with JiraServer() as server:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        yield server


def stages(ran):
    return [run["stage"] for run in ran.json["runs"]]


def test_it_carries_on_past_a_failure_and_skips_what_is_done(repo, tmp_path):
    other = make_repo(tmp_path / "other", SETTINGS)
    tickets = [tmp_path / "missing.md", ticket_file(tmp_path, "verbose")]
    command = ["batch", *tickets, "--repo", repo, "--repo", other, "--yes"]

    first = cli(*command, "--json")
    second = cli(*command)

    assert (first.status, stages(first)) == (1, ["failed", "failed", "done", "done"])
    assert len(branches(repo)) == len(branches(other)) == 1
    assert "2 failed, 2 skipped." in second.out
    assert "There is no file" in second.out
    assert len(cli("runs", "--json").json["runs"]) == 2


def test_a_dry_run_or_an_older_text_does_not_count_as_done(repo, tmp_path):
    ticket = ticket_file(tmp_path, "verbose")
    cli("batch", ticket, "--yes", "--dry-run")

    assert cli("batch", ticket, "--yes", "--json").json["summary"] == {"done": 1}
    ticket.write_text(ticket.read_text().replace("verbose", "page_size"))
    assert cli("batch", ticket, "--yes", "--json").json["summary"] == {"done": 1}


def test_approvals_wait_even_in_a_terminal_and_are_not_asked_twice(repo, tmp_path):
    tickets = [ticket_file(tmp_path, name) for name in ("verbose", "page_size")]

    assert cli("batch", *tickets, terminal=True, stdin="a\na\n").status == 3
    first, _ = cli("batch", *tickets, "--json").json["runs"]
    assert len(cli("runs", "--waiting", "--json").json["runs"]) == 2
    cli("resume", first["run_id"], "--approve")
    assert cli("batch", *tickets, "--json").json["summary"] == {"skipped": 1, "needs_input": 1}
    assert cli("batch", *tickets[1:], "--again", "--yes").status == 0


def test_runs_wait_for_the_model_side_by_side(repo, model):
    everyone = threading.Barrier(3, timeout=30)

    def together(answer):
        return lambda _: (everyone.wait(), answer)[1]

    model.script(*[together(planning(RENAME))] * 3, *[together(finishing())] * 3)

    ran = cli("batch", *(f"{PROSE} Ticket {n}." for n in range(3)), "--yes", "--json")

    assert (stages(ran), len(branches(repo))) == (["done"] * 3, 3)


def test_a_second_batch_continues_what_an_outage_stopped(repo, model):
    model.script(planning(RENAME), refusal(401, "Bad key."), finishing())

    first, second = (cli("batch", PROSE, "--yes", "--json") for _ in range(2))

    assert (first.status, stages(first), stages(second)) == (1, ["interrupted"], ["done"])
    assert first.json["runs"][0]["run_id"] == second.json["runs"][0]["run_id"]


@pytest.mark.parametrize("wish", ["option", "setting", None])
def test_a_query_finds_tickets_and_a_question_is_posted_only_on_request(repo, jira, wish):
    jira.add_with_block("LOAN-1", "Drop it", "changes:\n- action: remove\n  parameter: verbsoe")
    if wish == "setting":
        commit(repo, {".paramwright.toml": "ask_on_ticket = true\n"})

    ran = cli("batch", "--jql", "project = LOAN", *["--ask-on-ticket"] * (wish == "option"))

    assert (ran.status, "LOAN-1" in ran.out) == (3, True)
    assert ["verbsoe" in str(comment) for comment in jira.comments["LOAN-1"]] == [True] * bool(wish)
