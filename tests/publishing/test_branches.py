"""The branch in the user's repository, in each state that a repository can be in."""

import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from paramwright.state import BadInput, Change, ServiceError, Settings, Ticket
from paramwright.state.environment import data_folder
from paramwright.tools.publishing.naming import branch_for, title_for
from support.publishing import SERVICE, Runs, adding
from support.repos import branches, changed_files, commit, git, show

TICKET = adding("BATCH_SIZE")
DONE = (SERVICE["settings.py"] + "BATCH_SIZE = 5\n").encode()


def test_the_users_files_index_and_settings_are_never_touched(repo, runs):
    (repo / "NOTES.md").write_text("staged")
    git(repo, "add", "NOTES.md")
    (repo / "settings.py").write_text("modified")
    (repo / "untracked.txt").write_text("untracked")
    names = ["NOTES.md", "settings.py", "untracked.txt", ".git/index", ".git/config", ".git/HEAD"]
    before = [(repo / name).read_bytes() for name in names]

    result = runs.start(TICKET)

    assert [(repo / name).read_bytes() for name in names] == before
    assert show(repo, result["branch"], "settings.py") == DONE
    assert changed_files(repo, result["branch"]) == ["settings.py"]
    assert any("starts from the last commit" in note for note in result["notes"])
    assert result["status"] == "done"
    assert "add a remote named origin" in result["message"]


def test_only_our_files_are_committed_and_the_workspace_goes(repo, runs):
    (repo / "settings.py").chmod(0o755)
    commit(repo, {})
    result = runs.start(TICKET, checks=["echo noise > out.log; echo more >> NOTES.md"])
    assert changed_files(repo, result["branch"]) == ["settings.py"]
    assert git(repo, "ls-tree", result["branch"], "settings.py").startswith("100755")
    assert not list(data_folder().glob("workspaces/*"))


def test_checks_that_were_turned_off_are_not_asked_for(runs):
    result = runs.start(TICKET, checks=[])
    assert (result["verified"], "turned off" in result["verification"]) == (False, True)


@pytest.mark.parametrize("kind", ["shallow", "detached", "linked", "sparse"])
def test_other_kinds_of_checkout_work(kind, repo, runs, tmp_path):
    commit(repo, {"lib/more.txt": "more"})
    runs.repo = tmp_path / kind
    if kind == "linked":
        git(repo, "worktree", "add", "-q", str(runs.repo))
    else:
        options = {"shallow": ["--depth=1"], "sparse": ["--sparse"]}.get(kind, [])
        git(tmp_path, "clone", "-q", *options, repo.as_uri(), kind)
    if kind == "detached":
        git(runs.repo, "checkout", "-q", "--detach")
    result = runs.start(TICKET)
    assert show(runs.repo, result["branch"], "settings.py") == DONE
    assert changed_files(runs.repo, result["branch"], "HEAD") == ["settings.py"]


def test_the_commit_is_the_users_or_else_paramwrights(repo, runs):
    assert git(repo, "log", "-1", "--format=%an", runs.start(TICKET)["branch"]) == "Test"
    git(repo, "config", "--remove-section", "user")
    settings = (repo / ".git/config").read_bytes()
    branch = runs.start(adding("POOL_SIZE"))["branch"]
    assert git(repo, "log", "-1", "--format=%an", branch) == "Paramwright"
    assert (repo / ".git/config").read_bytes() == settings


def test_local_hooks_never_run_and_the_remotes_refusal_is_shown(repo, origin, github, runs):
    def hook(folder, name, text):
        (folder / "hooks").mkdir(exist_ok=True)
        (folder / "hooks" / name).write_text(f"#!/bin/sh\n{text}\nexit 1\n")
        (folder / "hooks" / name).chmod(0o755)

    for name in ("pre-commit", "commit-msg", "pre-push", "reference-transaction"):
        hook(repo / ".git", name, f"touch {repo}/hook-ran")
    hook(origin, "pre-receive", "echo Pushes are frozen today")

    with pytest.raises(ServiceError, match="Pushes are frozen today"):
        runs.start(TICKET)
    assert len(branches(repo)) == 1
    (origin / "hooks/pre-receive").unlink()

    result = runs.resume()
    assert result["pull_request_url"]
    assert git(origin, "rev-parse", result["branch"]) == git(repo, "rev-parse", result["branch"])
    assert not (repo / "hook-ran").exists()


def test_required_signing_is_honoured_and_its_failure_is_shown(repo, runs, tmp_path):
    key = tmp_path / "key"
    git(repo, "config", "commit.gpgSign", "true")
    git(repo, "config", "gpg.format", "ssh")
    git(repo, "config", "user.signingKey", str(key))
    with pytest.raises(ServiceError, match="could not be signed"):
        runs.start(TICKET)
    assert branches(repo) == []

    try:
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key], check=True)
    except FileNotFoundError:
        pytest.skip("ssh-keygen is not installed, so no commit can be signed")
    assert "SSH SIGNATURE" in git(repo, "cat-file", "commit", runs.resume()["branch"])


def test_a_dry_run_and_a_change_already_made_leave_no_branch(repo, runs):
    assert "dry run" in runs.start(TICKET, publish="nothing")["message"]
    commit(repo, {"settings.py": DONE})
    result = runs.start(TICKET)
    assert (result["status"], result["branch"], branches(repo)) == ("done", None, [])


def test_a_branch_that_is_checked_out_is_not_moved(repo, runs, tmp_path):
    branch = runs.start(TICKET)["branch"]
    git(repo, "worktree", "add", "-q", str(tmp_path / "looking"), branch)
    before = git(repo, "rev-parse", branch)
    commit(repo, {"NOTES.md": "newer"})
    with pytest.raises(ServiceError, match="is checked out: switch to another branch"):
        runs.revise()
    assert git(repo, "rev-parse", branch) == before

    git(repo, "worktree", "remove", str(tmp_path / "looking"))
    assert runs.resume()["status"] == "done"
    assert git(repo, "rev-parse", f"{branch}^1", f"{branch}^2").split()[0] == before


def test_a_run_on_the_tickets_own_branch_is_refused(repo, runs):
    git(repo, "checkout", "-q", "-B", runs.start(TICKET)["branch"], "main")
    with pytest.raises(BadInput, match="own branch"):
        runs.start(TICKET)


def test_runs_at_once_get_one_branch_and_one_pull_request_a_ticket(repo, origin, github, runs):
    tickets = [TICKET, TICKET, TICKET, adding("POOL_SIZE")]
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda ticket: Runs(repo).start(ticket), tickets))
    assert [result["status"] for result in results] == ["done"] * 4
    assert len(github.pulls) == len(branches(origin)) == len(branches(repo)) == 2
    assert {git(origin, "rev-list", "--count", f"main..{name}") for name in branches(repo)} == {"1"}


def test_different_tickets_never_share_a_branch(repo):
    issue = {"tracker": "github", "key": "12"}
    tickets = [
        Ticket(title="선순위 금액 추가"),
        Ticket(title="후순위 금액 추가"),
        Ticket(title="Add a limit", body="to uploads"),
        Ticket(title="Add a limit", body="to downloads"),
        Ticket(title="--force ../x.lock @{1} " * 40),
        Ticket(title="Same", tracker="jira", key="LOAN-1"),
        Ticket(title="Same", tracker="jira", key="LOAN-2"),
        Ticket(title="Same", url="https://github.com/a/one/issues/12", **issue),
        Ticket(title="Same", url="https://github.com/a/two/issues/12", **issue),
    ]
    for template in ("paramwright/{slug}", "feature/{key}"):
        names = {branch_for(ticket, Settings(branch=template)) for ticket in tickets}
        assert len(names) == len(tickets)
        for name in names:
            git(repo, "check-ref-format", "--branch", name)


def test_a_branch_is_named_in_whole_latin_words():
    def words(title):
        ticket = Ticket(title=title, changes=[Change(action="remove", parameter="OLD_FEE")])
        return branch_for(ticket, Settings(branch="{slug}")).split("-")[:-1]

    assert words("수수료 삭제") == ["remove", "old", "fee"]
    assert words("Drop the unmaintainable " + "fee" * 9) == ["drop", "the", "unmaintainable"]


def test_a_ticket_keeps_its_branch_however_it_is_saved_or_retitled():
    def branch(**fields):
        return branch_for(Ticket(**fields), Settings())

    assert branch(title="A", body="one\r\ntwo\r\n") == branch(title="A", body="one\ntwo")
    jira = {"tracker": "jira", "key": "LOAN-7"}
    assert branch(title="Old", **jira) == branch(title="New", **jira) == "paramwright/LOAN-7"


def test_a_title_template_drops_what_frames_an_absent_key():
    settings = Settings(title="[{key}] {title}")
    assert title_for(Ticket(title="Add X", key="LOAN-7"), settings) == "[LOAN-7] Add X"
    assert title_for(Ticket(title="Add X"), settings) == "Add X"
