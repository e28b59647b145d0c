"""Jira tickets, on Cloud and Data Center: reading, searching and commenting."""

import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import urlsplit

from ....state import BadInput, Comment, Ticket
from ..keys import known
from .jira_client import JiraClient, JiraVariables, Refused
from .jira_text import as_adf, as_wiki, text_of
from .limits import check_size
from .posts import Post, Posted, is_ours
from .prose import ticket_of

MAX_RESULTS = 1000

_INTERNAL = "sd.public.comment"
_KEY = r"[A-Za-z][A-Za-z0-9_]*-[0-9]+"
# A ticket's own page, a project's list or queue, or a board with the ticket open.
_URL = re.compile(
    rf"https?://\S+?(?:[?&]selectedIssue=|/(?:browse|issues|queues/\S+)/)({_KEY})(?:[/?#&]\S*)?"
)


def is_ticket(name: str) -> bool:
    return bool(re.fullmatch(_KEY, name) or _URL.fullmatch(name))


def read(name: str, custom_fields: list[str]) -> Ticket:
    if not JiraVariables().jira_url:
        raise BadInput(f"There is no file {name}; if it is a Jira ticket, set JIRA_URL.")
    return JiraTicket(name).read(custom_fields)


def search_jira(jql: str) -> list[str]:
    """The keys of the tickets that a query finds, in its order."""
    keys: list[str] = []
    try:
        for issue in _search(JiraClient(), jql):
            keys.append(issue["key"])
            if len(keys) > MAX_RESULTS:
                raise BadInput(f"The query finds more than {MAX_RESULTS:,} tickets; narrow it.")
    except Refused as error:
        raise BadInput(str(error)) from None
    return list(dict.fromkeys(keys))


def check_jira() -> str:
    """Who the token signs in as. Raises with what to fix where it does not."""
    if not JiraVariables().jira_url:
        return "not set up; set JIRA_URL and JIRA_API_TOKEN to read Jira tickets"
    client = JiraClient()
    edition = "Cloud" if client.is_cloud else "Data Center"
    return f"signed in to Jira {edition} at {client.url} as {client.me.get('displayName')}"


class JiraTicket:
    def __init__(self, name: str) -> None:
        url = _URL.fullmatch(name)
        self.client = JiraClient()
        self.site = self.client.site()
        if url and _host(name) != _host(self.site):
            raise BadInput(
                f"The ticket is on {_host(name)}, but the token is for {_host(self.site)}; "
                "set JIRA_URL and JIRA_API_TOKEN for the ticket's site."
            )
        self.key = (url[1] if url else name).upper()

    def read(self, custom_fields: list[str]) -> Ticket:
        labels = self._labels(custom_fields)
        wanted = ",".join(["summary", "description", *labels])
        try:
            issue = self.client.call("GET", f"issue/{self.key}", fields=wanted)
        except Refused as error:
            if error.status != 404:
                raise
            raise BadInput(f"Jira has no ticket {self.key} that this account may see.") from None
        # A moved ticket answers under its new key.
        self.key, fields = issue["key"], issue["fields"]
        filled = [(label, text_of(fields.get(field))) for field, label in labels.items()]
        parts = [text_of(fields.get("description"))]
        parts += [_labelled(label, text) for label, text in filled if text]
        ticket = ticket_of(fields.get("summary") or "", "\n\n".join(parts), [], self._by_people())
        return ticket.but(tracker="jira", key=self.key, url=f"{self.site}/browse/{self.key}")

    def own(self) -> list[Posted]:
        identity = "accountId" if self.client.is_cloud else "name"
        return [
            Posted(comment["id"], text_of(comment.get("body")))
            for comment in self._comments()
            if (comment.get("author") or {}).get(identity) == self.client.me.get(identity)
        ]

    def write(self, post: Post, replacing: str | None) -> None:
        data: dict[str, Any] = {"body": as_adf(post) if self.client.is_cloud else as_wiki(post)}
        if post.kind == "question":
            data |= self._narrowest_audience()
        resource = f"issue/{self.key}/comment"
        if replacing:
            self.client.call("PUT", f"{resource}/{replacing}", data)
        else:
            self.client.call("POST", resource, data)

    def link(self, url: str, identity: str) -> None:
        """Jira updates the link that has the same `globalId`."""
        link = {"url": url, "title": f"Pull request {urlsplit(url).path.strip('/')}"[:255]}
        data = {"globalId": identity[:255], "object": link}
        self.client.call("POST", f"issue/{self.key}/remotelink", data)

    def _narrowest_audience(self) -> dict[str, Any]:
        """A question may repeat a restricted comment, so it is restricted in the same way."""
        audience: dict[str, Any] = {}
        for comment in self._comments():
            if comment.get("visibility"):
                audience["visibility"] = comment["visibility"]
            if _is_internal(comment):
                audience["properties"] = [{"key": _INTERNAL, "value": {"internal": True}}]
        return audience

    def _labels(self, names: list[str]) -> dict[str, str]:
        """Each named field's id and label. Projects can each have a field of the same name."""
        fields = self.client.call("GET", "field") if names else []
        labels = {field["id"]: field["name"] for field in fields}
        choices = {*labels.values(), *(name for name in names if name in labels)}
        wanted = {known(name, choices, "field for `jira_fields`") for name in names}
        return {field: label for field, label in labels.items() if {field, label} & wanted}

    def _comments(self) -> Iterator[dict[str, Any]]:
        # The comments inside the issue itself are capped.
        resource = f"issue/{self.key}/comment"
        return _pages(self.client, resource, "comments", orderBy="created", expand="properties")

    def _by_people(self) -> list[Comment]:
        comments, size = list[Comment](), 0
        for comment in self._comments():
            author, body = comment.get("author") or {}, text_of(comment.get("body"))
            if author.get("accountType") != "app" and not is_ours(body):
                check_size(size := size + len(body))
                restricted = bool(comment.get("visibility")) or _is_internal(comment)
                name = author.get("displayName") or "Anonymous"
                comments.append(Comment(author=name, body=body, restricted=restricted))
        return comments


def _is_internal(comment: dict[str, Any]) -> bool:
    """A service desk's note, which its customers cannot see."""
    notes = (p.get("value") or {} for p in comment.get("properties") or [] if p["key"] == _INTERNAL)
    return comment.get("jsdPublic") is False or any(note.get("internal") for note in notes)


def _labelled(label: str, text: str) -> str:
    return f"{label}:\n{text}" if "\n" in text else f"{label}: {text}"


def _host(url: str) -> str:
    return urlsplit(url).netloc.rpartition("@")[2].lower().removesuffix(":443")


def _pages(client: JiraClient, resource: str, entries: str, **params: str) -> Iterator[Any]:
    """A server may give fewer entries than asked for, so advance by what came."""
    start = 0
    while True:
        page = client.call("GET", resource, startAt=start, maxResults=100, **params)
        yield from page[entries]
        start += len(page[entries])
        if not page[entries] or start >= page["total"]:
            return


def _search(client: JiraClient, jql: str) -> Iterator[Any]:
    if not client.is_cloud:
        yield from _pages(client, "search", "issues", jql=jql, fields="key")
        return
    following: dict[str, str] = {}
    while True:
        page = client.call("GET", "search/jql", jql=jql, fields="key", maxResults=100, **following)
        yield from page["issues"]
        if not page.get("nextPageToken"):
            return
        following = {"nextPageToken": page["nextPageToken"]}
