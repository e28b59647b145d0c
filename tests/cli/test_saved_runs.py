import os
import resource
import signal
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from paramwright.graph.saved_runs import SavedRun, saved_runs
from paramwright.state import BadInput
from paramwright.state.environment import data_folder
from support.cli import PROSE, RENAME, cli, dated_repo, finished, finishing, planning, start_cli
from support.model_server import call, refusal, reply
from support.repos import branches, commit, git, show

POSTGRES = os.environ.get("PARAMWRIGHT_TEST_POSTGRES")
READ = reply(call("read_file", path="settings.py"))


@pytest.fixture(params=["sqlite", "postgres"])
def either_store(request, monkeypatch):
    if request.param == "postgres":
        request.getfixturevalue("postgres")


@pytest.fixture
def postgres(monkeypatch):
    if not POSTGRES:
        pytest.skip("PARAMWRIGHT_TEST_POSTGRES does not hold the URL of a PostgreSQL server")
    monkeypatch.setenv("PARAMWRIGHT_DATABASE_URL", POSTGRES)


def newest():
    return cli("runs", "--json").json["runs"][0]


def clone_of(repo):
    other = repo.with_name("other")
    git(repo, "clone", "-q", ".", other)
    git(other, "remote", "remove", "origin")
    repo.rename(repo.with_name("gone"))
    return other


def test_a_run_resumes_in_a_new_process_from_another_folder(repo, tmp_path):
    run = cli("remove", "retry_count", "--json").json

    ran = finished(start_cli("resume", run["run_id"], "--approve", "--json", cwd=tmp_path))

    assert (ran.status, branches(repo)) == (0, [ran.json["branch"]])


@pytest.mark.parametrize(("how", "status"), [(signal.SIGKILL, -9), (signal.SIGINT, 130)])
def test_a_stopped_process_loses_no_finished_step(repo, model, how, status):
    reached, released = threading.Event(), threading.Event()

    def hang(_):
        reached.set()
        released.wait(120)
        return finishing()

    model.script(planning(RENAME), READ, hang, finishing())
    # A shell starts its background jobs with Ctrl-C ignored, and children inherit that.
    default = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with start_cli("run", PROSE, "--yes", **default) as process:
        try:
            while not reached.wait(0.1):
                assert process.poll() is None, finished(process)
            run_id = newest()["run_id"]
            assert newest()["stage"] == "running"
            assert "another process" in cli("resume", run_id).err
            process.send_signal(how)
            stopped = finished(process)
        finally:
            released.set()

    assert (stopped.status, newest()["stage"]) == (status, "interrupted")
    assert how == signal.SIGKILL or f"paramwright resume {run_id}" in stopped.out
    assert "Action: read_file" in cli("show", run_id).out
    assert cli("resume", run_id, "--answer", "Not that name.").status == 2
    done = cli("resume", run_id, "--json").json
    assert (done["status"], done["usage"]["calls"], len(model.requests)) == ("done", 3, 4)


def test_an_outage_inside_a_loop_resumes_in_another_clone(repo, model, either_store):
    model.script(planning(RENAME), READ, refusal(401, "Bad key."), READ, finishing())
    down = cli("run", PROSE, "--yes", "--json")
    run_id, other = down.json["run_id"], clone_of(repo)

    assert (down.status, down.json["usage"]["calls"]) == (1, 2)
    assert f"paramwright resume {run_id}" in down.json["message"]
    assert "--repo" in cli("resume", run_id).err
    done = cli("resume", run_id, "--repo", other, "--json")
    assert (done.status, branches(other)) == (0, [done.json["branch"]])


def test_a_budget_given_alone_at_an_approval_is_kept(repo, model, either_store):
    model.script(planning(RENAME), finishing())
    run_id = cli("run", PROSE, "--max-steps", "1", "--json").json["run_id"]

    waiting = cli("resume", run_id, "--max-steps", "2", "--json").json

    assert waiting["question"]["topic"] == "approve"
    assert cli("show", run_id, "--json").json["limits"]["steps"] == 2
    assert cli("resume", run_id, "--approve").status == 0


def test_a_budget_given_after_an_outage_holds_inside_the_loop(repo, model, either_store):
    model.script(planning(RENAME), READ, refusal(401, "Bad key."), READ, finishing())
    run_id = cli("run", PROSE, "--yes", "--json").json["run_id"]

    paused = cli("resume", run_id, "--max-steps", "3", "--json").json

    assert (paused["question"]["topic"], paused["usage"]["calls"]) == ("budget", 3)


def test_an_interrupted_run_can_be_given_up(repo, model, either_store):
    model.script(planning(RENAME), READ, refusal(401, "Bad key."))
    run_id = cli("run", PROSE, "--yes", "--json").json["run_id"]

    assert cli("resume", run_id, "--reject").status == 1
    assert "Given up" in cli("resume", run_id).out
    assert (newest()["stage"], branches(repo), len(model.requests)) == ("failed", [], 3)


def test_a_store_that_cannot_grow_stops_the_run_resumably(repo):
    limit = {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (150_000, 150_000))}

    full = finished(start_cli("remove", "retry_count", "--yes", "--json", **limit))

    assert (full.status, branches(repo)) == (1, [])
    assert "check its disk" in full.json["message"]
    assert cli("resume", full.json["run_id"]).status == 0


def test_a_run_paused_under_one_data_folder_resumes_under_another(repo, postgres, monkeypatch):
    run = cli("remove", "retry_count", "--json").json
    other = clone_of(repo)
    monkeypatch.setenv("PARAMWRIGHT_HOME", str(repo.with_name("another home")))

    assert newest()["run_id"] == run["run_id"]
    done = cli("resume", run["run_id"], "--approve", "--repo", other, "--json")

    assert done.status == 0
    assert b"retry_count" not in show(other, done.json["branch"], "settings.py")
    assert not (data_folder() / "runs.sqlite").exists()


def test_a_run_is_held_by_one_at_a_time(either_store):
    run = SavedRun.new("hybrid", "", "A title", "repo")
    with saved_runs() as first, saved_runs() as second:
        with first.hold(run), pytest.raises(BadInput, match="another process"), second.hold(run):
            pass
        with second.hold(run) as held:
            assert held == run


def test_locks_exclude_each_other_and_leave_no_file():
    holders, seen = [], set()

    def contend(number):
        with saved_runs() as runs:
            for _ in range(300):
                with runs.store.lock("one") as free:
                    if free:
                        holders.append(number)
                        os.sched_yield()
                        seen.add(len(holders))
                        holders.remove(number)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(contend, range(4)))

    assert seen == {1}
    assert [file.name for file in data_folder().glob("locks/*")] == ["setup"]


def test_many_can_set_up_a_new_store_at_once():
    def save(number):
        with saved_runs() as runs:
            runs.store.checkpointer()
            runs.save(SavedRun.new("hybrid", "", str(number), "repo"))

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(save, range(8)))

    assert len(cli("runs", "--json").json["runs"]) == 8
    assert "older runs" in cli("runs", "--limit", "7").out


def test_an_ambiguous_id_and_another_format_are_refused():
    run = SavedRun.new("hybrid", "", "A title", "repo")
    with saved_runs() as runs:
        runs.save(run._replace(id="ab1"))
        runs.save(run._replace(id="ab2", format=99))

    assert "ab1, ab2" in cli("show", "ab").err
    assert "format 99" in cli("resume", "ab2").err


def test_a_malformed_database_url_is_not_echoed(monkeypatch):
    pytest.importorskip("psycopg")
    monkeypatch.setenv("PARAMWRIGHT_DATABASE_URL", "hunter2")

    ran = cli("runs")

    assert ran.status == 2
    assert "hunter2" not in ran.err


def test_the_store_grows_no_faster_than_the_steps(repo, model, monkeypatch, tmp_path):
    commit(repo, {"long.txt": "".join(f"{n} {'word ' * 20}\n" for n in range(1000))})

    def size_after(steps):
        monkeypatch.setenv("PARAMWRIGHT_HOME", str(tmp_path / f"home{steps}"))
        reads = (
            reply(call("read_file", path="long.txt", start_line=n * 30 + 1, end_line=n * 30 + 30))
            for n in range(steps)
        )
        model.script(planning(RENAME), *reads, finishing())
        assert cli("run", PROSE, "--yes", "--dry-run").status == 0
        return sum(file.stat().st_size for file in data_folder().glob("runs.sqlite*"))

    assert size_after(24) < 4 * size_after(6)


def test_a_stored_run_of_format_1_opens_and_resumes(tmp_path, model):
    with closing(sqlite3.connect(data_folder() / "runs.sqlite")) as database:
        database.executescript(Path(__file__).with_name("run_format_1.sql").read_text())
    repo, run_id = dated_repo(tmp_path / "repo"), newest()["run_id"]
    model.script(finishing())

    assert "Thought: The ticket names the change." in cli("show", run_id).out
    done = cli("resume", run_id, "--approve", "--repo", repo, "--json")

    assert done.status == 0, done
    assert b'"attempt_count": 3' in show(repo, done.json["branch"], "settings.py")
