"""What every stand-in for a remote service shares: loopback HTTP, a record, and planned faults."""

import json
import threading
from contextlib import suppress
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit


class Request(NamedTuple):
    method: str
    path: str
    query: dict
    headers: Message
    data: bytes

    @property
    def json(self):
        return json.loads(self.data)

    @property
    def authorization(self):
        return self.headers.get("Authorization")


class HttpServer(ThreadingHTTPServer):
    """Serves inside a `with` block. A subclass gives `respond`."""

    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def respond(self, request):
        """The status, the body and the headers. A body that is no text or bytes is sent as JSON."""
        raise NotImplementedError


class StandIn(HttpServer):
    """Records requests and answers them, one at a time, with `answer` unless a fault is due."""

    def __init__(self):
        super().__init__()
        self.requests, self._faults, self._lock = [], [], threading.Lock()

    def fail(self, method, ending, status, *, headers=None, body=None, times=1, stored=False):
        """Fail the next requests whose path has this ending; if `stored`, after acting on them."""
        response = (status, {"message": "Failed"} if body is None else body, headers or {})
        self._faults += [(method, ending, stored, response)] * times

    def answer(self, request):
        raise NotImplementedError

    def respond(self, request):
        with self._lock:
            self.requests.append(request)
            for index, (method, ending, stored, response) in enumerate(self._faults):
                if request.method == method and request.path.endswith(ending):
                    del self._faults[index]
                    if stored:
                        self.answer(request)
                    return response
            return self.answer(request)


class _Handler(BaseHTTPRequestHandler):
    def serve(self):
        address = urlsplit(self.path)
        data = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        query = dict(parse_qsl(address.query))
        request = Request(self.command, address.path, query, self.headers, data)
        status, body, headers = self.server.respond(request)
        kind = "text/html" if isinstance(body, str) else "application/json"
        if not isinstance(body, bytes):
            body = (body if isinstance(body, str) else json.dumps(body)).encode()
        headers = {"Content-Type": kind, "Content-Length": len(body), **headers}
        # Some tests kill the client, or let it time out.
        with suppress(ConnectionError):
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(body)

    do_GET = do_POST = do_PATCH = do_PUT = serve

    def log_message(self, *_):
        pass
