"""What a path is for, and which files are never edited."""

import re
from collections.abc import Iterable
from fnmatch import fnmatchcase

from ...state.site import Area
from .tree import Tree

MAX_FILE_BYTES = 2_000_000
MINIFIED_LINE_BYTES = 5_000

_DOCS = re.compile(
    r"\.(md|mdx|markdown|rst|adoc|asciidoc|pot?)$|(^|/)(docs?|documentation)/"
    r"|(^|/)(readme|changelog|changes|history|news|authors)(\.txt)?$",
    re.IGNORECASE,
)
_TESTS = re.compile(
    r"(^|/)(tests?|testing|__tests?__|__mocks__|testdata|test[-_]?[hH]elpers|specs?|fixtures"
    r"|examples?|samples?|[a-z]+Test)/|(^|/)(test_[^/]*|tests?\.py|conftest\.py)$"
    r"|[_.-](tests?|spec)\.\w+$|Tests?\.\w+$"
)
_BY_PATH = {
    "vendored code": r"(^|/)(_?vendor|vendored|third[-_]party|node_modules|site-packages)/",
    "an applied migration": r"(^|/)(migrations?|migrate|alembic/versions|db/changelog)/"
    r"(.*/)?(V?\d|[0-9a-f]{12}_)[^/]*$|(^|/)V\d[\d_.]*__[^/]*\.sql$",
    "a changelog, which records the past": r"(?i)(^|/)(change[-_]?log|changes|history|news"
    r"|release[-_]?notes|releases)([-_.][\w.-]*)?\.(md|mdx|rst|txt|adoc|asciidoc)$"
    r"|(^|/)(?-i:CHANGELOG|CHANGES|ChangeLog|HISTORY|NEWS)$"
    r"|(^|/)(changelogs?|release[-_]?notes|releases)/.*\.(md|rst|txt|adoc)$",
    "a generated file": r"(^|/)(dist|generated|__generated__)/|_pb2(_grpc)?\.pyi?$|\.pb\.go$"
    r"|[._]generated\.\w+$|\.(js|css)\.map$|\.lock$|-lock\.(json|yaml)$|(^|/)go\.sum$"
    r"|(^|/)api/[^/]+\.api$|(^|/)PKG-INFO$|\.egg-info/",
    "a minified file": r"\.min\.(js|css)$",
}
_GENERATED_MARK = re.compile(
    rb"^\W*(?:.*@generated\b|.*\bgenerated\b.*\bdo not (?:edit|modify)"
    rb"|.*\bdo not (?:edit|modify)\b.*generated\b"
    rb"|(?:this (?:file|code) (?:is|was|has been) )?"
    rb"auto(?:matically |-)?generated (?:by|from|file))",
    re.IGNORECASE | re.MULTILINE,
)


def area_of(path: str) -> Area:
    if _DOCS.search(path):
        return "docs"
    return "test" if _TESTS.search(path) else "code"


def matches(path: str, glob: str) -> bool:
    """Whether the glob names the path, a folder above it or, without a slash, any part of it."""
    glob = glob.removeprefix("./").removesuffix("/")
    globs = {glob.removeprefix("/"), glob.removeprefix("**/")}
    if "/" not in glob:
        globs.add(f"*/{glob}")
    return any(fnmatchcase(path, g) or fnmatchcase(path, f"{g}/*") for g in globs)


def untouchable(tree: Tree, path: str, protected: Iterable[str] = ()) -> str | None:
    """Why the file must not be edited, if there is a reason."""
    if any(matches(path, glob) for glob in protected):
        return "protected by the repository's settings"
    for reason, where in _BY_PATH.items():
        if re.search(where, path):
            return reason
    return _by_mode(tree, path) or _by_content(tree, path)


def _by_mode(tree: Tree, path: str) -> str | None:
    parts = path.split("/")
    for depth in range(len(parts), 0, -1):
        entry = tree.snapshot.entries.get("/".join(parts[:depth]))
        if entry and entry.mode in ("120000", "160000"):
            return "a symlink" if entry.mode == "120000" else "in a submodule"
    return None


def _by_content(tree: Tree, path: str) -> str | None:
    raw = tree.snapshot.raw(path)
    if raw is None:
        return None
    if raw.startswith(b"version https://git-lfs"):
        return "a Git LFS pointer"
    if len(raw) > MAX_FILE_BYTES:
        minified = raw.count(b"\n") * MINIFIED_LINE_BYTES < len(raw)
        return "a minified file" if minified else f"larger than {MAX_FILE_BYTES // 10**6} MB"
    data = tree.snapshot.utf8(path)
    if data is None:
        return "a binary file"
    if len(data) > MINIFIED_LINE_BYTES and data.count(b"\n") * 1000 < len(data):
        return "a minified file"
    head = b"\n".join(line[:300] for line in data[:2000].split(b"\n")[:10])
    return "a generated file" if _GENERATED_MARK.search(head) else None
