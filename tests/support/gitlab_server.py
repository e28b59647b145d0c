"""A stand-in for GitLab's REST API on loopback, which answers as GitLab's documentation says."""

from support.forge_server import ForgeServer

MEMBERS = [
    {"id": 7, "username": "maintainer", "access_level": 40},
    {"id": 8, "username": "visitor", "access_level": 20},
    {"id": 9, "username": "visitor2", "access_level": 40},
]


class GitLabServer(ForgeServer):
    def __init__(self, remote):
        super().__init__(remote)
        self.notes = []

    def environment(self):
        return {"GITLAB_URL": self.url, "GITLAB_TOKEN": self.token}

    def comment(self, author, body, *, path=None, line=None, **fields):
        id = len(self.notes) + 1
        note = {"id": id, "author": {"username": author}, "body": body, "system": False}
        time = {"created_at": f"2027-01-01T00:{id // 60:02}:{id % 60:02}Z"}
        position = {"position": {"new_path": path, "new_line": line}} if path else {}
        self.notes.append(note | time | position | fields)

    def close(self, *, merged):
        self.pulls[-1]["state"] = "merged" if merged else "closed"

    def is_authorised(self, request):
        return request.headers.get("PRIVATE-TOKEN") == self.token

    def routes(self):
        root = "/api/v4/projects/team%2Fservice"
        return {
            ("GET", root): lambda _: (200, {"id": 1}),
            ("GET", f"{root}/merge_requests"): self._find,
            ("POST", f"{root}/merge_requests"): self._create,
            ("PUT", rf"{root}/merge_requests/(\d+)"): self._update,
            ("GET", rf"{root}/merge_requests/\d+/notes"): lambda r: self._list(r, self.notes),
            ("GET", f"{root}/members/all"): self._members,
            ("GET", "/api/v4/users"): self._users,
        }

    def _list(self, request, rows):
        page, following = self.page(request, rows, default=20)
        return 200, page, {"X-Next-Page": following or ""}

    def _find(self, request):
        branch = request.query["source_branch"]
        return self._list(request, [p for p in self.pulls if p["source_branch"] == branch])

    def _create(self, request):
        fields = request.json
        branch = fields["source_branch"]
        if not self.has_branch(branch):
            return 400, {"message": {"source_branch": ["does not exist"]}}
        if any(p["source_branch"] == branch and p["state"] == "opened" for p in self.pulls):
            return 409, {"message": ["Another open merge request already exists for this branch"]}
        iid = len(self.pulls) + 1
        self.pulls.append(
            fields
            | {"id": 900 + iid, "iid": iid, "state": "opened"}
            | {"source_project_id": 1, "target_project_id": 1}
            | {"web_url": f"{self.url}/{self.project}/-/merge_requests/{iid}"}
        )
        return 201, self.pulls[-1]

    def _update(self, request, iid):
        self.pulls[int(iid) - 1] |= request.json
        return 200, self.pulls[int(iid) - 1]

    def _members(self, request):
        return self._list(request, [m for m in MEMBERS if request.query["query"] in m["username"]])

    def _users(self, request):
        return self._list(
            request, [m for m in MEMBERS if m["username"] == request.query["username"]]
        )
