"""A stand-in for Jira Cloud or Data Center on loopback, answering as Atlassian's docs say."""

import base64
import re

from support.http_server import StandIn

EMAIL = "bot@example.invalid"
TOKEN = "dummy-jira-token-0123456789"
PAGE = 50


def node(kind, *content, **attrs):
    """A node of a Cloud document; strings among its content become text nodes."""
    children = [text(child) if isinstance(child, str) else child for child in content]
    return {"type": kind, "attrs": attrs, "content": children}


def text(words, *marks):
    marks = [{"type": mark} if isinstance(mark, str) else mark for mark in marks]
    return {"type": "text", "text": words, "marks": marks}


def doc(*blocks):
    blocks = [node("paragraph", block) if isinstance(block, str) else block for block in blocks]
    return {"type": "doc", "version": 1, "content": blocks}


def _error(status, message):
    return status, {"errorMessages": [message], "errors": {}}, {}


class JiraServer(StandIn):
    def __init__(self, cloud=True, scoped=False):
        super().__init__()
        self.cloud = cloud
        self.url = self.origin + ("/ex/jira/cloud-id" if scoped else "" if cloud else "/jira")
        self.site = "https://team.example.invalid" if scoped else self.url
        self.issues, self.comments, self.links, self.moved = {}, {}, {}, {}
        self.fields = {"summary": "Summary", "description": "Description"}

    @property
    def environment(self):
        email = {"JIRA_EMAIL": EMAIL} if self.cloud else {}
        return {"JIRA_URL": self.url, "JIRA_API_TOKEN": TOKEN, **email}

    def add(self, key, summary, description=None, **fields):
        self.issues[key] = {"summary": summary, "description": description, **fields}
        self.comments[key], self.links[key] = [], []

    def add_with_block(self, key, summary, yaml):
        """A ticket whose description is a YAML code block, as this edition stores one."""
        block = doc(node("codeBlock", yaml, language="yaml"))
        self.add(key, summary, block if self.cloud else f"{{code:yaml}}\r\n{yaml}\r\n{{code}}")

    def comment(self, key, body, author="Reporter", **extra):
        body = doc(body) if self.cloud and isinstance(body, str) else body
        number = str(10000 + len(self.comments[key]))
        self.comments[key].append(
            {"id": number, "author": self._user(author), "body": body} | extra
        )
        return self.comments[key][-1]

    def answer(self, request):
        root = re.escape(self.url.removeprefix(self.origin))
        route = re.fullmatch(rf"{root}/rest/api/([23])/(.*)", request.path)
        if not route or (route[1] == "3" and not self.cloud):
            return 404, "<html>Not found</html>", {}
        resource = route[2]
        if request.authorization != self._login():
            # A bad token counts as an anonymous caller, who sees nothing.
            if resource.startswith("search"):
                return 200, {"issues": [], "isLast": True, "total": 0}, {}
            return _error(401 if resource == "myself" else 404, "Not permitted.")
        if resource == "myself":
            return 200, self._user("Robot"), {}
        if resource == "serverInfo":
            return 200, {"baseUrl": self.site}, {}
        if resource == "field":
            return 200, [{"id": key, "name": name} for key, name in self.fields.items()], {}
        if resource.startswith("search"):
            return self._search(resource, request.query)
        assert (route[1] == "3") == self.cloud, "this stand-in does not convert rich text"
        return self._issue(request, *resource.split("/")[1:])

    def _login(self):
        basic = base64.b64encode(f"{EMAIL}:{TOKEN}".encode()).decode()
        return f"Basic {basic}" if self.cloud else f"Bearer {TOKEN}"

    def _user(self, name):
        return {"displayName": name, "accountId" if self.cloud else "name": name.lower()}

    def _issue(self, request, key, part=None, number=None):
        key = self.moved.get(key.upper(), key.upper())
        if key not in self.issues:
            return _error(404, "Issue does not exist or you do not have permission to see it.")
        if part is None:
            wanted = request.query["fields"].split(",")
            return 200, {"key": key, "fields": {f: self.issues[key].get(f) for f in wanted}}, {}
        if part == "remotelink":
            identity = request.json.get("globalId")
            others = [k for k in self.links[key] if not identity or k.get("globalId") != identity]
            self.links[key] = [*others, request.json]
            return 201, {"id": len(others)}, {}
        comments = self.comments[key]
        if request.method == "GET":
            start = int(request.query.get("startAt", 0))
            return 200, {"comments": comments[start : start + PAGE], "total": len(comments)}, {}
        body = request.json["body"]
        if isinstance(body, str) == self.cloud or len(str(body)) > 32_767:
            return _error(400, "Comment body is not valid!")
        if request.method == "POST":
            return 201, self.comment(key, author="Robot", **request.json), {}
        edited = next(comment for comment in comments if comment["id"] == number)
        edited.update(request.json)
        return 200, edited, {}

    def _search(self, resource, query):
        if (resource == "search/jql") != self.cloud:
            return _error(410 if self.cloud else 404, "The requested API has been removed.")
        project = re.fullmatch(r"project = (\w+)", query["jql"])
        if not project:
            return _error(400, "Error in the JQL Query: Expecting an operator.")
        keys = [key for key in self.issues if key.startswith(f"{project[1]}-")]
        start = int(query.get("nextPageToken" if self.cloud else "startAt", 0))
        only_ids = self.cloud and "fields" not in query
        page = [{"id": "1"} if only_ids else {"key": key} for key in keys[start : start + PAGE]]
        if not self.cloud:
            return 200, {"issues": page, "startAt": start, "total": len(keys)}, {}
        following = {"nextPageToken": str(start + PAGE)} if start + PAGE < len(keys) else {}
        return 200, {"issues": page, "isLast": not following, **following}, {}
