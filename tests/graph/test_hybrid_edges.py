"""Each edge of the hybrid graph, driven by a scripted model over HTTP."""

import pytest

from support.model_server import call, prompt_of, reply
from support.repos import branches, changed_files, commit, show
from support.shop import ADD, ADD_FEE, CHECK, TICKET, Run, edit, edited, observations, planned

BREAK = edit("orders.py", '"item": item', '"item": None')
MEND = edit("orders.py", '"item": None', '"item": item')
STRAY = edit("banner.py", "Welcome", "Hello")
FEE_TICKET = "Add STORAGE_FEE, 3, like PACKING_FEE."


def test_a_prose_ticket_takes_two_calls(shop, model):
    model.script(planned(ADD), edited())
    run = Run(shop, TICKET, auto_approve=True, checks=[CHECK])

    assert run.nodes == [
        *("load_ticket", "plan", "requirements", "impact", "draft", "approve"),
        *("edit", "verify", "check_deviation", "open_pr", "confirm"),
    ]
    assert (run.state.status, run.state.verified, run.state.usage["calls"]) == ("done", True, 2)
    assert "gift_note: orders.py" in prompt_of(model.requests[0])
    assert '+        "coupon_code": coupon_code,' in prompt_of(model.requests[1])
    assert [step.thought for step in run.state.steps] == ["A new argument.", "Added the parameter."]


def test_stated_changes_without_prose_need_no_call(shop, model):
    run = Run(shop, {"changes": [ADD]}, auto_approve=True)

    assert (run.state.status, model.requests) == ("done", [])


def test_the_model_gets_the_house_rules(shop, model):
    commit(shop, {"AGENTS.md": "Write British English."})
    model.script(planned(ADD), edited())
    Run(shop, TICKET, auto_approve=True)

    assert "Write British English." in prompt_of(model.requests[1])


def test_a_tool_error_is_an_observation_and_the_model_recovers(shop, model):
    test = 'assert orders.order("hat", coupon_code="A")["coupon_code"] == "A"\nassert prices'
    model.script(
        planned(ADD),
        edited(edit("tests.py", "assert prices.total(9)", test)),
        edited(edit("tests.py", "assert prices", test)),
    )
    run = Run(shop, TICKET, auto_approve=True)

    refused, unfinished = observations(model.requests[2])
    assert "5|assert prices.total(10) >= 18" in refused
    assert unfinished.startswith("Not finished")
    assert changed_files(shop, run.state.branch) == ["orders.py", "tests.py"]


def test_a_failed_check_is_repaired(shop, model):
    model.script(planned(ADD), edited(BREAK), edited(MEND))
    run = Run(shop, TICKET, auto_approve=True, checks=[CHECK])

    assert "AssertionError" in prompt_of(model.requests[2])
    assert (run.state.status, run.state.verified, run.state.repairs) == ("done", True, 1)


def test_repairs_are_bounded(shop, model):
    model.script(planned(ADD), edited(BREAK), edited(edit("orders.py", ": None", ": 0")))
    run = Run(shop, TICKET, auto_approve=True, checks=[CHECK], limits={"repairs": 1})

    assert (run.state.status, branches(shop)) == ("failed", [])
    assert "after 1 repair" in run.state.message


def test_the_same_failing_diff_stops_as_repeating(shop, model):
    model.script(planned(ADD), edited(BREAK))
    model.always(edited())
    run = Run(shop, TICKET, auto_approve=True, checks=[CHECK])

    assert (run.state.status, run.state.loop.stop) == ("failed", "repeating")


def test_a_deviation_is_replanned(shop, model):
    undo = edit("banner.py", "Hello", "Welcome")
    model.script(planned(ADD), edited(STRAY), planned(ADD), edited(undo))
    run = Run(shop, TICKET, auto_approve=True)

    assert "banner.py" in prompt_of(model.requests[2])
    assert (run.state.status, run.state.replans) == ("done", 1)
    assert changed_files(shop, run.state.branch) == ["orders.py"]


def test_replans_are_bounded(shop, model):
    model.script(planned(ADD), edited(STRAY), *[planned(ADD), edited()] * 2)
    run = Run(shop, TICKET, auto_approve=True)

    assert (run.state.status, run.state.replans, branches(shop)) == ("failed", 2, [])
    assert "replan limit" in run.state.message


@pytest.mark.parametrize(
    "excuse", [planned(ADD, files=["banner.py"]), planned(ADD | {"scope": ["order"]})]
)
def test_a_model_cannot_replan_its_deviation_away(shop, model, excuse):
    model.script(planned(ADD), edited(STRAY), excuse)
    run = Run(shop, TICKET, auto_approve=True)

    assert (run.question["topic"], branches(shop)) == ("approve", [])


def test_an_invented_value_sends_the_model_back_to_look(shop, model):
    search = reply(call("search_codebase", pattern="gift_note", why="See its default."))
    model.script(planned(ADD | {"value": '"SAVE10"'}), search, planned(ADD), edited())
    run = Run(shop, TICKET, auto_approve=True)

    assert "does not give the value" in prompt_of(model.requests[1])
    assert {t["function"]["name"] for t in model.requests[1]["tools"]} == {
        "search_codebase",
        "read_file",
        "finish",
    }
    assert run.state.steps[1].thought == "See its default."
    assert b"SAVE10" not in show(shop, run.state.branch, "orders.py")


def test_an_unclear_ticket_is_clarified(shop, model):
    asking = planned(question="What is the argument called?")
    model.script(asking, asking, planned(ADD), edited())
    run = Run(shop, "Orders need a coupon.", auto_approve=True)

    assert (run.question["topic"], run.state.status) == ("clarify", "needs_input")
    assert run.answer("coupon_code").state.status == "done"
    assert "Answer: coupon_code" in prompt_of(model.requests[2])


def test_feedback_is_replanned_and_approved_again(shop, model):
    model.script(planned(ADD), planned(ADD | {"value": '"NEW"'}), edited())
    run = Run(shop, TICKET).answer('The default should be "NEW".')

    assert 'coupon_code="NEW"' in run.question["diff"]
    assert run.answer("approve").state.status == "done"


def test_the_model_cannot_finish_over_an_open_site(shop, model):
    take = call("settle_sites", take=[2])
    model.script(planned(ADD_FEE), edited(), edited(take))
    run = Run(shop, FEE_TICKET, auto_approve=True)

    assert "#2 open" in prompt_of(model.requests[1])
    assert "Still open: #2" in observations(model.requests[2])[0]
    assert show(shop, run.state.branch, "prices.py").count(b"STORAGE_FEE") == 2


def test_the_model_can_undo_a_drafted_edit(shop, model):
    commit(shop, {"export.py": "SHIPPING_FEE = 5\n"})
    change = {"action": "set_value", "parameter": "SHIPPING_FEE", "value": "6"}
    undo = call("settle_sites", skip=[1], why="The ticket leaves exports out.")
    model.script(planned(change), edited(undo))
    run = Run(shop, "Set SHIPPING_FEE to 6, but not for exports.", auto_approve=True)

    assert changed_files(shop, run.state.branch) == ["prices.py"]


def test_a_site_that_was_edited_back_by_hand_can_be_skipped(shop, model):
    commit(shop, {"tests/test_note.py": 'assert send(gift_note="a")\n'})
    rename = {"action": "rename", "parameter": "gift_note", "new_name": "card"}
    ledger = Run(shop, {"changes": [rename]}).state.ledger
    skip = call("settle_sites", skip=[s.id for s in ledger if s.area == "test"], why="Not ours.")
    model.script(
        planned(rename, rename | {"parameter": "giftNote"}),
        edited(edit("tests/test_note.py", "card", "oops"), skip),
        edited(edit("tests/test_note.py", "oops", "gift_note"), skip),
    )
    run = Run(shop, "Rename gift_note to card.", auto_approve=True)

    assert "restore it first" in observations(model.requests[2])[1]
    assert len(run.state.plan.changes) == 1
    assert changed_files(shop, run.state.branch) == ["orders.py"]


def test_a_ticket_that_is_no_parameter_change(shop, model):
    other = {"action": "other", "description": "Greet with Hello."}
    model.script(planned(other, files=["banner.py"]), edited(STRAY))
    run = Run(shop, "The banner should say Hello.", auto_approve=True)

    assert 'TEXT = "Welcome"' in prompt_of(model.requests[1])
    assert show(shop, run.state.branch, "banner.py") == b'TEXT = "Hello"\n'


@pytest.mark.parametrize(
    ("limit", "stop"), [({"steps": 1}, "step limit"), ({"tokens": 10}, "token limit")]
)
def test_a_spent_budget_can_be_enlarged(shop, model, limit, stop):
    model.script(planned(ADD), edited())
    run = Run(shop, TICKET, auto_approve=True, limits=limit)

    assert (run.question["topic"], run.state.loop.stop) == ("budget", stop)
    assert run.answer({"limits": {"steps": 9}}).state.status == "done"
    assert len(model.requests) == 2


def test_without_the_draft_every_site_is_open(shop, model):
    signature = edit("orders.py", "gift_note=None", "gift_note=None, coupon_code=None")
    entry = edit("orders.py", "    }", '        "coupon_code": coupon_code,\n    }')
    model.script(planned(ADD), edited(signature, entry))
    run = Run(shop, TICKET, build={"with_draft": False}, auto_approve=True)

    assert "coupon_code=None" not in prompt_of(model.requests[1])
    assert run.state.status == "done"
