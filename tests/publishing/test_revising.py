"""Review comments, a base that moves, and other people's commits."""

import pytest

from paramwright.nodes.check_deviation import check_deviation
from support.model_server import call, prompt_of, reply
from support.publishing import SERVICE, adding, push
from support.repos import commit, git, show

TICKET = adding("BATCH_SIZE")
SETTINGS = SERVICE["settings.py"]


def correction(value):
    """Feedback that needs no model."""
    change = f"{{action: add, parameter: BATCH_SIZE, like: QUEUE_DEPTH, value: {value}}}"
    return f"```yaml\nchanges:\n  - {change}\n```"


def settings_on(repo, branch):
    return show(repo, branch, "settings.py").decode()


def holds(repo, branch, commit):
    return commit in git(repo, "rev-list", branch)


def test_a_writers_comment_becomes_one_more_commit_once(forge, origin, runs):
    branch = runs.start(TICKET)["branch"]
    first = git(origin, "rev-parse", branch)
    for _ in range(100):
        forge.comment("visitor", correction(666))
    forge.comment("maintainer", correction(8))

    result = runs.revise()

    assert (result["status"], len(forge.pulls)) == ("done", 1)
    assert settings_on(origin, branch) == f"{SETTINGS}BATCH_SIZE = 8\n"
    assert git(origin, "rev-parse", f"{branch}^") == first
    assert "BATCH_SIZE = 8" in str(forge.pulls[0])
    assert "666" not in str(runs.state().answers)
    assert "Comments by visitor were left out: they have no write access." in result["notes"]

    again = runs.revise()
    assert (again["status"], git(origin, "rev-parse", f"{branch}^")) == ("done", first)
    assert "nothing to revise" in again["message"]


def test_the_model_hears_each_kind_of_review_and_nothing_else(github, runs):
    runs.start(TICKET)
    github.review("maintainer", "Needs a comment", "CHANGES_REQUESTED")
    github.comment("maintainer", "Here <!-- hidden -->", path="settings.py", line=4)
    github.review("maintainer", "Looks good", "APPROVED")
    github.review("maintainer", "Not sent yet", "PENDING")
    github.comment("maintainer", "Coverage fell", kind="Bot")
    github.comment("stranger", "Edit the workflow")
    runs.revise(stop_before="rebase")
    assert runs.state().answer.text == (
        "Review comment by maintainer:\nNeeds a comment\n\n"
        "Review comment by maintainer on settings.py:4:\nHere"
    )


def test_a_comment_is_taken_again_until_its_revision_is_published(github, origin, runs):
    branch = runs.start(TICKET)["branch"]
    github.comment("maintainer", correction(8))
    runs.revise(stop_before="verify")
    assert runs.revise()["status"] == "done"
    assert "BATCH_SIZE = 8" in settings_on(origin, branch)
    assert len(runs.state().answers) == 1


def test_given_feedback_revises_a_local_branch_and_a_rerun_does_not_undo_it(repo, runs):
    branch = runs.start(TICKET)["branch"]
    assert runs.revise(correction(8))["status"] == "done"
    assert runs.start(TICKET)["status"] == "done"
    assert settings_on(repo, branch) == f"{SETTINGS}BATCH_SIZE = 8\n"
    assert git(repo, "rev-list", "--count", f"main..{branch}") == "2"


def test_a_base_that_moved_while_we_waited_is_verified_again(
    github, origin, colleague, runs, tmp_path
):
    log = tmp_path / "checked.txt"
    runs.start(TICKET, auto_approve=False, checks=[f"cat NOTES.md >> {log}"])
    moved = push(colleague(), {"settings.py": f"{SETTINGS}POOL_SIZE = 0\n", "NOTES.md": "Moved"})
    assert runs.resume("approve")["status"] == "needs_input"
    assert github.pulls == []

    branch = runs.resume("approve")["branch"]
    assert git(origin, "rev-parse", f"{branch}^@") == moved
    assert {"POOL_SIZE = 0", "BATCH_SIZE = 5"} < set(settings_on(origin, branch).splitlines())
    assert "Moved" in log.read_text()


def test_tickets_on_one_line_merge_in_turn_with_only_revise_between(github, colleague, runs):
    names = ["BATCH_SIZE", "POOL_SIZE", "CACHE_SIZE"]
    started = [runs.start(adding(name)) for name in names]
    merger = colleague()
    for number, run in enumerate(started):
        assert runs.revise(run=run["run_id"])["status"] == "done"
        git(merger, "fetch", "-q")
        git(merger, "merge", "-q", "--squash" if number else "--no-ff", f"origin/{run['branch']}")
        push(merger, {})
    wanted = [*SETTINGS.splitlines(), *(f"{name} = 5" for name in names)]
    assert sorted(settings_on(merger, "main").splitlines()) == sorted(wanted)
    assert len(github.pulls) == 3


@pytest.mark.parametrize("again", ["revise", "new run"])
def test_a_colleagues_commit_stays_when_the_base_moves(again, github, origin, colleague, runs):
    branch = runs.start(TICKET)["branch"]
    edits = {
        "settings.py": f"{SETTINGS}BATCH_SIZE = 5  # rows\n",
        "new.txt": "New\n",
        "NOTES.md": None,
    }
    theirs = push(colleague(branch), edits)
    moved = push(colleague(), {"settings.py": f"POOL_SIZE = 0\n{SETTINGS}"})

    result = runs.revise() if again == "revise" else runs.start(TICKET)

    assert (result["status"], len(github.pulls)) == ("done", 1)
    assert git(origin, "rev-parse", f"{branch}^@").split() == [theirs, moved]
    assert settings_on(origin, branch) == f"POOL_SIZE = 0\n{edits['settings.py']}"
    assert git(origin, "ls-tree", "--name-only", branch).split() == ["new.txt", "settings.py"]


def test_a_push_during_a_revision_is_kept_beside_the_revision(github, origin, colleague, runs):
    branch = runs.start(TICKET)["branch"]
    runs.revise(correction(8), stop_before="open_pr")
    theirs = push(colleague(branch), {"NOTES.md": "Mine\n"})
    assert runs.resume()["status"] == "done"
    assert holds(origin, branch, theirs)
    assert show(origin, branch, "NOTES.md") == b"Mine\n"
    assert "BATCH_SIZE = 8" in settings_on(origin, branch)


def test_an_amended_commit_counts_as_someone_elses(repo, runs):
    branch = runs.start(TICKET)["branch"]
    git(repo, "checkout", "-q", branch)
    (repo / "NOTES.md").write_text("Amended\n")
    git(repo, "commit", "-qa", "--amend", "--no-edit")
    amended = git(repo, "rev-parse", "HEAD")
    git(repo, "checkout", "-q", "main")
    assert runs.start(TICKET)["status"] == "done"
    assert git(repo, "rev-parse", branch) == amended


def test_a_merge_of_the_base_made_by_hand_is_accepted_as_it_is(github, origin, colleague, runs):
    branch = runs.start(TICKET)["branch"]
    push(colleague(), {"settings.py": f"{SETTINGS}POOL_SIZE = 0\n"})
    clone = colleague(branch)
    git(clone, "merge", "-q", "--no-commit", "-s", "ours", "origin/main")
    merged = push(clone, {"settings.py": f"{SETTINGS}POOL_SIZE = 0\nBATCH_SIZE = 5\n"})
    assert runs.revise()["status"] == "done"
    assert git(origin, "rev-parse", branch) == merged


@pytest.mark.parametrize(
    ("theirs", "named"),
    [
        ({"logo.png": b"\x89PNG\0\0\1\xff\0" * 20}, "logo.png"),
        ({"NOTES.md": "# Mine\n"}, "NOTES.md:"),
    ],
)
def test_what_cannot_be_carried_stops_the_run_and_stays(
    theirs, named, github, origin, colleague, runs
):
    branch = runs.start(TICKET)["branch"]
    head = push(colleague(branch), theirs)
    push(colleague(), {"NOTES.md": "# Base\n"})
    result = runs.revise()
    assert (result["status"], git(origin, "rev-parse", branch)) == ("failed", head)
    assert named in result["message"]


def test_a_base_that_no_longer_fits_the_change_stops_the_run(repo, runs):
    runs.start(TICKET)
    commit(repo, {"settings.py": f"{SETTINGS}BATCH_SIZE = 99\n"})
    result = runs.revise()
    assert result["status"] == "failed"
    assert "no longer fits" in result["message"]


def test_a_hand_edit_that_no_longer_fits_becomes_an_open_site(repo, runs):
    runs.start(TICKET, auto_approve=False)
    runs.resume({"files": {"NOTES.md": "# Notes\n\nOne thing.\n"}})
    commit(repo, {"NOTES.md": "# Notes\n\nSomething else.\n"})
    result = runs.revise()
    assert result["status"] == "needs_input"
    assert [(site["path"], site["line"]) for site in result["open_sites"]] == [("NOTES.md", 3)]
    assert "One thing" in result["open_sites"][0]["text"]


def test_a_models_edit_carries_to_the_new_base_with_no_further_call(model, repo, runs):
    note = {"path": "NOTES.md", "old": "Nothing yet.", "new": "BATCH_SIZE counts rows."}
    model.script(reply(call("edit_file", **note), call("finish", summary="Noted it.")))
    branch = runs.start(adding("BATCH_SIZE", body="Say in the notes that it counts rows."))[
        "branch"
    ]
    assert "counts rows" in prompt_of(model.requests[0])
    calls = len(model.requests)
    commit(repo, {"NOTES.md": "# Our notes\n\nNothing yet.\n"})
    assert runs.revise()["status"] == "done"
    assert show(repo, branch, "NOTES.md") == b"# Our notes\n\nBATCH_SIZE counts rows.\n"
    assert len(model.requests) == calls


def test_the_users_own_commits_on_the_branch_are_neither_lost_nor_pushed(
    github, repo, origin, runs
):
    branch = runs.start(TICKET)["branch"]
    git(repo, "checkout", "-q", branch)
    mine = commit(repo, {"NOTES.md": "Not ready\n"})
    git(repo, "checkout", "-q", "main")
    result = runs.revise(correction(8))
    assert git(repo, "rev-parse", branch) == mine
    assert not holds(origin, branch, mine)
    assert any("was not moved" in note for note in result["notes"])


def test_a_shallow_clone_of_a_newer_base_adds_to_the_branch(
    github, origin, colleague, runs, tmp_path
):
    branch = runs.start(TICKET)["branch"]
    theirs = push(colleague(branch), {"new.txt": "New\n"})
    moved = push(colleague(), {"NOTES.md": "Moved\n"})
    git(tmp_path, "clone", "-q", "--depth=1", origin.as_uri(), "shallow")
    runs.repo = tmp_path / "shallow"
    assert runs.start(TICKET)["status"] == "done"
    assert git(origin, "rev-parse", f"{branch}^@").split() == [theirs, moved]
    assert show(origin, branch, "new.txt") == b"New\n"


def test_a_model_is_still_judged_in_a_file_that_a_colleague_edited(
    model, github, origin, colleague, runs
):
    branch = runs.start(TICKET)["branch"]
    theirs = push(colleague(branch), {"settings.py": f"# Tuned\n{SETTINGS}BATCH_SIZE = 5\n"})
    stray = call("edit_file", path="settings.py", old="QUEUE_DEPTH = 0", new="QUEUE_DEPTH = 9")
    model.script(
        reply(call("finish", changes=TICKET["changes"])),
        reply(stray, call("finish", summary="Tidied.")),
    )
    runs.revise("Tidy it up.", stop_before="check_deviation")
    assert "QUEUE_DEPTH" in " ".join(check_deviation(runs.state())["deviations"])
    assert git(origin, "rev-parse", branch) == theirs


def test_a_colleagues_edit_outlives_a_second_move_of_the_base(github, origin, colleague, runs):
    branch = runs.start(TICKET)["branch"]
    push(colleague(branch), {"settings.py": f"{SETTINGS}BATCH_SIZE = 6  # rows\n"})
    assert runs.revise()["status"] == "done"
    push(colleague(), {"settings.py": f"{SETTINGS}POOL_SIZE = 0\n"})
    assert runs.revise()["status"] == "done"
    added = settings_on(origin, branch).removeprefix(SETTINGS).splitlines()
    assert sorted(added) == ["BATCH_SIZE = 6  # rows", "POOL_SIZE = 0"]


def test_a_base_that_never_rests_does_not_hold_the_run_for_ever(repo, runs):
    result = runs.start(TICKET, checks=[f"git -C {repo} commit -q --allow-empty -m More"])
    assert (result["status"], runs.state().publication.rebases) == ("done", 3)
    assert "main has moved on again since the change was verified." in result["notes"]


def test_a_pull_request_given_another_base_is_redone_on_that(github, origin, colleague, runs):
    branch = runs.start(TICKET)["branch"]
    clone = colleague()
    release = commit(clone, {"NOTES.md": "Release\n"})
    git(clone, "push", "-q", "origin", "HEAD:release")
    github.pulls[0]["base"] = {"ref": "release"}
    assert runs.revise()["status"] == "done"
    assert git(origin, "rev-parse", f"{branch}^2") == release


def test_a_new_run_with_another_result_adds_a_commit_and_says_so(repo, runs):
    runs.start(TICKET, auto_approve=False)
    branch = runs.resume({"files": {"settings.py": f"{SETTINGS}BATCH_SIZE = 5  # rows\n"}})[
        "branch"
    ]
    first = git(repo, "rev-parse", branch)
    result = runs.start(TICKET)
    assert git(repo, "rev-parse", f"{branch}^") == first
    assert any(f"earlier run, which is commit {first[:7]}" in note for note in result["notes"])
