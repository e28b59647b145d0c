"""Servers that refuse, fail, stall or run out of room."""

import socket
import threading
from contextlib import suppress

import pytest

from paramwright.state import ServiceError
from paramwright.tools.services.model import Halt
from support.completions import next_step
from support.model_server import Http, call, refusal, reply

FINE = reply(call("search"))
AT_ONCE = {"Retry-After": "0"}


@pytest.mark.parametrize(
    "answer",
    [
        refusal(400, "Too much.", code="context_length_exceeded"),
        refusal(400, "This model's maximum context length is 4096 tokens."),
        refusal(400, "Your input exceeds the context window of this model."),
        refusal(400, "prompt is too long: 210000 tokens > 200000 maximum"),
        refusal(400, "litellm.ContextWindowExceededError: no room"),
        refusal(400, "The prompt (length 9000) is longer than the maximum model length of 8192."),
        refusal(500, "No room.", type="exceed_context_size_error"),
        Http(400, {"error": "the input length exceeds the context length"}),
        Http(400, [{"error": {"message": "The input token count (9) exceeds the maximum (8)."}}]),
        Http(413, "<h1>Request Entity Too Large</h1>"),
        refusal(200, "This endpoint's maximum context length is 8192 tokens.", code=400),
    ],
)
def test_overflow_halts_at_once_in_any_wording(model, answer):
    model.script(answer)
    with pytest.raises(Halt) as raised:
        next_step()
    assert (raised.value.stop, len(model.requests)) == ("context overflow", 1)


@pytest.mark.parametrize(
    "answer",
    [
        Http(429, {}, AT_ONCE),
        Http(503, "<html>Busy</html>", {"Retry-After": "Thu, 01 Jan 2015 00:00:00 GMT"}),
        refusal(200, "The provider failed.", code=502),
    ],
)
def test_a_passing_failure_is_retried(model, answer):
    model.script(answer, FINE)
    assert next_step().calls


def test_retries_are_bounded(model):
    model.always(Http(500, {"error": {"message": "Down."}}, AT_ONCE))
    with pytest.raises(ServiceError, match="answered 500: Down"):
        next_step()
    assert len(model.requests) == 4


@pytest.mark.parametrize(
    ("answer", "advice"),
    [
        (refusal(401, "Wrong key sk-dummy-model-key."), "Check OPENAI_API_KEY"),
        (refusal(404, "No such model."), "Check PARAMWRIGHT_MODEL"),
        (refusal(429, "Pay up.", code="insufficient_quota"), "no credit"),
        (Http(429, {}, {"Retry-After": "3600"}), "wait of 3600 s"),
        (refusal(400, "Use /v1/responses for tools."), "PARAMWRIGHT_ENDPOINT=responses"),
        (refusal(400, "tiny does not support tools"), "PARAMWRIGHT_PROTOCOL=text"),
        (refusal(200, "Flagged."), "Flagged"),
        (Http(200, {"choices": [{"error": {"message": "Flagged."}}]}), "Flagged"),
        (Http(200, "<html>Sign in</html>"), "OPENAI_BASE_URL"),
        (Http(200, {"choices": []}), "not a completion"),
        (Http(200, []), "not a completion"),
    ],
)
def test_a_lasting_failure_says_what_to_do_without_a_retry(model, answer, advice):
    model.script(answer)
    with pytest.raises(ServiceError, match=advice) as raised:
        next_step()
    assert len(model.requests) == 1
    assert "dummy" not in str(raised.value)


def test_an_error_inside_a_responses_answer_is_read(model, monkeypatch):
    monkeypatch.setenv("PARAMWRIGHT_ENDPOINT", "responses")
    model.script(refusal(200, "Too much.", code="context_length_exceeded"))
    with pytest.raises(Halt, match="Too much"):
        next_step()


def test_a_sampling_temperature_is_given_up_where_it_is_refused(model):
    model.script(refusal(400, "Unsupported parameter: 'temperature'."), FINE)
    assert next_step(temperature=0.7).calls
    assert [request.get("temperature") for request in model.requests] == [0.7, None]


@pytest.fixture
def port(model, monkeypatch):
    """A port of our own as the model's address. Nothing listens on it yet."""
    with socket.socket() as own:
        own.bind(("127.0.0.1", 0))
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{own.getsockname()[1]}/v1")
        yield own


def test_a_server_that_is_not_running_is_named(port):
    with pytest.raises(ServiceError, match=r"127.0.0.1:\d+ could not be reached.*is running"):
        next_step(seconds=0.7)


def test_a_silent_server_times_out(port, monkeypatch):
    port.listen()
    monkeypatch.setenv("PARAMWRIGHT_MODEL_TIMEOUT", "0.2")
    with pytest.raises(ServiceError, match="PARAMWRIGHT_MODEL_TIMEOUT"):
        next_step()


def test_the_time_limit_holds_against_a_server_that_trickles(port):
    ended = threading.Event()

    def trickle():
        with suppress(OSError), port.accept()[0] as client:
            client.sendall(b"HTTP/1.1 200 OK\r\nContent-Length: 9999\r\n\r\n")
            while not ended.wait(0.05):
                client.sendall(b" ")

    port.listen()
    threading.Thread(target=trickle, daemon=True).start()
    with pytest.raises(Halt) as raised:
        next_step(seconds=0.4)
    ended.set()
    assert raised.value.stop == "time limit"
