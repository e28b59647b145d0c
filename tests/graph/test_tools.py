"""The model's tools, as the loop calls them."""

import json

import pytest

from paramwright.state import Settings, Step, ToolCall
from paramwright.tools.agent import EDITING, Desk
from paramwright.tools.agent.acting import carry_out
from paramwright.tools.agent.history import trimmed
from paramwright.tools.code.ledger import Ledger
from paramwright.tools.code.tree import Tree
from support.repos import git, make_repo

FILES = {
    "src/app.py": "limit = 1\r\nother = 2\nlimit = 1\r\n",
    "src/page.js": f"var retry_count = '{'x' * 5000}';\n" + "\n" * 10,
    "legacy.py": "# 주문 금액을 계산합니다\nfee = 1\n".encode("cp949"),
    ".env": "retry_count=hidden\n",
}


@pytest.fixture
def desk(tmp_path):
    repo = make_repo(tmp_path, FILES)
    return Desk(Ledger(Tree(repo, git(repo, "rev-parse", "HEAD")), []), Settings())


def use(desk, name, **arguments):
    call = ToolCall(name=name, arguments=json.dumps(arguments))
    return carry_out([call], EDITING, desk=lambda: desk)[0][0]


def test_search_clips_long_lines_and_leaves_out_secret_files(desk):
    found = use(desk, "search_codebase", pattern="retry_count").observation

    assert found.startswith("src/page.js:1: var retry_count")
    assert len(found) < 400
    assert "hidden" not in found


def test_a_search_that_finds_nothing_offers_similar_names(desk):
    assert "limit" in use(desk, "search_codebase", pattern="limmit").observation


def test_a_pattern_that_is_no_regex_is_taken_as_text(desk):
    assert not use(desk, "search_codebase", pattern="fee(").failed


def test_a_wrong_path_gets_the_right_one(desk):
    assert "src/app.py" in use(desk, "read_file", path="app.py").observation


def test_a_folder_is_listed(desk):
    assert use(desk, "read_file", path="src/").observation == "app.py\npage.js"


def test_the_top_folder_is_listed(desk):
    assert "src/" in use(desk, "read_file", path=".").observation.split()


def test_text_that_occurs_twice_is_refused_until_a_line_is_given(desk):
    arguments = {"path": "src/app.py", "old": "limit = 1", "new": "limit = 2\nmore = 3"}

    assert "3|limit = 1" in use(desk, "edit_file", **arguments).observation
    use(desk, "edit_file", **arguments, line=3)
    assert desk.tree.read("src/app.py") == b"limit = 1\r\nother = 2\nlimit = 2\r\nmore = 3\r\n"


def test_an_edit_across_mixed_endings_keeps_each(desk):
    use(desk, "edit_file", path="src/app.py", old="1\nother = 2\n", new="1\nother = 5\n")

    assert desk.tree.read("src/app.py") == b"limit = 1\r\nother = 5\nlimit = 1\r\n"


def test_text_that_the_encoding_cannot_hold_changes_nothing(desk):
    refused = use(desk, "edit_file", path="legacy.py", old="fee = 1", new="fee = 1  # 🙂")

    assert refused.failed
    assert desk.tree.changed() == []


@pytest.mark.parametrize("path", ["src/app.py", "src", "src/app.py/inner.py"])
def test_create_never_overwrites(desk, path):
    assert use(desk, "create_file", path=path, text="").failed


def test_create_and_delete(desk):
    use(desk, "create_file", path="./new.py", text="a = 1\n")
    use(desk, "delete_file", path="legacy.py")

    assert desk.tree.changed() == ["legacy.py", "new.py"]


def test_bad_arguments_are_named(desk):
    call = use(desk, "read_file", file="src/app.py")

    assert call.malformed
    assert "path Field required" in call.observation


def test_only_old_observations_are_trimmed():
    steps = [Step(calls=[ToolCall(name="r", arguments="", observation="x" * 9000)])] * 5
    sizes = [len(step.calls[0].observation) for step in trimmed(steps)]

    assert sizes[-3:] == [9000] * 3
    assert max(sizes[:2]) < 300
