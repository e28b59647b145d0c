"""What the forge stand-ins share: routing, planned faults, and a real git remote over HTTP."""

import base64
import json
import os
import re
import subprocess
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from support.repos import git


@dataclass
class Request:
    verb: str
    path: str
    query: dict
    headers: object
    data: bytes

    @property
    def json(self):
        return json.loads(self.data)


class ForgeServer:
    """Serves one repository, `team/service`, whose branches are those of the bare `remote`."""

    project = "team/service"
    token = "dummy-forge-token-0123456789"

    def __init__(self, remote):
        self.remote = remote
        self.requests, self.pulls, self._faults = [], [], []
        self._lock = threading.Lock()
        self.recover()

    def __enter__(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.answer = self._answer
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        self.git_url = f"{self.url}/{self.project}.git"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def fail(self, verb, ending, status, *, headers=None, message="Failed", stored=False, times=1):
        """Answer the next requests to a path that ends so with an error, `stored` or not."""
        self._faults += [
            (verb, ending, (status, {"message": message}, headers or {}), stored)
        ] * times

    def go_down_after(self, verb, ending):
        """Carry out that request, but answer it and all later ones with an error."""
        self._last_request = (verb, ending)

    def recover(self):
        self._last_request, self._is_down = None, False

    def api_requests(self):
        return [(r.verb, r.path) for r in self.requests if ".git/" not in r.path]

    def has_branch(self, name):
        return bool(git(self.remote, "for-each-ref", f"refs/heads/{name}"))

    def page(self, request, rows, default):
        """One page of the rows, and the next page's number if there is one."""
        size = min(int(request.query.get("per_page", default)), 100)
        number = int(request.query.get("page", 1))
        following = number + 1 if number * size < len(rows) else None
        return rows[(number - 1) * size : number * size], following

    def _answer(self, request):
        with self._lock:
            self.requests.append(request)
            last = self._last_request
            if (
                last
                and not self._is_down
                and request.verb == last[0]
                and request.path.endswith(last[1])
            ):
                self._route(request)
                self._is_down = True
            if self._is_down:
                return 501, {"message": "Down"}, {}
            fault = next(
                (f for f in self._faults if f[0] == request.verb and request.path.endswith(f[1])),
                None,
            )
            if fault is None:
                return self._route(request)
            self._faults.remove(fault)
            if fault[3]:
                self._route(request)
            return fault[2]

    def _route(self, request):
        if request.path.startswith(f"/{self.project}.git/"):
            return self._git(request)
        if not self.is_authorised(request):
            return 401, {"message": "Bad credentials"}, {}
        for (verb, pattern), handle in self.routes().items():
            if verb == request.verb and (match := re.fullmatch(pattern, request.path)):
                return (*handle(request, *match.groups()), {})[:3]
        return 404, {"message": "Not Found"}, {}

    def _git(self, request):
        login = base64.b64decode(request.headers.get("Authorization", "").removeprefix("Basic "))
        if not login.endswith(f":{self.token}".encode()):
            return 401, {}, {"WWW-Authenticate": 'Basic realm="git"'}
        env = {
            "PATH": os.environ["PATH"],
            "GIT_PROJECT_ROOT": str(self.remote),
            "GIT_HTTP_EXPORT_ALL": "1",
            "GIT_PROTOCOL": request.headers.get("Git-Protocol", ""),
            "PATH_INFO": request.path.partition(".git")[2],
            "QUERY_STRING": "&".join(f"{key}={value}" for key, value in request.query.items()),
            "REQUEST_METHOD": request.verb,
            "REMOTE_USER": "tester",
            "CONTENT_TYPE": request.headers.get("Content-Type", ""),
            "HTTP_CONTENT_ENCODING": request.headers.get("Content-Encoding", ""),
        }
        done = subprocess.run(
            ["git", "http-backend"], input=request.data, env=env, capture_output=True
        )
        head, _, body = done.stdout.partition(b"\r\n\r\n")
        headers = dict(row.split(": ", 1) for row in head.decode().splitlines())
        return int(headers.pop("Status", "200").split()[0]), body, headers


class _Handler(BaseHTTPRequestHandler):
    def handle_request(self):
        address = urlsplit(self.path)
        data = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        query = dict(parse_qsl(address.query))
        request = Request(self.command, address.path, query, self.headers, data)
        status, body, headers = self.server.answer(request)
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        headers = {"Content-Type": "application/json", "Content-Length": len(body), **headers}
        try:
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(body)
        except ConnectionError:
            pass  # The client was killed, which some tests intend.

    do_GET = do_POST = do_PATCH = do_PUT = handle_request

    def log_message(self, *_):
        pass
