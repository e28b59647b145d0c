"""In every pattern and protocol, a model that gets nowhere is stopped early and by name."""

import json

import pytest

from support.example_run import PATTERNS, run_example
from support.model_server import call, raw_call, reply
from support.repos import branches

SEARCH = {"pattern": "MTG_AMT"}
CHANGE = {"action": "add", "parameter": "PRIOR_MTG_AMT", "type": "int", "value": "0"}
PLAN = {"changes": [CHANGE], "steps": ["Add it."]}

MALFORMED = "malformed replies"
USELESS = {
    "rambles": (reply(text="Let me think about mortgages. " * 40), MALFORMED),
    "is silent": (reply(), MALFORMED),
    "breaks its JSON": (reply(raw_call("read_file", '{"pa')), MALFORMED),
    "repeats": (reply(call("search_codebase", **SEARCH)), "repeating"),
}


def assert_stopped(model, pattern, repo, stop):
    result = run_example(pattern, repo)
    assert result["status"] == "failed"
    assert stop in result["message"]
    assert result["usage"]["calls"] == len(model.requests) <= 12
    assert branches(repo) == []


@pytest.mark.parametrize("pattern", PATTERNS)
@pytest.mark.parametrize("protocol", ["native", "text"])
def test_a_model_that_is_useless_from_the_start(model, tmp_path, monkeypatch, pattern, protocol):
    monkeypatch.setenv("PARAMWRIGHT_PROTOCOL", protocol)
    model.always(reply(text="Thought: Hm.\nObservation: All done."))
    assert_stopped(model, pattern, tmp_path / "loans", MALFORMED)


@pytest.mark.parametrize("pattern", PATTERNS)
@pytest.mark.parametrize(("answer", "stop"), USELESS.values(), ids=USELESS)
def test_a_model_that_can_only_plan(model, tmp_path, pattern, answer, stop):
    """The costliest kind, since every replan gives it a fresh start."""

    def plan_or_fail(request):
        is_planner = "expect" in json.dumps(request["tools"])
        return reply(call("finish", **PLAN)) if is_planner else answer

    model.always(plan_or_fail)
    assert_stopped(model, pattern, tmp_path / "loans", stop)
