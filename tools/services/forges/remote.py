"""A repository's remote: what it holds, fetching from it, and pushing without force."""

import re
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from ..git import GitError, git, git_text, has_commit
from ..secrets import redact
from .accounts import Account, github_account, gitlab_account

_TOKEN_VARIABLE = "PARAMWRIGHT_GIT_TOKEN"
_HELPER = f'!f() {{ echo username=x-access-token; echo "password=${_TOKEN_VARIABLE}"; }}; f'
_REFUSED_LOGIN = re.compile(r"Authentication failed|returned error: 40[13]")
# Fetching adds objects only: no ref of the user's moves.
_FETCH = (
    "fetch",
    "--quiet",
    "--no-tags",
    "--no-write-fetch-head",
    "--no-recurse-submodules",
    "--no-auto-maintenance",
)


class Heads(NamedTuple):
    commits: dict[str, str]
    default_branch: str | None


class Remote:
    def __init__(self, repo: Path, name: str, urls: list[str]) -> None:
        self.repo, self.name, self.urls = repo, name, urls

    def locate(self) -> tuple[Account, str] | None:
        """The forge that this remote is on, and its `owner/name` there."""
        accounts = sorted((github_account(), gitlab_account()), key=lambda a: a.secret is None)
        places = ((a, a.project_at(url)) for a in accounts for url in self.urls)
        return next(((account, project) for account, project in places if project), None)

    def heads(self, *branches: str) -> Heads:
        """Where these branches and the default branch are now. Absent ones are left out."""
        refs = [f"refs/heads/{branch}" for branch in branches]
        listing = self._git("ls-remote", "--symref", "--", self.name, "HEAD", *refs)
        rows = {tuple(row.split("\t")) for row in listing.splitlines()}
        default = next(
            (v.removeprefix("ref: refs/heads/") for v, ref in rows if ref == "HEAD" and " " in v),
            None,
        )
        names = dict(zip(refs, branches, strict=True)) | ({"HEAD": default} if default else {})
        return Heads({names[ref]: v for v, ref in rows if ref in names and " " not in v}, default)

    def fetch(self, *commits: str) -> None:
        if missing := [commit for commit in commits if not has_commit(self.repo, commit)]:
            self._git(*_FETCH, "--", self.name, *missing)

    def fetch_history(self, *commits: str) -> None:
        """Complete a shallow clone, in which related commits can look unrelated."""
        if git_text(self.repo, "rev-parse", "--is-shallow-repository") == "true":
            self._git(*_FETCH, "--unshallow", "--", self.name, *commits)

    def push(self, commit: str, branch: str) -> None:
        options = ("--quiet", "--no-follow-tags", "--recurse-submodules=no")
        self._git("push", *options, "--", self.name, f"{commit}:refs/heads/{branch}")

    def _git(self, *arguments: str) -> str:
        options, env = list[str](), dict[str, str]()
        located = self.locate()
        if located and (token := located[0].token):
            # Git asks a helper only about the host that it is set for, after a redirect too.
            # The empty values keep the user's helpers from storing the token.
            address = urlsplit(located[0].web)
            site = f"{address.scheme}://{address.netloc}"
            settings = (
                f"credential.{site}.helper=",
                f"credential.{site}.helper={_HELPER}",
                f"http.{site}/.extraheader=",
            )
            options = [word for setting in settings for word in ("-c", setting)]
            env = {_TOKEN_VARIABLE: token}
        try:
            return git(self.repo, *options, *arguments, env=env).decode(errors="replace")
        except GitError as error:
            words = redact(str(error))
            if located and env and _REFUSED_LOGIN.search(words):
                words += f": check that {located[0].variable} is valid and has write access."
            raise GitError(words) from None


def remote_of(repo: Path) -> Remote | None:
    """`origin`, or the only remote that there is."""
    rows = git_text(repo, "config", "--get-regexp", r"^remote\..*\.url$", accept=(0, 1))
    pairs = (row.partition(" ") for row in rows.splitlines())
    urls = {key.removeprefix("remote.").removesuffix(".url"): url for key, _, url in pairs}
    if "origin" not in urls and len(urls) != 1:
        return None
    name = "origin" if "origin" in urls else next(iter(urls))
    # `insteadOf` may turn a short name into the forge's address, or that address into a mirror's.
    return Remote(repo, name, [git_text(repo, "remote", "get-url", "--", name), urls[name]])
