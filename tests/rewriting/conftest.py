import pytest
from rewriting.drafting import Draft

from support.repos import make_repo


@pytest.fixture(scope="session")
def draft(tmp_path_factory):
    """Commits the files to a new repository, and drafts the changes there."""

    def make(files, *changes):
        return Draft(make_repo(tmp_path_factory.mktemp("repo"), files), changes)

    return make


@pytest.fixture(scope="session")
def expect(draft):
    """Asserts that changes give exactly the diffs shown, and leave nothing open."""

    def check(diffs, *changes):
        before = {path: side(diff, "-") for path, diff in diffs.items()}
        made = draft(before, *changes)
        assert made.texts() == {path: side(diff, "+") for path, diff in diffs.items()}
        assert made.open == []

    return check


@pytest.fixture(scope="session")
def right_or_asks(draft):
    """Asserts that the file gains the `right` text, or that a person is asked. None must ask."""

    def check(path, source, change, right, others=None):
        made = draft({path: source, **(others or {})}, change)
        text = made.tree.text(path)
        assert made.open or made.doubts or (right and right in text), text

    return check


def side(diff, sign):
    """One side of a diff whose lines start with `-`, `+` or a space."""
    lines = diff.strip("\n").split("\n")
    return "".join(f"{line[1:]}\n" for line in lines if line[:1] in (sign, " ", ""))
