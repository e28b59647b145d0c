"""The forges that the environment names. A token is for its account's host and no other."""

import re
from typing import Literal, NamedTuple
from urllib.parse import urlsplit

from pydantic import SecretStr

from ....state import BadInput
from ....state.environment import Environment

GITHUB_API = "https://api.github.com"
GITEA_API_PATH = "/api/v1"


class ForgeEnvironment(Environment):
    github_token: SecretStr | None = None
    github_api_url: str = GITHUB_API
    github_repository: str | None = None
    gitlab_token: SecretStr | None = None
    gitlab_url: str = "https://gitlab.com"


class Account(NamedTuple):
    kind: Literal["GitHub", "Gitea", "GitLab"]
    api: str
    web: str
    """Where its repositories are, which may end in a path."""
    variable: str
    secret: SecretStr | None

    @property
    def host(self) -> str:
        return urlsplit(self.web).hostname or ""

    @property
    def token(self) -> str | None:
        if self.secret is None:
            return None
        token = self.secret.get_secret_value().strip()
        # An HTTP library would quote a token that it cannot put in a header.
        if not re.fullmatch(r"[!-~]+", token):
            raise BadInput(f"{self.variable} holds spaces or other stray characters: set it again.")
        return token

    def project_at(self, url: str) -> str | None:
        """The `owner/name` in a git or web address, if that address is on this forge."""
        host, path = split_address(url)
        ours, theirs = urlsplit(self.web), urlsplit(url) if "://" in url else None
        if theirs and theirs.scheme in ("http", "https"):
            if theirs.port != ours.port and theirs.port not in (80, 443):
                return None
            path = path.removeprefix(f"{ours.path.strip('/')}/")
        return path if host and host.removeprefix("ssh.") == self.host else None


def split_address(url: str) -> tuple[str | None, str]:
    """Host and path of a URL or of `git@host:path`. A folder has no host."""
    if "://" in url:
        host, path = urlsplit(url).hostname, urlsplit(url).path
    elif short := re.fullmatch(r"(?:[^@/]+@)?([^:/]{2,}):(.*)", url):
        host, path = short[1].lower(), short[2]
    else:
        host, path = None, url
    return host, path.strip("/").removesuffix(".git")


def github_account() -> Account:
    environment = ForgeEnvironment()
    api = _address("GITHUB_API_URL", environment.github_api_url)
    web = re.sub(r"/api/v[13]$", "", api)
    if web == api:
        web = api.replace("://api.", "://", 1)
    kind = "Gitea" if api.endswith(GITEA_API_PATH) else "GitHub"
    return Account(kind, api, web, "GITHUB_TOKEN", environment.github_token)


def gitlab_account() -> Account:
    environment = ForgeEnvironment()
    web = _address("GITLAB_URL", environment.gitlab_url).removesuffix("/api/v4")
    return Account("GitLab", web, web, "GITLAB_TOKEN", environment.gitlab_token)


def _address(variable: str, url: str) -> str:
    if not re.fullmatch(r"https?://[\w.\[\]:-]+(/[^\s@?#]*)?", url.strip()):
        raise BadInput(f"{variable} must be a plain address such as https://HOST, with no login.")
    return url.strip().rstrip("/")
