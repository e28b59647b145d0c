"""The `ask` graph, through each strategy and each fallback."""

import json

import pytest

from paramwright.graph.ask import build, graph
from paramwright.state import BadInput
from paramwright.tools.agent import READING
from support.model_server import call, prompt_of, refusal, reply
from support.repos import branches, git, make_repo

SEARCH = reply(call("search_codebase", pattern="TIMEOUT"), text="Find the setting.")


def finish(answer):
    return reply(call("finish", answer=answer))


def samples(*answers):
    return [reply(text=f"Reasoning {n}.\nAnswer: {answer}") for n, answer in enumerate(answers)]


@pytest.fixture(scope="module")
def repo(tmp_path_factory):
    files = {
        "app/config.py": 'HOST = "db.internal:5432"\nTIMEOUT = 30\nRETRIES = 2\n',
        "설정 메모.md": "TIMEOUT is in seconds.\n",
        ".env": "KEY=not-for-the-model\n",
    }
    return make_repo(tmp_path_factory.mktemp("asked"), files)


@pytest.fixture
def ask(repo):
    return lambda **given: graph.invoke({"question": "The timeout?", "repo": str(repo), **given})


def test_react_answers_with_checked_citations_and_changes_nothing(model, ask, repo):
    model.script(SEARCH, finish("30 (`app/config.py:2`), in seconds: 설정 메모.md:1."))
    result = ask()
    assert (result["status"], result["observed"], result["notes"]) == ("done", True, [])
    assert [(c["path"], c["line"], c["text"], c["problem"]) for c in result["citations"]] == [
        ("app/config.py", 2, "TIMEOUT = 30", None),
        ("설정 메모.md", 1, "TIMEOUT is in seconds.", None),
    ]
    offered = [tool["function"]["name"] for tool in model.requests[0]["tools"]]
    assert offered == ["search_codebase", "read_file", "finish"]
    assert (branches(repo), git(repo, "status", "--porcelain")) == ([], "")


@pytest.mark.parametrize(
    ("place", "problem"),
    [
        ("app/config.py:9", "the file has lines 1 to 3"),
        ("app/config.py:2-3", "no observation showed it"),
        (".env:1", "no observation showed it"),
        ("app/settings.py:2", "no such file"),
    ],
)
def test_a_false_citation_goes_back_once_and_is_then_labelled(model, ask, place, problem):
    model.script(SEARCH, *[finish(f"30, see {place}")] * 2)
    result = ask()
    assert f"{place}: {problem}" in prompt_of(model.requests[2])
    assert result["notes"] == [f"Citations that code could not confirm: {place}: {problem}."]
    assert "not-for-the-model" not in json.dumps([result, model.requests])


def test_addresses_and_times_are_no_citations_and_a_bare_file_name_is_one(model, ask):
    answer = "db.internal:5432 or http://example.org:80 at 10:30 (config.py:1-2)"
    model.script(reply(call("read_file", path="./app/config.py")), finish(answer))
    cited = [(c["path"], c["end_line"], c["problem"]) for c in ask()["citations"]]
    assert cited == [("app/config.py", 2, None)]


@pytest.mark.parametrize("before", [[], [reply(call("read_file", path="absent.py"))]])
def test_an_answer_that_rests_on_no_observation_is_labelled(model, ask, before):
    model.script(*before, finish("Probably 60."))
    result = ask()
    assert not result["observed"]
    assert "no observation" in result["notes"][0]


def test_an_answer_written_before_its_observation_is_refused(model, ask):
    early = reply(call("search_codebase", pattern="TIMEOUT"), call("finish", answer="60"))
    model.script(early, finish("30"))
    result = ask()
    assert (result["answer"], result["notes"]) == ("30", ["The answer cites no line."])


def test_act_neither_asks_for_thoughts_nor_keeps_them(model, ask):
    model.script(SEARCH, finish("30, app/config.py:2"))
    assert ask(strategy="act")["answered_by"] == "act"
    assert '"why"' not in json.dumps(model.requests[0]["tools"])
    assert "Find the setting." not in prompt_of(model.requests[1])


def test_react_works_in_the_text_protocol(model, ask, monkeypatch):
    monkeypatch.setenv("PARAMWRIGHT_PROTOCOL", "text")
    model.script(
        reply(text="Thought: Look.\nAction: search_codebase[TIMEOUT]\nObservation: It is 60."),
        reply(text="Thought: Found.\nAction: Finish[30, app/config.py:2]"),
    )
    result = ask()
    assert (result["answer"], result["notes"]) == ("30, app/config.py:2", [])


def test_cot_has_no_tools_and_must_end_with_an_answer(model, ask):
    model.script(reply(text="Hard to say."), *samples("60"))
    result = ask(strategy="cot")
    assert (result["answer"], result["observed"], result["usage"]["calls"]) == ("60", False, 2)
    assert not {"tools", "temperature"} & set(model.requests[0])


def test_cot_sc_takes_the_majority_of_independent_samples(model, ask):
    model.script(*samples("-1", "The `Limit`.", "1", "limit", "**LIMIT**"))
    result = ask(strategy="cot-sc")
    assert list(result["votes"].values()) == [3, 1, 1]
    assert result["answer"] == "The `Limit`."
    assert model.requests == [model.requests[0]] * 5
    assert model.requests[0]["temperature"] == 0.7


def test_react_falls_back_to_cot_sc_at_its_step_limit_only(model, ask):
    options = {"strategy": "react-then-cot-sc", "samples": 3, "limits": {"steps": 1}}
    model.script(SEARCH, *samples("60", "60", "10"), finish("30"))
    result = ask(**options)
    assert (result["answer"], result["answered_by"], result["observed"]) == ("60", "cot-sc", False)
    assert "step limit" in result["notes"][0]
    assert ask(**options)["answered_by"] == "react"


@pytest.mark.parametrize(
    ("votes", "answer", "by"), [("aabc", "a", "cot-sc"), ("aabcd", "30", "react")]
)
def test_cot_sc_falls_back_to_react_under_half_of_the_votes(model, ask, votes, answer, by):
    model.script(*samples(*votes), SEARCH, finish("30"))
    result = ask(strategy="cot-sc-then-react", samples=len(votes), limits={"steps": 2})
    assert (result["answer"], result["answered_by"]) == (answer, by)


def test_a_losing_vote_is_no_answer_when_the_fallback_fails(model, ask):
    model.script(*samples("a", "b", "c"))
    model.always(SEARCH)
    result = ask(strategy="cot-sc-then-react", samples=3)
    assert (result["status"], result["stop"], result["answer"]) == ("failed", "repeating", "")


def test_samples_stop_at_the_token_limit_and_say_so(model, ask):
    model.script(*samples("a"))
    result = ask(strategy="cot-sc", limits={"tokens": 1})
    assert "1 of 5 votes. Sampling ended early: token limit." in result["notes"][-1]


@pytest.mark.parametrize(
    "strategy", ["react", "act", "cot", "cot-sc", "react-then-cot-sc", "cot-sc-then-react"]
)
@pytest.mark.parametrize(
    ("answer", "stop"),
    [
        (reply(text="Well, well."), "malformed replies"),
        (refusal(400, "prompt is too long"), "context overflow"),
    ],
)
def test_a_useless_model_gets_a_named_stop(model, ask, strategy, answer, stop):
    model.always(answer)
    result = ask(strategy=strategy)
    assert (result["status"], result["stop"]) == ("failed", stop)
    assert stop in result["message"]
    assert len(model.requests) <= 6


def test_own_tools_can_join_ours_and_their_failures_are_observed(model, repo):
    def deployed_value(name: str) -> int:
        """A setting's value in production."""
        return {"TIMEOUT": 45}[name]

    calls = [call("deployed_value", name=name) for name in ("TIMEOUT", "OTHER")]
    model.script(reply(*calls), SEARCH, finish("45, not 30 as in app/config.py:2"))
    result = build(tools=[*READING, deployed_value]).invoke({"question": "?", "repo": str(repo)})
    assert "45\nKeyError: 'OTHER'" in prompt_of(model.requests[1])
    assert result["citations"][0]["problem"] is None


def test_tools_that_cannot_work_are_refused():
    async def fetch(): ...

    for tools in ([fetch], ["search"], [finish], [samples, samples]):
        with pytest.raises(BadInput):
            build(tools=tools)


def test_bad_input_is_refused_before_any_call(model, ask, monkeypatch):
    with pytest.raises(BadInput, match="empty"):
        ask(question=" ")
    monkeypatch.delenv("PARAMWRIGHT_MODEL")
    with pytest.raises(BadInput, match="PARAMWRIGHT_MODEL"):
        ask()
    assert not model.requests


def test_the_fallbacks_are_edges():
    edges = {(edge.source, edge.target) for edge in graph.get_graph().edges}
    assert {("react", "sample"), ("vote", "react")} <= edges
