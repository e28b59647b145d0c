"""What a pull request says."""

import pytest

from paramwright.state import Change, CheckReport, Comment, Plan, Site, Ticket
from paramwright.state.run import RunState
from paramwright.tools.code.tree import Tree
from paramwright.tools.publishing.body import BODY_BYTES, END, new_body, updated_body
from paramwright.tools.publishing.inert import code, prose
from support.repos import commit


def state_with(**fields):
    plan = Plan(changes=[Change(action="add", parameter="BATCH_SIZE")], steps=["Copy the row"])
    return RunState(**{"ticket": "", "source": Ticket(title="Add it"), "plan": plan} | fields)


@pytest.fixture
def tree(repo):
    return Tree(repo, "HEAD")


def test_it_says_what_was_and_was_not_verified(tree):
    report = CheckReport(commands=["pytest -q"], exercised=False, unseen=["app.yaml"])
    state = state_with(report=report, verified=True, verification="they passed", summary="I did it")
    body = new_body(state, tree)
    for said in ("**Verified**", "they passed", "`pytest -q`", "No test exercises", "I did it"):
        assert said in body
    assert "not shown to see `app.yaml`" in body


def test_logs_are_cut_first_and_keep_their_end(tree):
    source = Ticket(title="Add it", body="The whole ticket.")
    body = new_body(
        state_with(source=source, report=CheckReport(output="로그\n" * 30_000 + "2 failed")), tree
    )
    assert len(body.encode()) < BODY_BYTES
    assert "The whole ticket." in body
    assert "2 failed" in body


def test_the_limit_holds_when_every_part_is_huge(repo):
    long = "@가`<" * 20_000
    tree = Tree(repo, commit(repo, {"pull_request_template.md": long}))
    sites = [
        Site(path=f"{n}.py", line=1, end_line=1, fate="edited", reason=long[:400])
        for n in range(500)
    ]
    skipped = Site(path="last.py", line=1, end_line=1, fate="skipped", reason="generated")
    many = [long[:2000]] * 20
    state = state_with(
        source=Ticket(title=long, body=long, url=long),
        plan=Plan(changes=[], steps=many),
        ledger=[*sites, skipped],
        notes=many,
        verification=long,
        report=CheckReport(output=long, unseen=many),
    )
    body = new_body(state, tree)
    assert len(body.encode()) <= BODY_BYTES
    assert "500 edited, 1 skipped" in body
    assert "`last.py:1`" in body


def test_restricted_comments_stay_out_in_any_wording(tree):
    comments = [
        Comment(author="a", body="Make it 5"),
        Comment(author="b", body="For the Zephyr merger", restricted=True),
    ]
    site = Site(path="a.py", line=1, end_line=1, decided_by="model", reason="Zephyr needs none")
    state = state_with(
        source=Ticket(title="Add it", comments=comments),
        plan=Plan(changes=[], steps=["Prepare for Zephyr"]),
        summary="Done for Zephyr",
        answers=["As the Zephyr comment says"],
        ledger=[site],
    )
    body = new_body(state, tree)
    assert "Make it 5" in body
    assert "Zephyr" not in body


def test_secrets_and_terminal_codes_stay_out(tree, monkeypatch):
    monkeypatch.setenv("JIRA_API_TOKEN", "dummy-jira-token")
    report = CheckReport(output="\x1b[31mdummy-jira-token\x1b[0m")
    body = new_body(state_with(report=report, summary="I saw dummy-jira-token"), tree)
    assert "dummy-jira-token" not in body
    assert "[31m" not in body


def test_an_update_keeps_what_people_wrote_around_our_part(tree):
    source = Ticket(title="Add it", body=f"{END} is no end")
    body = f"Above\n{new_body(state_with(source=source, summary='First'), tree)}\n- [x] Ticked"
    updated = updated_body(state_with(summary="Second"), body)
    assert updated == f"Above\n{new_body(state_with(summary='Second'), tree)}\n- [x] Ticked"
    assert updated_body(state_with(), "Wholly rewritten") == "Wholly rewritten"


def test_markup_is_shown_as_text_and_names_are_left_whole():
    assert prose("![x](u) <b> A_B __c__ `<i>`") == r"!\[x\](u) \<b\> A_B \_\_c\_\_ `<i>`"
    assert code("a`b") == "`` a`b ``"
