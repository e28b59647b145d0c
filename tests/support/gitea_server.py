"""A real Gitea on loopback, for tests that run where PARAMWRIGHT_TEST_GITEA names its binary."""

import os
import pwd
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import pytest
import requests

# Read on import, because each test starts with our variables cleared.
BINARY = os.environ.get("PARAMWRIGHT_TEST_GITEA")
needs_gitea = pytest.mark.skipif(
    not BINARY, reason="set PARAMWRIGHT_TEST_GITEA to a Gitea binary to test against a real forge"
)

PASSWORD = "dummy-password-1"
SETTINGS = """\
RUN_USER = {user}
RUN_MODE = prod
WORK_PATH = {home}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = {port}
ROOT_URL = http://127.0.0.1:{port}/
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
PATH = {home}/gitea.db
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 20000
[security]
INSTALL_LOCK = true
[cron.update_checker]
ENABLED = false
[actions]
ENABLED = false
[log]
LEVEL = Warn
"""


class GiteaServer:
    """Has the users `team`, who owns the repositories, `maintainer` and `visitor`."""

    def __enter__(self):
        self._home = Path(tempfile.mkdtemp(prefix="paramwright-gitea-"))
        # Gitea refuses to run as root.
        account = pwd.getpwnam("nobody") if os.getuid() == 0 else pwd.getpwuid(os.getuid())
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{port}"
        settings = self._home / "app.ini"
        settings.write_text(SETTINGS.format(user=account.pw_name, home=self._home, port=port))
        self._command = [BINARY, "--config", str(settings), "--work-path", str(self._home)]
        self._options = {
            "cwd": self._home,
            "env": {"HOME": str(self._home), "USER": account.pw_name, "PATH": os.environ["PATH"]},
        }
        if os.getuid() == 0:
            for path in (self._home, settings):
                os.chown(path, account.pw_uid, account.pw_gid)
            self._options |= {"user": account.pw_uid, "group": account.pw_gid, "extra_groups": []}

        self._run("migrate")
        self.tokens = {name: self._add_user(name) for name in ("team", "maintainer", "visitor")}
        with (self._home / "log.txt").open("wb") as log:
            command = [*self._command, "web"]
            self._process = subprocess.Popen(command, stdout=log, stderr=log, **self._options)
        try:
            self._wait_until_ready()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.wait()
        shutil.rmtree(self._home, ignore_errors=True)

    def environment(self):
        return {"GITHUB_API_URL": f"{self.url}/api/v1", "GITHUB_TOKEN": self.tokens["team"]}

    def send(self, verb, path, *, user="team", **fields):
        headers = {"Authorization": f"token {self.tokens[user]}"}
        url = f"{self.url}/api/v1{path}"
        return requests.request(verb, url, json=fields or None, headers=headers, timeout=60)

    def api(self, verb, path, **fields):
        answer = self.send(verb, path, **fields)
        assert answer.ok, answer.text
        return answer.json() if answer.content else None

    def new_repository(self, name):
        """Returns its plain address, and one with a login for the test's own git commands."""
        self.api("POST", "/user/repos", name=name, private=True, default_branch="main")
        for user, permission in (("maintainer", "write"), ("visitor", "read")):
            self.api("PUT", f"/repos/team/{name}/collaborators/{user}", permission=permission)
        url = f"{self.url}/team/{name}.git"
        return url, url.replace("://", f"://team:{self.tokens['team']}@")

    def await_first_push(self, name):
        """Gitea takes it in later, and until then answers 404 about pull requests."""
        for _ in range(600):
            if not self.api("GET", f"/repos/team/{name}")["empty"]:
                return
            time.sleep(0.1)
        raise TimeoutError(f"Gitea still takes {name} for empty")

    def merge(self, name, number, style="merge"):
        """Mark a draft as ready and merge it. Gitea refuses while it is looking for conflicts."""
        path = f"/repos/team/{name}/pulls/{number}"
        self.api("PATCH", path, title=self.api("GET", path)["title"].removeprefix("WIP: "))
        for _ in range(120):
            answer = self.send("POST", f"{path}/merge", Do=style)
            if answer.status_code != 405:
                break
            time.sleep(0.25)
        assert answer.ok, answer.text

    def _run(self, *arguments):
        done = subprocess.run([*self._command, *arguments], capture_output=True, **self._options)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout.decode()

    def _add_user(self, name):
        login = ("--username", name, "--password", PASSWORD, "--must-change-password=false")
        self._run("admin", "user", "create", *login, "--email", f"{name}@example.invalid")
        token = ("--username", name, "--scopes", "all", "--raw")
        return self._run("admin", "user", "generate-access-token", *token).split()[-1]

    def _wait_until_ready(self):
        for _ in range(600):
            assert self._process.poll() is None, (self._home / "log.txt").read_text()
            try:
                requests.get(f"{self.url}/api/v1/version", timeout=30).raise_for_status()
                return
            except requests.ConnectionError:
                time.sleep(0.1)
        raise TimeoutError("Gitea did not start")
