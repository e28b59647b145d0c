"""What comes back, in both protocols. Nothing unusable is ever taken for a result."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paramwright.tools.services.model import Halt, text_protocol
from paramwright.tools.services.model.wire import Reply, compact
from support.completions import TOOLS, calls_of, next_step, observed
from support.model_server import call, completion, prompt_of, raw_call, reply

A, B = ("search", '{"text":"a"}'), ("search", '{"text":"b"}')


@pytest.fixture
def text_model(model, monkeypatch):
    monkeypatch.setenv("PARAMWRIGHT_PROTOCOL", "text")
    return model


@pytest.mark.parametrize(
    ("answer", "fault"),
    [
        (reply(), "empty"),
        (reply(text=None), "empty"),
        (reply(text="<think>Never ends"), "empty"),
        (reply(text="All done!"), "not prose"),
        (reply(text=None, refusal="I will not."), "not prose"),
        (reply(text='<tool_call>{"name": "search"}</tool_call>'), "--tool-call-parser"),
        (reply(text='{"name": "search", "arguments": {}}'), "PARAMWRIGHT_PROTOCOL=text"),
        (reply(text="[TOOL_CALLS]search{}"), "--jinja"),
        (completion(reply(call("search"), raw_call("search", '{"te')), None, "length"), "cut"),
    ],
)
def test_an_unusable_reply_is_a_fault_that_still_counts(model, answer, fault):
    model.script(answer)
    step = next_step()
    assert fault in step.fault
    assert not step.calls
    assert step.tokens > 0


@pytest.mark.parametrize(
    ("arguments", "kept"),
    [
        ('{"text": "cut', '{"text": "cut'),
        ({"text": "a"}, A[1]),
        ("", "{}"),
        (None, "{}"),
        ("7", "7"),
    ],
)
def test_odd_arguments_reach_the_loop(model, arguments, kept):
    model.script(completion(reply(raw_call("search", arguments))))
    assert calls_of(next_step()) == [("search", kept)]


@pytest.mark.parametrize(
    ("text", "thought"),
    [
        ("<think>Private.</think>\nLook.", "Look."),
        ("Private.\n</think>\n\nLook.", "Look."),
        ("It strips `</think>`.", "It strips `</think>`."),
        (
            [{"type": "thinking", "thinking": "Private."}, {"type": "text", "text": "Look."}],
            "Look.",
        ),
    ],
)
def test_reasoning_stays_out_of_the_thought(model, text, thought):
    model.script(reply(call("search"), text=text))
    assert next_step().thought == thought


def test_reasoning_in_the_text_names_the_server_setting_once(model, monkeypatch, caplog):
    monkeypatch.setenv("PARAMWRIGHT_MODEL", "leaky")
    model.always(reply(call("search"), text="<think>Private.</think>"))
    next_step(next_step())
    assert caplog.text.count("--reasoning-parser") == 1


def test_tokens_are_estimated_where_the_server_gives_none(model):
    model.script(completion(reply(text="word " * 400)))
    assert 1500 <= next_step(brief="word " * 800, tools=[]).tokens <= 1600


@pytest.mark.parametrize("read", [3000, 8192], ids=["far too few", "exactly a window"])
def test_a_prompt_that_the_server_cut_halts(model, read):
    model.script(completion(reply(call("search")), {"prompt_tokens": read}))
    with pytest.raises(Halt, match="OLLAMA_CONTEXT_LENGTH") as raised:
        next_step(brief="total = price * count\n" * 2000)
    assert raised.value.stop == "context overflow"


def test_a_count_that_does_not_grow_with_the_history_halts(model):
    counts = [1500, 1550, 2300, 1550]
    model.script(*(completion(reply(call("search")), {"prompt_tokens": n}) for n in counts))
    first = observed(next_step(brief="word " * 1000), "word " * 800)
    with pytest.raises(Halt, match="cut the prompt"):
        next_step(first, brief="word " * 1000)
    assert next_step(first, brief="word " * 1000).calls
    assert next_step(first, brief="word " * 600).calls, "a trimmed history may well count less"


@pytest.mark.parametrize(
    ("brief", "usage"),
    [
        ((" " * 40 + "pass\n" + "-" * 80 + "\n") * 500, {"prompt_tokens": 2500}),
        ("1,2," * 2000, {"prompt_tokens": 2000}),
        ("word " * 3000, {"prompt_tokens": 20, "prompt_tokens_details": {"cached_tokens": 3000}}),
    ],
    ids=["few tokens a byte", "counted by bytes", "cached"],
)
def test_a_whole_prompt_is_not_taken_for_a_cut_one(model, brief, usage):
    model.script(completion(reply(call("search")), usage))
    assert next_step(brief=brief).calls


@pytest.mark.parametrize(
    ("text", "calls"),
    [
        ('Thought: Look.\nAction: search {"text": "a"}\nAction: search {"text": "b"}', [A, B]),
        ('Thought: Look.\nAction: search {"text":"a"}\nObservation: Made up\nAction: finish', [A]),
        ("Thought 1: Look.\nAction 1: Search[a]", [A]),
        ('**Thought:** Look.\n**Action:** `search`\n```json\n{\n "text": "a"\n}\n```', [A]),
        ('Look.\r\nAction: search\r\nAction Input: {"text": "a"}', [A]),
        ('```\nThought: Look.\nAction: search({"text": "a"})\n```', [A]),
        ("Thought: Look.\nAction: search", [("search", "{}")]),
        ('Thought: Look.\nAction: search {"text": "cu', [("search", '{"text": "cu')]),
        (
            'Thought: Look.\nAction: search {"text": "x\nObservation: </think>"}',
            [("search", '{"text":"x\\nObservation: </think>"}')],
        ),
    ],
)
def test_actions_are_read_as_models_write_them(text_model, text, calls):
    text_model.script(reply(text=text))
    step = next_step()
    assert (step.thought, calls_of(step), step.fault) == ("Look.", calls, None)


@pytest.mark.parametrize("text", ["It is done.", "Observation: found\nAction: search {}"])
def test_text_with_no_real_action_is_a_fault(text_model, text):
    text_model.script(reply(text=text))
    step = next_step()
    assert "Action:" in step.fault
    assert not step.calls


def test_a_cut_reply_is_used_only_where_its_actions_were_whole(text_model):
    action = 'Action: search {"text":"a"}\n'
    for rest in ("Observation: and on and", "Action: search"):
        text_model.script(completion(reply(text=action + rest), None, "length"))
    assert calls_of(next_step()) == [A]
    assert not next_step().calls


def test_the_text_protocol_sends_plain_turns_and_no_invented_observation(text_model):
    text_model.always(reply(text='Thought: Look.\nAction: search {"text":"a"}\nObservation: Fake'))
    next_step(observed(next_step()))
    sent = text_model.requests[1]
    assert not {"tools", "stop"} & set(sent)
    assert "search: Find text." in sent["messages"][0]["content"]
    assert sent["messages"][2:] == [
        {"role": "assistant", "content": 'Thought: Look.\nAction: search {"text":"a"}'},
        {"role": "user", "content": "Observation: Seen."},
    ]


def test_without_thoughts_none_is_asked_for_or_kept(text_model):
    text_model.script(reply(text="Thought: Look.\nAction: search[a]"))
    assert next_step(thoughts=False).thought == ""
    assert "Thought" not in prompt_of(text_model.requests[0])


@settings(max_examples=100, derandomize=True, database=None, deadline=None)
@given(st.lists(st.text() | st.sampled_from(["\nAction: x", "\nObservation:", "}"]), min_size=1))
def test_any_arguments_survive_the_text_protocol(texts):
    wanted = [("search", compact({"text": text})) for text in texts]
    text = "\n".join(f"Action: {name} {arguments}" for name, arguments in wanted)
    assert calls_of(text_protocol.read(Reply(text, [], {}, False, 0, 0, 0), text, TOOLS)) == wanted
