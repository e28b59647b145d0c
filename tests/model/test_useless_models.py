"""In every pattern and protocol, a model that gets nowhere is stopped early and by name."""

import json

import pytest

from support.example_run import PATTERNS, run_example
from support.model_server import call, raw_call, reply
from support.repos import branches

SEARCH = {"pattern": "MTG_AMT"}
USELESS = {
    "rambles": ("native", reply(text="Let me think about mortgages. " * 40), "malformed replies"),
    "is silent": ("native", reply(), "malformed replies"),
    "breaks its JSON": ("native", reply(raw_call("read_file", '{"pa')), "malformed replies"),
    "repeats": ("native", reply(call("search_codebase", **SEARCH)), "repeating"),
    "rambles as text": (
        "text",
        reply(text="Thought: Hm.\nObservation: Done."),
        "malformed replies",
    ),
    "repeats as text": (
        "text",
        reply(text=f"Action: search_codebase {json.dumps(SEARCH)}"),
        "repeating",
    ),
}


@pytest.mark.parametrize("pattern", PATTERNS)
@pytest.mark.parametrize(("protocol", "answer", "stop"), USELESS.values(), ids=USELESS)
def test_it_is_stopped_within_twelve_calls(
    model, tmp_path, monkeypatch, pattern, protocol, answer, stop
):
    monkeypatch.setenv("PARAMWRIGHT_PROTOCOL", protocol)
    model.always(answer)
    result = run_example(pattern, tmp_path / "loans")
    assert result["status"] == "failed"
    assert stop in result["message"]
    assert result["usage"]["calls"] == len(model.requests) <= 12
    assert branches(tmp_path / "loans") == []
