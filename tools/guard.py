"""Which files the model may read and write."""

import re
from pathlib import PurePosixPath

from ..state import SETTINGS_FILE, Settings
from .code.paths import area_of, untouchable
from .code.tree import Tree

_SECRET_FILES = re.compile(
    r"(^|/)(\.env(\.(?!(.*\.)?(example|sample|template|dist|defaults?)$)[^/]+)?|\.envrc"
    r"|[._]netrc|\.npmrc|\.pypirc|\.pgpass|\.htpasswd|\.git-credentials|credentials(\.json)?"
    r"|id_(rsa|dsa|ecdsa|ed25519)|[^/]*\.(pem|key|p12|pfx|jks|keystore|ppk|tfstate))$"
    r"|(^|/)\.(ssh|aws|gnupg)/",
    re.IGNORECASE,
)
_WORKFLOWS = re.compile(
    r"^\.(github|gitea|forgejo)/(workflows|actions)/|^\.(circleci|buildkite|woodpecker|gitlab|ci)/"
    r"|(^|/)(\.gitlab-ci|\.travis|\.drone|\.woodpecker|\.?appveyor|azure-pipelines"
    r"|bitbucket-pipelines|cloudbuild)\.ya?ml$|(^|/)Jenkinsfile$",
    re.IGNORECASE,
)
# These make git, or a developer's hooks, run or fetch something.
_GIT_RULES = re.compile(
    r"(^|/)\.git(modules|attributes)$|^\.(githooks|husky)/|^\.pre-commit-config\.yaml$"
    r"|(^|/)CODEOWNERS$",
    re.IGNORECASE,
)


def refusal(tree: Tree, path: str, settings: Settings, writing: bool) -> str | None:
    """Why the model may not read, or write, a normalised relative path."""
    if reason := _out_of_reach(tree, path):
        return f"{path} {reason}."
    if writing and (reason := _read_only(tree, path, settings)):
        return f"{path} cannot be changed: it is {reason}."
    return None


def is_workflow(path: str) -> bool:
    return _WORKFLOWS.search(path) is not None


def _out_of_reach(tree: Tree, path: str) -> str | None:
    place = PurePosixPath(path.replace("\\", "/"))
    if place.is_absolute() or ".." in place.parts or re.match(r"~(/|$)|[A-Za-z]:[/\\]", path):
        return "is outside the repository"
    if not place.parts or not path.isprintable():
        return "is not a file's name"
    # Some file systems ignore case, and trailing dots and spaces.
    if any(part.lower().rstrip(". ") in (".git", "git~1") for part in place.parts):
        return "is git's own data"
    if _SECRET_FILES.search(path):
        return "may hold secrets"
    for step in map(str, (place, *place.parents)):
        if step in tree.snapshot.entries and not tree.snapshot.is_file(step):
            return "is reached through a symlink or a submodule"
    return None


def _read_only(tree: Tree, path: str, settings: Settings) -> str | None:
    if path.lower() == SETTINGS_FILE:
        return "the repository's rules for Paramwright"
    if is_workflow(path):
        return "a CI workflow"
    if _GIT_RULES.search(path):
        return "a rule for git or for reviews"
    if any(tree.exists(str(folder)) for folder in PurePosixPath(path).parents):
        return "under a file, not a folder"
    if not tree.exists(path) and any(other.startswith(f"{path}/") for other in tree.paths()):
        return "a folder"
    reason = untouchable(tree, path, settings.protected)
    # The past stays as it is, but a change may need a new migration or a new changelog entry.
    is_new_migration = reason and "migration" in reason and path not in tree.snapshot.entries
    # Recorded requests and replies have long lines too, and must follow the test that uses them.
    is_recording = reason == "a minified file" and area_of(path) == "test" and ".min." not in path
    return None if is_new_migration or is_recording or "changelog" in (reason or "") else reason
