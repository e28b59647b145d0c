"""Forges behind one interface. A client library is imported only once its forge is chosen."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import urlsplit

from .accounts import GITHUB_API, Account, ForgeEnvironment, github_account, split_address
from .errors import ForgeError
from .forge import Forge, PullRequest, ReviewComment
from .remote import Remote, remote_of

if TYPE_CHECKING:
    from github import Github

__all__ = [
    "Forge",
    "ForgeError",
    "Hosting",
    "PullRequest",
    "Remote",
    "ReviewComment",
    "check_forge",
    "github_client",
    "hosting_of",
    "remote_of",
]


class Hosting(NamedTuple):
    """Where a repository's branches are pushed, and where its pull requests are opened."""

    remote: Remote
    forge: Forge


def hosting_of(repo: Path) -> Hosting | str:
    """The repository's forge, or what has to be set up for it to have one."""
    remote = remote_of(repo)
    if remote is None:
        return "add a remote named origin"
    located = remote.locate() or _named_repository(remote)
    if located is None:
        host = split_address(remote.urls[0])[0]
        if host is None:
            return f"point {remote.name} at a repository on GitHub, GitLab or Gitea"
        return (
            f"say which forge {host} is: GITHUB_API_URL=https://{host}/api/v3 (GitHub Enterprise) "
            f"or https://{host}/api/v1 (Gitea) with GITHUB_TOKEN, or GITLAB_URL=https://{host} "
            "with GITLAB_TOKEN"
        )
    account, project = located
    return (
        Hosting(remote, _connect(account, project)) if account.token else f"set {account.variable}"
    )


def check_forge(repo: Path) -> str:
    """Try the token and the remote. Having no forge is no failure: runs end with a branch."""
    hosting = hosting_of(repo)
    if isinstance(hosting, str):
        return f"Runs end with a local branch. For pull requests, {hosting}."
    reached = hosting.forge.check()
    hosting.remote.heads()
    return reached


def github_client(url: str) -> Github:
    """A client for the forge that a web address is on. It has the token only on its own host."""
    from .github import client

    account, address = github_account(), urlsplit(url)
    if account.project_at(url) is not None:
        return client(account.api, account.token)
    if address.hostname == "github.com":
        return client(GITHUB_API, None)
    return client(f"{address.scheme}://{address.netloc.rpartition('@')[2]}/api/v3", None)


def _named_repository(remote: Remote) -> tuple[Account, str] | None:
    """For a remote whose address does not show its forge: a mirror, a proxy or an SSH alias."""
    on_github = (path for host, path in map(split_address, remote.urls) if host == "github.com")
    project = ForgeEnvironment().github_repository or next(on_github, None)
    return (github_account(), project) if project else None


def _connect(account: Account, project: str) -> Forge:
    match account.kind:
        case "GitHub":
            from .github import GitHub

            return GitHub(account, project)
        case "Gitea":
            from .gitea import Gitea

            return Gitea(account, project)
        case "GitLab":
            from .gitlab import GitLab

            return GitLab(account, project)
