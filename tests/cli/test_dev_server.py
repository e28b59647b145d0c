"""The graphs under `langgraph dev`, which is slow to start and so is started once."""

from langgraph_sdk import get_sync_client

from support.cli import PROSE, RENAME, cli, finishing, planning, ticket_file
from support.dev_server import dev_server
from support.repos import branches, show


def test_the_sdk_and_batch_drive_a_real_server(repo, model, tmp_path):
    (folder := tmp_path / "server").mkdir()
    with dev_server(folder) as url, get_sync_client(url=url, api_key=None) as client:
        graphs = {assistant["graph_id"] for assistant in client.assistants.search()}
        assert graphs == {"hybrid", "react", "plan_execute", "ask"}
        check_a_run_to_its_approval_and_its_end(client, repo, model)
        check_batch(url, repo, tmp_path)
    gone = cli("batch", PROSE, "--server", url)
    assert (gone.status, url in gone.err) == (1, True)


def check_a_run_to_its_approval_and_its_end(client, repo, model):
    model.script(planning(RENAME), finishing())
    thread = client.threads.create()["thread_id"]

    paused = client.runs.wait(thread, "hybrid", input={"ticket": PROSE, "repo": str(repo)})
    [pause] = paused["__interrupt__"]
    assert (pause["value"]["topic"], branches(repo)) == ("approve", [])
    streaming = {"stream_mode": "updates", "stream_subgraphs": True}
    parts = list(client.runs.stream(thread, "hybrid", command={"resume": "approve"}, **streaming))

    inside = [node for p in parts if p.event.startswith("updates|edit:") for node in p.data]
    assert inside == ["begin", "think", "act"]
    drawn = {node["id"] for node in client.assistants.get_graph("hybrid", xray=True)["nodes"]}
    assert {"edit:think", "edit:act", "requirements:think"} <= drawn
    done = client.threads.get_state(thread)["values"]
    assert done["status"] == "done"
    assert b"attempt_count" in show(repo, done["branch"], "settings.py")


def check_batch(url, repo, folder):
    tickets = [ticket_file(folder, "page_size"), ticket_file(folder, "verbose"), folder / "no.md"]

    first = cli("batch", *tickets[:1], "--server", url, "--json")
    second = cli("batch", *tickets, "--yes", "--server", url, "--json")
    third = cli("batch", *tickets[1:2], "--yes", "--server", url, "--json")

    assert (first.status, first.json["summary"]) == (3, {"needs_input": 1})
    waiting, done, failed = second.json["runs"]
    assert (waiting["run_id"], waiting["earlier"]) == (first.json["runs"][0]["run_id"], True)
    assert b"verbose" not in show(repo, done["branch"], "settings.py")
    assert (second.status, failed["stage"]) == (1, "failed")
    assert (third.status, third.json["summary"]) == (0, {"skipped": 1})
