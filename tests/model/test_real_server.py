"""A real server, such as llama.cpp with a tiny model. This tests our guards, not its accuracy."""

import os
from typing import get_args

import pytest

from paramwright.cli.demo import copy_example
from paramwright.graph.ask import graph as ask
from paramwright.state import Stop
from paramwright.state.ask import Strategy
from paramwright.tools.services.model import Halt
from support.completions import next_step
from support.example_run import PATTERNS, run_example
from support.repos import branches, show

# Read now, because each test starts without our variables.
URL = os.environ.get("PARAMWRIGHT_TEST_LLAMA_URL", "")
STOPS = [stop for stop in get_args(Stop) if stop != "finished"]
LIMITS = {"steps": 12, "seconds": 300}

pytestmark = pytest.mark.skipif(not URL, reason="PARAMWRIGHT_TEST_LLAMA_URL is not set")


@pytest.fixture(autouse=True, params=["native", "text"])
def protocol(request, isolated, monkeypatch):
    monkeypatch.setenv("PARAMWRIGHT_MODEL", "local")
    monkeypatch.setenv("OPENAI_BASE_URL", URL)
    monkeypatch.setenv("PARAMWRIGHT_PROTOCOL", request.param)
    monkeypatch.setenv("PARAMWRIGHT_MAX_OUTPUT_TOKENS", "200")


@pytest.mark.parametrize("pattern", PATTERNS)
def test_a_ticket_ends_correct_or_with_a_named_stop(pattern, tmp_path):
    repo = tmp_path / "loans"
    result = run_example(pattern, repo, limits=LIMITS)
    print(result["status"], result["usage"], result["message"])
    if result["status"] == "done":
        constants = {}
        exec(show(repo, result["branch"], "constants.py"), constants)
        assert constants["PARAMETER_TYPES"]["PRIOR_MTG_AMT"] is int
        assert constants["DEFAULTS"]["PRIOR_MTG_AMT"] == 0
        assert b"PRIOR_MTG_AMT" in show(repo, result["branch"], "services.py")
    else:
        assert result["status"] == "needs_input" or any(s in result["message"] for s in STOPS)
        assert branches(repo) == []


@pytest.mark.parametrize("strategy", get_args(Strategy))
def test_a_question_ends_confirmed_labelled_or_with_a_named_stop(strategy, tmp_path):
    asked = {"question": "What is the default of BRANCH_CD?", "repo": str(copy_example(tmp_path))}
    result = ask.invoke({**asked, "strategy": strategy, "samples": 3, "limits": LIMITS})
    print(result["status"], result["usage"], result["message"] or result["answer"], result["notes"])
    if result["status"] == "done":
        confirmed = result["citations"] and not any(c["problem"] for c in result["citations"])
        assert confirmed or result["notes"]
    else:
        assert result["stop"] in STOPS


def test_a_prompt_beyond_the_window_is_a_named_stop():
    with pytest.raises(Halt) as raised:
        next_step(brief="1 2 3 4 " * 100_000, seconds=300)
    assert raised.value.stop == "context overflow"
