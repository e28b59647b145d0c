"""The cases, and the local clones that hold their commits."""

import json
import os
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ..git import git, init


@dataclass(frozen=True)
class Case:
    id: str
    repo: str
    commit: str
    language: str
    kind: str
    title: str
    body: str
    changes: list[dict[str, Any]]
    ignore: list[str] = field(default_factory=list)
    """Globs for files of the real commit that are built, or that the ticket does not ask for."""

    @property
    def action(self) -> str:
        return self.changes[0]["action"]

    @property
    def base(self) -> str:
        return f"{self.commit}^"

    @property
    def clone(self) -> Path:
        folder = Path(os.environ["CLONES"]).resolve() / self.repo.replace("/", "+")
        return folder / "repo" if (folder / "repo").is_dir() else folder

    def without_like(self) -> Case:
        changes = [{k: v for k, v in change.items() if k != "like"} for change in self.changes]
        return replace(self, changes=changes)


def read_cases(path: Path) -> list[Case]:
    lines = path.read_text(encoding="utf-8").splitlines()
    return [Case(**json.loads(line)) for line in lines if line.strip()]


def check_out(case: Case, folder: Path) -> Path:
    """Lay out the repository as it was before the change, and the ticket in both forms."""
    repo = folder / "repo"
    objects = git(case.clone, "rev-parse", "--path-format=absolute", "--git-path", "objects")
    init(repo)
    # Borrowing objects without refs gives the tool the past history and none of the future.
    (repo / ".git/objects/info/alternates").write_text(objects)
    git(repo, "reset", "-q", "--hard", case.base)
    (folder / "ticket.md").write_text(f"# {case.title}\n\n{case.body}\n", encoding="utf-8")
    spec = {"title": case.title, "body": case.body, "changes": case.changes}
    (folder / "spec.json").write_text(json.dumps(spec, ensure_ascii=False), encoding="utf-8")
    return repo
