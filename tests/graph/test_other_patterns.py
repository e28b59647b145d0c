"""Pure ReAct and Plan-and-Execute, behind the same safeguards as the hybrid."""

from paramwright.graph import plan_execute, react
from support.model_server import call, prompt_of, reply
from support.repos import branches, changed_files, show
from support.shop import ADD, CHECK, TICKET, Run, edit, observations, planned

SIGNATURE = edit("orders.py", "gift_note=None", "gift_note=None, coupon_code=None")
ENTRY = edit("orders.py", "    }", '        "coupon_code": coupon_code,\n    }')
BREAK = edit("orders.py", '"item": item', '"item": None')
MEND = edit("orders.py", '"item": None', '"item": item')
CREATE_PR = call("create_pr", title="Add coupon_code", body="As asked.", changes=[ADD])
STEPS = ["Take the argument", "Pass it on"]


def step_done(*calls, **result):
    return reply(*calls, call("finish", **{"result": "Done."} | result))


def test_react_goes_through_approval_and_checks(shop, model):
    model.script(reply(call("read_file", path="orders.py")), reply(SIGNATURE, ENTRY, CREATE_PR))
    run = Run(shop, TICKET, react, checks=[CHECK])

    assert (run.question["topic"], branches(shop)) == ("approve", [])
    run.answer("approve")
    assert (run.state.status, run.state.verified) == ("done", True)


def test_react_sees_a_failed_check_as_the_observation_of_create_pr(shop, model):
    model.script(reply(SIGNATURE, ENTRY, BREAK, CREATE_PR), reply(MEND, CREATE_PR))
    run = Run(shop, TICKET, react, checks=[CHECK], auto_approve=True)

    assert "AssertionError" in observations(model.requests[1])[-1]
    assert run.state.status == "done"


def test_react_sees_a_missed_site(shop, model):
    model.script(reply(SIGNATURE, CREATE_PR), reply(ENTRY, CREATE_PR))
    run = Run(shop, TICKET, react, auto_approve=True)

    assert "orders.py" in observations(model.requests[1])[-1]
    assert (run.state.status, run.state.replans) == ("done", 1)


def test_react_can_ask(shop, model):
    model.script(reply(call("finish", question="Optional?")), reply(SIGNATURE, ENTRY, CREATE_PR))
    run = Run(shop, TICKET, react, auto_approve=True).answer("It is optional.")

    assert "It is optional." in observations(model.requests[1])[-1]
    assert run.state.status == "done"


def test_each_step_starts_afresh_with_the_results_before_it(shop, model):
    first = step_done(SIGNATURE, result="It comes last.")
    model.script(planned(ADD, steps=STEPS), first, reply(ENTRY, CREATE_PR))
    run = Run(shop, TICKET, plan_execute, auto_approve=True, checks=[CHECK])

    assert observations(model.requests[2]) == []
    assert "Take the argument => It comes last." in prompt_of(model.requests[2])
    assert (run.state.status, run.state.verified) == ("done", True)


def test_a_failed_step_is_undone_and_retried_alone(shop, model):
    failed = step_done(BREAK, result="Wrong line.", failed=True)
    model.script(planned(ADD, steps=STEPS), step_done(SIGNATURE), failed, step_done(ENTRY))
    run = Run(shop, TICKET, plan_execute, auto_approve=True)

    assert "Wrong line." in prompt_of(model.requests[3])
    assert b'"item": item' in show(shop, run.state.branch, "orders.py")


def test_a_step_that_fails_twice_is_replanned(shop, model):
    failed = step_done(result="No such function.", failed=True)
    whole = step_done(SIGNATURE, ENTRY)
    model.script(planned(ADD, steps=STEPS), failed, failed, planned(ADD), whole)
    run = Run(shop, TICKET, plan_execute, auto_approve=True)

    assert "A step failed: No such function." in prompt_of(model.requests[3])
    assert changed_files(shop, run.state.branch) == ["orders.py"]


def test_the_executor_repairs_a_failed_check(shop, model):
    model.script(planned(ADD), step_done(SIGNATURE, ENTRY, BREAK), step_done(MEND))
    run = Run(shop, TICKET, plan_execute, auto_approve=True, checks=[CHECK])

    assert (run.state.status, run.state.repairs) == ("done", 1)
