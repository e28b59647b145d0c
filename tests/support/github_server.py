"""A stand-in for GitHub's REST API on loopback, which answers as GitHub's documentation says."""

from support.forge_server import ForgeServer

BODY_LIMIT = 65_536


class GitHubServer(ForgeServer):
    def __init__(self, remote):
        super().__init__(remote)
        self.permissions = {"maintainer": "write", "visitor": "read"}
        self.issue_comments, self.line_comments, self.reviews = [], [], []
        self.allows_drafts = True

    def environment(self):
        return {
            "GITHUB_API_URL": self.url,
            "GITHUB_REPOSITORY": self.project,
            "GITHUB_TOKEN": self.token,
        }

    def comment(self, author, body, *, path=None, line=None, kind="User"):
        row = self._written(author, body, kind)
        if path:
            self.line_comments.append(row | {"path": path, "line": line})
        else:
            self.issue_comments.append(row)

    def review(self, author, body, state):
        self.reviews.append(self._written(author, body, "User") | {"state": state})

    def close(self, *, merged):
        self.pulls[-1] |= {
            "state": "closed",
            "merged_at": "2027-01-01T00:00:00Z" if merged else None,
        }

    def is_authorised(self, request):
        return request.headers.get("Authorization", "").partition(" ")[2] == self.token

    def routes(self):
        root = f"(?:/api/v3)?/repos/{self.project}"
        return {
            ("GET", root): lambda _: (200, {"permissions": {"push": True}}),
            ("GET", f"{root}/pulls"): self._find,
            ("POST", f"{root}/pulls"): self._create,
            ("PATCH", rf"{root}/pulls/(\d+)"): self._update,
            ("POST", rf"{root}/issues/(\d+)/labels"): self._update,
            ("POST", rf"{root}/pulls/(\d+)/requested_reviewers"): self._request_review,
            ("GET", rf"{root}/issues/\d+/comments"): lambda r: self._list(r, self.issue_comments),
            ("GET", rf"{root}/pulls/\d+/comments"): lambda r: self._list(r, self.line_comments),
            ("GET", rf"{root}/pulls/\d+/reviews"): lambda r: self._list(r, self.reviews),
            ("GET", f"{root}/collaborators/([^/]+)/permission"): self._permission,
        }

    def _written(self, author, body, kind):
        id = 1 + len(self.issue_comments + self.line_comments + self.reviews)
        time = f"2027-01-01T00:{id // 60:02}:{id % 60:02}Z"
        return {"id": id, "user": {"login": author, "type": kind}, "body": body, "created_at": time}

    def _list(self, request, rows):
        page, following = self.page(request, rows, default=30)
        link = f'<{self.url}{request.path}?page={following}>; rel="next"'
        return 200, page, {"Link": link} if following else {}

    def _find(self, request):
        state, head = request.query.get("state", "open"), request.query.get("head", "")
        rows = [pull for pull in self.pulls if state in ("all", pull["state"])]
        # Without the owner, GitHub ignores the filter.
        return self._list(
            request, [p for p in rows if ":" not in head or p["head"]["label"] == head]
        )

    def _create(self, request):
        fields = request.json
        head, base = fields["head"], fields["base"]
        for field in ("head", "base"):
            if not self.has_branch(fields[field]):
                return _invalid({"field": field, "code": "invalid"})
        if any(p["head"]["ref"] == head and p["state"] == "open" for p in self.pulls):
            return _invalid(
                {"code": "custom", "message": f"A pull request already exists for {head}."}
            )
        if len(fields["body"]) > BODY_LIMIT or len(fields["title"]) > 256:
            return _invalid({"code": "custom", "message": "Body is too long"})
        if fields.get("draft") and not self.allows_drafts:
            return _invalid({"code": "custom", "message": "Draft pull requests are not supported."})
        number = len(self.pulls) + 1
        self.pulls.append(
            {"draft": False, **fields}
            | {"number": number, "state": "open", "merged_at": None}
            | {"html_url": f"{self.url}/{self.project}/pull/{number}"}
            | {"head": {"ref": head, "label": f"team:{head}"}, "base": {"ref": base}}
        )
        return 201, self.pulls[-1]

    def _update(self, request, number):
        self.pulls[int(number) - 1] |= request.json
        return 200, self.pulls[int(number) - 1]

    def _request_review(self, request, number):
        if not set(request.json["reviewers"]) <= self.permissions.keys():
            return 422, {"message": "Reviews may only be requested from collaborators."}
        return self._update(request, number)

    def _permission(self, _, user):
        if user not in self.permissions:
            return 404, {"message": f"{user} is not a user"}
        return 200, {"permission": self.permissions[user]}


def _invalid(error):
    return 422, {"message": "Validation Failed", "errors": [{"resource": "PullRequest", **error}]}
