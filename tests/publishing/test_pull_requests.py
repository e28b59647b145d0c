"""Opening one pull request, through the real clients, whatever the forge answers."""

import re

import pytest

from paramwright.state import ServiceError
from support.publishing import adding, push
from support.repos import branches, commit, git

TICKET = adding("BATCH_SIZE")
RULES = """\
branch = "params/{slug}"
title = "feat: {title}"
labels = ["parameters"]
reviewers = ["maintainer"]
"""


def creation_path(forge):
    return "/merge_requests" if "GITLAB_URL" in forge.environment() else "/pulls"


def with_rules(repo, origin, files):
    commit(repo, files)
    git(repo, "push", "-q", str(origin), "main")


def test_github_gets_a_draft_in_two_requests(github, origin, runs):
    result = runs.start(TICKET)
    [pull] = github.pulls
    assert (result["status"], result["pull_request_url"]) == ("done", pull["html_url"])
    assert (pull["draft"], pull["title"]) == (True, "Add BATCH_SIZE")
    assert (pull["head"]["ref"], pull["base"]["ref"]) == (result["branch"], "main")
    assert [verb for verb, _ in github.api_requests()] == ["GET", "POST"]
    for said in ("add BATCH_SIZE = 5", "`settings.py:3`", "edited", "**Not verified**"):
        assert said in pull["body"]


def test_github_follows_the_repositorys_rules_and_template(github, repo, origin, runs):
    rules = RULES.replace('"maintainer"', '"maintainer", "team/core"')
    template = {".github/PULL_REQUEST_TEMPLATE.md": "- [ ] Told the risk desk\n"}
    with_rules(repo, origin, {".paramwright.toml": rules, **template})
    assert runs.start(TICKET)["branch"].startswith("params/add-batch-size-")
    [pull] = github.pulls
    assert (pull["title"], pull["labels"]) == ("feat: Add BATCH_SIZE", ["parameters"])
    assert (pull["reviewers"], pull["team_reviewers"]) == (["maintainer"], ["core"])
    assert pull["body"].endswith("- [ ] Told the risk desk")


def test_gitlab_gets_a_draft_by_the_same_rules(gitlab, repo, origin, runs):
    template = {".gitlab/merge_request_templates/Default.md": "- [ ] Told the risk desk\n"}
    with_rules(repo, origin, {".paramwright.toml": RULES, **template})
    result = runs.start(TICKET)
    [pull] = gitlab.pulls
    assert result["pull_request_url"] == pull["web_url"]
    assert (pull["title"], pull["target_branch"]) == ("Draft: feat: Add BATCH_SIZE", "main")
    assert (pull["add_labels"], pull["reviewer_ids"]) == ("parameters", [7])
    assert pull["description"].endswith("- [ ] Told the risk desk")


def test_an_unknown_reviewer_is_a_note_and_no_failure(forge, repo, origin, runs):
    with_rules(repo, origin, {".paramwright.toml": 'reviewers = ["nobody"]'})
    result = runs.start(TICKET)
    assert result["status"] == "done"
    assert any("Not all reviewers" in note for note in result["notes"])


def test_without_drafts_the_pull_request_is_an_ordinary_one(github, runs):
    github.allows_drafts = False
    assert runs.start(TICKET)["status"] == "done"
    assert [pull["draft"] for pull in github.pulls] == [False]


def test_a_pull_request_stored_before_a_502_is_found_by_the_same_run(forge, runs):
    forge.fail("POST", creation_path(forge), 502, stored=True)
    result = runs.start(TICKET)
    assert (result["status"], len(forge.pulls)) == ("done", 1)
    assert result["pull_request_url"].endswith("/1")
    assert [verb for verb, _ in forge.api_requests()].count("POST") == 1


@pytest.mark.parametrize("status", [403, 429])
def test_a_short_rate_limit_is_waited_out(status, forge, runs):
    forge.fail("POST", creation_path(forge), status, headers={"Retry-After": "0"})
    assert (runs.start(TICKET)["status"], len(forge.pulls)) == ("done", 1)


def test_a_long_rate_limit_leaves_the_run_resumable(forge, origin, runs):
    limit = {"headers": {"Retry-After": "3600"}, "body": {"message": "API rate limit exceeded"}}
    forge.fail("POST", creation_path(forge), 403, **limit)
    with pytest.raises(ServiceError, match="wait for the rate limit"):
        runs.start(TICKET)
    result = runs.resume()
    assert (result["status"], len(forge.pulls)) == ("done", 1)
    assert git(origin, "rev-list", "--count", f"main..{result['branch']}") == "1"


def test_a_repeated_run_adds_nothing_even_from_another_clone(github, origin, colleague, runs):
    first = runs.start(TICKET)
    head = git(origin, "rev-parse", first["branch"])
    for clone in (runs.repo, colleague()):
        runs.repo = clone
        again = runs.start(TICKET)
        assert (again["status"], again["pull_request_url"]) == ("done", first["pull_request_url"])
    assert git(origin, "rev-parse", first["branch"]) == head
    assert [verb for verb, _ in github.api_requests() if verb != "GET"] == ["POST"]


def test_a_closed_pull_request_is_not_opened_again(forge, runs):
    runs.start(TICKET)
    forge.close(merged=False)
    result = runs.start(TICKET)
    assert (result["status"], len(forge.pulls)) == ("failed", 1)
    assert "reopen it" in result["message"]


def test_a_merged_ticket_is_done_even_where_the_checkout_is_stale(github, origin, runs):
    branch = runs.start(TICKET)["branch"]
    git(origin, "branch", "-f", "main", branch)
    git(origin, "branch", "-D", branch)
    github.close(merged=True)
    assert "merged already" in runs.revise()["message"]
    assert runs.start(TICKET)["status"] == "done"
    git(runs.repo, "branch", "-D", branch)
    assert "nothing to change" in runs.start(TICKET)["message"]
    assert (len(github.pulls), branches(origin)) == (1, [])


def test_with_no_token_the_run_ends_with_its_branch_and_can_go_on(
    github, origin, runs, monkeypatch
):
    monkeypatch.delenv("GITHUB_TOKEN")
    result = runs.start(TICKET)
    assert (result["status"], result["pull_request_url"]) == ("done", None)
    assert "set GITHUB_TOKEN" in result["message"]
    assert (branches(origin), github.requests) == ([], [])

    monkeypatch.setenv("GITHUB_TOKEN", github.token)
    assert runs.revise()["pull_request_url"] == github.pulls[0]["html_url"]


def test_asked_for_a_branch_only_the_run_stays_off_the_network(github, origin, runs):
    assert runs.start(TICKET, publish="branch")["branch"]
    assert (branches(origin), github.requests) == ([], [])


def test_a_detached_head_goes_into_the_default_branch(github, repo, runs):
    git(repo, "checkout", "-q", "--detach")
    runs.start(TICKET)
    assert github.pulls[0]["base"]["ref"] == "main"


def test_the_users_unpushed_commits_are_never_published(github, repo, origin, runs):
    git(repo, "checkout", "-q", "-b", "private")
    private = commit(repo, {"private.txt": "not yet"})
    assert "push private to origin" in runs.start(TICKET)["message"]
    assert branches(origin) == []

    git(repo, "checkout", "-q", "-B", "main")
    result = runs.start(adding("POOL_SIZE"))
    assert private not in git(origin, "rev-list", result["branch"])
    assert any(f"which lacks {private[:7]}" in note for note in result["notes"])


def test_ticket_text_is_inert_in_title_body_and_commit(github, origin, runs):
    words = "fixes #1 cc @someone [skip ci] Closes https://example.invalid/a/b/issues/2"
    result = runs.start(adding("BATCH_SIZE", title=words, body=f"{words}\n/merge\n````\n<img>"))
    [pull] = github.pulls
    message = git(origin, "log", "-1", "--format=%B", result["branch"])
    for text in (pull["title"], pull["body"], message):
        assert not re.search(r"#\d|@\w|\[skip ci|Closes http|^/merge", text, re.MULTILINE)
        assert words in text.replace("\u200b", "")
    assert pull["body"].count("````") == 2


def test_confirm_notices_a_branch_that_is_not_what_was_verified(github, origin, colleague, runs):
    runs.start(TICKET, stop_before="confirm")
    push(colleague(runs.state().branch), {"NOTES.md": "later"})
    result = runs.resume()
    assert (result["status"], result["verified"]) == ("done", False)
    assert "has gained commits since" in result["verification"]

    runs.start(adding("POOL_SIZE"), stop_before="confirm")
    git(origin, "branch", "-f", runs.state().branch, "main")
    result = runs.resume()
    assert result["status"] == "failed"
    assert "no longer holds" in result["message"]


@pytest.mark.parametrize("answer_lost", ["/git-receive-pack", "/pulls"])
def test_a_run_cut_off_after_a_side_effect_does_not_repeat_it(answer_lost, github, repo, runs):
    git(repo, "remote", "set-url", "origin", github.git_url)
    github.go_down_after("POST", answer_lost)
    with pytest.raises(ServiceError):
        runs.start(TICKET)
    github.recover()
    result = runs.resume()
    assert (result["status"], len(github.pulls)) == ("done", 1)
    assert git(github.remote, "rev-list", f"main..{result['branch']}") == git(
        repo, "rev-parse", result["branch"]
    )
    assert [r.path for r in github.requests if r.method == "POST"].count(
        f"/repos/{github.project}/pulls"
    ) == 1


def test_unpushed_commits_under_an_earlier_local_branch_stay_private(github, repo, origin, runs):
    private = commit(repo, {"private.txt": "not yet"})
    branch = runs.start(TICKET, publish="branch")["branch"]
    assert runs.start(TICKET)["pull_request_url"]
    assert private not in git(origin, "rev-list", branch)
    assert git(origin, "diff", "--name-only", "main", branch) == "settings.py"
