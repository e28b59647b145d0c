"""The hybrid graph on tickets that state their changes."""

import json

import pytest

from paramwright.graph import plan_execute, react
from paramwright.graph.hybrid import graph
from paramwright.state import BadInput
from support.repos import branches, changed_files, commit, show
from support.shop import ADD, ADD_FEE, CHECK, FILES, TICKET, Run


def test_invoke_needs_no_checkpointer_and_returns_plain_data(shop):
    ticket = {"changes": [ADD]}
    result = graph.invoke(
        {"ticket": ticket, "repo": str(shop), "auto_approve": True, "checks": [CHECK]}
    )

    assert json.loads(json.dumps(result)) == result
    assert (result["status"], result["verified"], result["open_sites"]) == ("done", True, [])
    assert (result["usage"]["calls"], result["usage"]["tokens"]) == (0, 0)
    assert result["pull_request_url"] is None
    assert changed_files(shop, result["branch"]) == ["orders.py"]
    assert b"gift_note=None, coupon_code=None" in show(shop, result["branch"], "orders.py")


def test_invoke_reports_open_sites_where_it_would_have_to_ask(shop):
    ticket = {"changes": [ADD_FEE]}
    result = graph.invoke({"ticket": ticket, "repo": str(shop), "auto_approve": True})

    assert result["status"] == "needs_input"
    assert [(site["path"], site["line"]) for site in result["open_sites"]] == [("prices.py", 8)]
    assert branches(shop) == []


def test_prose_needs_a_model_and_says_how_to_do_without(shop):
    with pytest.raises(BadInput, match="PARAMWRIGHT_MODEL"):
        Run(shop, TICKET)


@pytest.mark.parametrize("pattern", [react, plan_execute])
def test_the_other_patterns_always_need_a_model(shop, pattern):
    with pytest.raises(BadInput, match="Only the hybrid"):
        Run(shop, {"changes": [ADD]}, pattern)


def test_unread_prose_is_reported(shop):
    run = Run(shop, {"body": "And log it.", "changes": [ADD]}, auto_approve=True)

    assert any("prose was not read" in note for note in run.state.notes)


def test_approval_shows_plan_ledger_and_diff(shop):
    run = Run(shop, {"changes": [ADD]})

    assert run.question["topic"] == "approve"
    assert run.question["plan"]["changes"][0]["like"] == "gift_note"
    assert {site["fate"] for site in run.question["ledger"]} == {"edited"}
    assert '+        "coupon_code": coupon_code,' in run.question["diff"]
    assert branches(shop) == []
    assert run.answer("approve").state.status == "done"


def test_an_empty_revise_field_starts_a_new_thread_as_usual(shop):
    assert Run(shop, {"changes": [ADD]}, auto_approve=True, revise="").state.status == "done"


def test_rejection_publishes_nothing(shop):
    run = Run(shop, {"changes": [ADD]}).answer("reject")

    assert (run.state.status, branches(shop)) == ("failed", [])


def test_approving_does_not_decide_an_open_site(shop):
    run = Run(shop, {"changes": [ADD_FEE]}, auto_approve=True).answer("approve")

    assert run.question["topic"] == "approve"
    assert len(run.state.open_sites) == 1


@pytest.mark.parametrize(("verb", "uses"), [("take", 2), ("skip", 1)])
def test_a_person_settles_an_open_site(shop, verb, uses):
    run = Run(shop, {"changes": [ADD_FEE]})
    run.answer(f"{verb} {run.state.open_sites[0]['id']}")

    assert run.state.status == "done"
    assert show(shop, run.state.branch, "prices.py").count(b"STORAGE_FEE") == uses


def test_a_hand_edit_settles_a_site_and_keeps_line_endings(shop):
    commit(shop, {"prices.py": FILES["prices.py"].replace("\n", "\r\n")})
    text = FILES["prices.py"].replace("VAT_RATE", "STORAGE_FEE = 3\nVAT_RATE")
    text = text.replace("+ PACKING_FEE", "+ PACKING_FEE + 2 * STORAGE_FEE")

    run = Run(shop, {"changes": [ADD_FEE]}).answer({"files": {"prices.py": text}})

    assert show(shop, run.state.branch, "prices.py") == text.replace("\n", "\r\n").encode()


@pytest.mark.parametrize(
    ("answer", "complaint"),
    [
        ("take 99", "no site 99"),
        ({"decision": "perhaps"}, "decision"),
        ("make it nicer please", "No model"),
        ({"files": {"../outside.py": ""}}, "outside"),
    ],
)
def test_a_bad_answer_is_asked_again(shop, answer, complaint):
    run = Run(shop, {"changes": [ADD]}).answer(answer)

    assert complaint in run.question["text"]
    assert run.answer("approve").state.status == "done"


def test_a_misspelt_sibling_is_clarified(shop):
    run = Run(shop, {"changes": [ADD | {"like": "gift_notes"}]}, auto_approve=True)

    assert run.question["topic"] == "clarify"
    assert "gift_note" in run.question["text"].replace("gift_notes", "")
    assert run.answer("like: gift_note").state.status == "done"


def test_a_misspelt_name_is_corrected_by_typing_the_right_one(shop):
    run = Run(shop, {"changes": [{"action": "remove", "parameter": "gift_notes"}]})

    assert '-        "gift_note": gift_note,' in run.answer("gift_note").question["diff"]
    assert run.answer("colour").question["text"].startswith("No model is set")


def test_feedback_in_fields_redrafts(shop):
    run = Run(shop, {"changes": [ADD]}).answer('value: "WELCOME"')

    assert 'coupon_code="WELCOME"' in run.question["diff"]
    assert run.answer("approve").state.status == "done"


def test_failing_checks_publish_nothing(shop):
    change = {"action": "set_value", "parameter": "SHIPPING_FEE", "value": "0"}
    run = Run(shop, {"changes": [change]}, auto_approve=True, checks=[CHECK])

    assert (run.state.status, run.state.verified, branches(shop)) == ("failed", False, [])


def test_a_reused_thread_starts_afresh(shop):
    run = Run(shop, {"changes": [ADD]}, auto_approve=True)
    change = {"action": "set_value", "parameter": "VAT_RATE", "value": "21"}
    run.send({"ticket": {"changes": [change]}})

    assert changed_files(shop, run.state.branch) == ["prices.py"]
