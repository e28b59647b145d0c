"""A scripted OpenAI-compatible model server on loopback."""

import json
import threading
from dataclasses import dataclass, field
from urllib.parse import urlencode

from .http_server import HttpServer


def call(name, /, **arguments):
    return raw_call(name, json.dumps(arguments, ensure_ascii=False))


def raw_call(name, arguments, **fields):
    """A call whose arguments are sent as given, so that they can be broken."""
    return {"type": "function", "function": {"name": name, "arguments": arguments}, **fields}


def reply(*calls, text="", **fields):
    message = {"role": "assistant", "content": text, **fields}
    return message | {"tool_calls": list(calls)} if calls else message


@dataclass
class Http:
    """A whole HTTP response, in place of a reply. A body that is no string is sent as JSON."""

    status: int
    body: object
    headers: dict = field(default_factory=dict)


def completion(message, usage=None, finish_reason="stop"):
    choice = {"index": 0, "message": message, "finish_reason": finish_reason}
    body = {"id": "scripted", "object": "chat.completion", "choices": [choice], "usage": usage}
    return Http(200, body)


def refusal(status, message, **fields):
    return Http(status, {"error": {"message": message, **fields}})


def prompt_of(request):
    """All the text of a request's messages."""
    return "\n".join(message.get("content") or "" for message in request["messages"])


class ModelServer(HttpServer):
    """Answers with the script's replies in order. Each may be a function of the request."""

    def __init__(self):
        super().__init__()
        self.url = f"{self.origin}/v1"
        self.requests, self.headers, self.paths = [], [], []
        self.replies = []
        self._otherwise = refusal(400, "The script has no reply left.")
        self._lock = threading.Lock()

    def script(self, *replies):
        self.replies.extend(replies)

    def always(self, answer):
        """The reply to every request once the script has run out."""
        self._otherwise = answer

    def respond(self, request):
        path = f"{request.path}?{urlencode(request.query)}".removesuffix("?")
        answer = self._answer(path, request.headers, request.json)
        return answer.status, answer.body, answer.headers

    def _answer(self, path, headers, request):
        with self._lock:
            self.requests.append(request)
            self.headers.append(headers)
            self.paths.append(path)
            number = len(self.requests)
            answer = self.replies.pop(0) if self.replies else self._otherwise
        answer = answer(request) if callable(answer) else answer
        if isinstance(answer, Http):
            return answer
        if calls := answer.get("tool_calls"):
            answer = answer | {
                "tool_calls": [{"id": f"call_{number}_{i}"} | c for i, c in enumerate(calls)]
            }
        sent, received = (len(json.dumps(v, ensure_ascii=False)) // 4 for v in (request, answer))
        usage = {"prompt_tokens": sent, "completion_tokens": received}
        return completion(answer, usage | {"total_tokens": sent + received})
