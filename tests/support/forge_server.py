"""What the forge stand-ins share: routing, outages, and a real git remote over HTTP."""

import base64
import os
import re
import subprocess

from support.http_server import StandIn
from support.repos import git


class ForgeServer(StandIn):
    """Serves one repository, `team/service`, whose branches are those of the bare `remote`."""

    project = "team/service"
    token = "dummy-forge-token-0123456789"

    def __init__(self, remote):
        super().__init__()
        self.remote, self.pulls = remote, []
        self.url, self.git_url = self.origin, f"{self.origin}/{self.project}.git"
        self.recover()

    def go_down_after(self, method, ending):
        """Carry out that request, but answer it and all later ones with an error."""
        self._last_request = (method, ending)

    def recover(self):
        self._last_request, self._is_down = (None, ""), False

    def api_requests(self):
        return [(r.method, r.path) for r in self.requests if ".git/" not in r.path]

    def has_branch(self, name):
        return bool(git(self.remote, "for-each-ref", f"refs/heads/{name}"))

    def page(self, request, rows, default):
        """One page of the rows, and the next page's number if there is one."""
        size = min(int(request.query.get("per_page", default)), 100)
        number = int(request.query.get("page", 1))
        following = number + 1 if number * size < len(rows) else None
        return rows[(number - 1) * size : number * size], following

    def answer(self, request):
        if not self._is_down:
            response = self._route(request)
            method, ending = self._last_request
            self._is_down = request.method == method and request.path.endswith(ending)
            if not self._is_down:
                return response
        return 501, {"message": "Down"}, {}

    def _route(self, request):
        if request.path.startswith(f"/{self.project}.git/"):
            return self._git(request)
        if not self.is_authorised(request):
            return 401, {"message": "Bad credentials"}, {}
        for (method, pattern), handle in self.routes().items():
            if method == request.method and (match := re.fullmatch(pattern, request.path)):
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
            "REQUEST_METHOD": request.method,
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
