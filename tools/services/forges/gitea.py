"""Gitea, whose API follows GitHub's but for what is here."""

from urllib.parse import quote

from .errors import ForgeError
from .forge import PullRequest
from .github import GitHub, Json

DRAFT_PREFIX = "WIP: "


class Gitea(GitHub):
    page_size = "limit"

    def find(self, branch: str, base: str) -> PullRequest | None:
        # Gitea's list has no filter by branch, and its lookup needs the base, which can be edited.
        try:
            known = [self._send("GET", f"/pulls/{quote(base, safe='')}/{quote(branch)}")]
        except ForgeError as error:
            if error.status != 404:
                raise
            known = []
        if not known or known[0]["state"] != "open":
            known += self._list("/pulls", state="open")
        return self._choose(known, branch)

    def create(self, branch: str, base: str, title: str, body: str) -> PullRequest:
        return super().create(branch, base, DRAFT_PREFIX + title, body)

    def _line_comments(self, number: int, reviews: list[Json]) -> list[Json]:
        return [
            {**row, "line": row.get("position")}
            for review in reviews
            if review["state"] != "PENDING" and review["comments_count"]
            for row in self._send("GET", f"/pulls/{number}/reviews/{review['id']}/comments")
            if not row.get("resolver")
        ]

    def _is_from(self, head: Json, branch: str) -> bool:
        # `ref` changes once the branch is deleted, and a fork may have a branch of the same name.
        source = (head.get("repo") or {}).get("full_name", "")
        return head["label"] == branch and source.lower() == self.project.lower()
