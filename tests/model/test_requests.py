"""What is sent: no more than needed, valid for strict servers, and free of secrets."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from paramwright.state import BadInput, Step
from support.completions import TOOLS, calls_of, next_step, observed, step_with
from support.model_server import Http, call, prompt_of, reply


@pytest.mark.parametrize("name", ["plain", "gpt-5.6-codex", "gpt-6", "o1"])
def test_the_name_of_the_model_changes_neither_endpoint_nor_tools(model, monkeypatch, name):
    monkeypatch.setenv("PARAMWRIGHT_MODEL", name)
    model.script(reply(call("search", text="a"), text="Look first."))
    step = next_step()
    assert (step.thought, calls_of(step)) == ("Look first.", [("search", '{"text": "a"}')])
    assert model.paths == ["/v1/chat/completions"]
    assert model.requests[0]["tools"] == [{"type": "function", "function": TOOLS[0]}]
    assert set(model.requests[0]) == {"model", "stream", "messages", "tools"}


def test_settings_are_sent_as_given(model, monkeypatch):
    monkeypatch.setenv("PARAMWRIGHT_MODEL", "gpt-5.6")
    monkeypatch.setenv("PARAMWRIGHT_TEMPERATURE", "0")
    monkeypatch.setenv("PARAMWRIGHT_MAX_OUTPUT_TOKENS", "99")
    monkeypatch.setenv("PARAMWRIGHT_REASONING_EFFORT", "low")
    model.script(reply(text="Yes."))
    assert next_step(tools=[]).thought == "Yes."
    sent = model.requests[0]
    assert (sent["temperature"], sent["max_tokens"], sent["reasoning_effort"]) == (0, 99, "low")
    assert not {"tools", "max_completion_tokens"} & set(sent)


def test_a_local_server_needs_no_key_and_a_pasted_path_is_forgiven(model, monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY")
    monkeypatch.setenv("OPENAI_BASE_URL", f"{model.url}/chat/completions/")
    model.script(reply(call("search")))
    assert next_step().calls
    assert model.paths == ["/v1/chat/completions"]


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("PARAMWRIGHT_PROTOCOL", "json"),
        ("PARAMWRIGHT_TEMPERATURE", "warm"),
        ("PARAMWRIGHT_MODEL_TIMEOUT", "0"),
        ("OPENAI_BASE_URL", "localhost"),
        ("OPENAI_API_KEY", "sk-dummy\nkey"),
        ("PARAMWRIGHT_MODEL", ""),
    ],
)
def test_a_bad_setting_is_named_and_not_quoted(model, monkeypatch, variable, value):
    monkeypatch.setenv(variable, value)
    with pytest.raises(BadInput, match=variable) as raised:
        next_step()
    assert "dummy" not in str(raised.value)
    assert not model.requests


def test_a_history_of_bad_replies_is_valid_for_a_strict_server(model):
    model.script(reply(call("search")))
    next_step(
        step_with('{"text": "cut', id="same", observation="Bad arguments."),
        step_with("[1]", name="no such.tool", id="same", observation=""),
        step_with('{"text": "\\ud83d"}'),
        Step(fault="Your reply was empty."),
        Step(thought="On and on. " * 500, fault="Call a tool."),
    )
    messages = model.requests[0]["messages"][2:]
    calls = [call for message in messages for call in message.get("tool_calls", [])]
    assert [message["role"] for message in messages] == (
        ["assistant", "tool"] * 3 + ["assistant", "user"] * 2
    )
    assert [json.loads(c["function"]["arguments"]) for c in calls] == [{}, {}, {"text": "?"}]
    assert calls[1]["function"]["name"] == "no_such_tool"
    assert len({c["id"] for c in calls}) == 3
    assert [c["id"] for c in calls] == [m["tool_call_id"] for m in messages if m["role"] == "tool"]
    assert all(0 < len(m["content"]) <= 300 for m in messages if "tool_calls" not in m)


def test_a_thought_that_the_model_did_not_write_is_not_sent_back(model):
    model.script(reply(call("search")), reply(call("search")))
    next_step(observed(next_step()).but(thought="Supplied by the loop."))
    assert "Supplied" not in prompt_of(model.requests[1])


@pytest.mark.parametrize(
    "fields",
    [
        {"reasoning_content": "Hm."},
        {"reasoning": "Hm."},
        {"reasoning_details": [{"type": "reasoning.encrypted", "data": "AAAA"}]},
        {"thinking_blocks": [{"type": "thinking", "thinking": "Hm.", "signature": "AAAA"}]},
    ],
)
def test_provider_fields_go_back_where_they_came_from(model, fields):
    signature = {"extra_content": {"google": {"thought_signature": "BBBB"}}}
    model.script(reply(call("search"), call("search") | signature, **fields), reply(call("search")))
    first = next_step()
    next_step(Step.model_validate_json(observed(first).model_dump_json()))
    sent = model.requests[1]["messages"][2]
    assert first.thought == ""
    assert fields.items() <= sent.items()
    assert [c.get("extra_content") for c in sent["tool_calls"]] == [None, *signature.values()]


def test_the_responses_api_gets_its_reasoning_back_and_stores_nothing(model, monkeypatch):
    monkeypatch.setenv("PARAMWRIGHT_ENDPOINT", "responses")
    monkeypatch.setenv("PARAMWRIGHT_MAX_OUTPUT_TOKENS", "99")
    reasoning = {"type": "reasoning", "id": "rs_1", "summary": [], "encrypted_content": "AAAA"}
    said = {"type": "message", "id": "m_1", "content": [{"type": "output_text", "text": "Look."}]}
    called = {"type": "function_call", "call_id": "c_1", "name": "search", "arguments": "{}"}
    usage = {"input_tokens": 30, "output_tokens": 12, "total_tokens": 42}
    body = {"id": "r_1", "status": "completed", "output": [reasoning, said, called], "usage": usage}
    cut = {"status": "incomplete", "incomplete_details": {"reason": "max_output_tokens"}}
    model.script(Http(200, body), Http(200, body | cut))

    step = next_step()
    assert (step.thought, calls_of(step), step.tokens) == ("Look.", [("search", "{}")], 42)
    assert "output limit" in next_step(observed(step)).fault
    sent = model.requests[1]
    assert model.paths == ["/v1/responses"] * 2
    assert (sent["store"], sent["max_output_tokens"]) == (False, 99)
    assert sent["input"][2] == reasoning
    assert sent["input"][3]["content"][0]["text"] == "Look."
    assert sent["input"][4:] == [
        called,
        {"type": "function_call_output", "call_id": "c_1", "output": "Seen."},
    ]


@pytest.mark.parametrize("protocol", ["native", "text"])
def test_no_secret_is_sent_outside_the_header(model, monkeypatch, protocol):
    secret = "ghp-dummy-forge-token"
    monkeypatch.setenv("GITHUB_TOKEN", secret)
    monkeypatch.setenv("PARAMWRIGHT_PROTOCOL", protocol)
    model.script(reply(text=secret))
    earlier = step_with(json.dumps({"text": secret}), observation=secret).but(thought=secret)
    step = next_step(earlier, Step(fault=secret), brief=f"Use {secret} and sk-dummy-model-key.")
    assert "dummy" not in json.dumps(model.requests) + step.model_dump_json()
    assert model.headers[0]["Authorization"] == "Bearer sk-dummy-model-key"


def test_threads_get_their_own_replies(model):
    model.always(lambda request: reply(text=request["messages"][1]["content"]))
    briefs = [f"Job {number}" for number in range(12)]
    with ThreadPoolExecutor(12) as pool:
        assert list(pool.map(lambda b: next_step(brief=b, tools=[]).thought, briefs)) == briefs


def test_asking_whether_a_model_is_set_loads_no_client():
    code = (
        "import sys, paramwright.tools.services.model as m;"
        "print(m.model_is_set(), {'openai', 'langchain_core'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False set()\n"
