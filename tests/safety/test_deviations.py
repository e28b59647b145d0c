"""The deviation check on finished trees: correct work passes, in whatever way it is written."""

import pytest

from paramwright.state import Approval, Change, Expectation, Plan, Step, Ticket
from paramwright.state.run import RunState
from paramwright.tools.code.rewriter import find_sites
from paramwright.tools.deviation import find_deviations
from support.checking import edited
from support.repos import make_repo

FILES = {
    "client.py": """\
def connect(host, read_timeout: int = 30, max_retry_count: int = 3):
    return {"host": host, "read_timeout": read_timeout, "max_retry_count": max_retry_count}
""",
    "Pool.java": """\
class Pool {
    private Integer poolSize = 4;

    Integer getPoolSize() {
        return poolSize;
    }
}
""",
    "tests/test_client.py": """\
from client import connect


def test_timeout():
    assert connect("a")["read_timeout"] == 30


def test_retries():
    assert connect("a")["max_retry_count"] == 3


def test_size():
    assert len(connect("a")) == 3
""",
}
CLIENT, TESTS, POOL = "client.py", "tests/test_client.py", "Pool.java"
ADD = Change(action="add", parameter="idle_timeout", like="read_timeout", type="int", value="5000")
SET = Change(action="set_value", parameter="read_timeout", value="60")
RENAME = Change(action="rename", parameter="max_retry_count", new_name="max_attempts")
REMOVE = Change(action="remove", parameter="max_retry_count")
RETYPE = Change(action="change_type", parameter="poolSize", type="Long")
SIGNATURE = (CLIENT, "int = 3)", "int = 3, idle_timeout: int = 5000)")
ENTRY = (CLIENT, '{"host": host,', '{"host": host, "idle_timeout": idle_timeout,')
RENAMED = [(path, "max_retry_count", "max_attempts") for path in (CLIENT, TESTS)]
REMOVED = [
    (CLIENT, ", max_retry_count: int = 3", ""),
    (TESTS, 'def test_retries():\n    assert connect("a")["max_retry_count"] == 3\n', ""),
    (CLIENT, ', "max_retry_count": max_retry_count', ""),
]


@pytest.fixture(scope="module")
def repo(tmp_path_factory):
    return make_repo(tmp_path_factory.mktemp("repo"), FILES)


def judge(repo, change, edits, expectations=(), **fields):
    files = dict(FILES)
    for path, old, new in edits:
        assert old in files.get(path, "")
        files[path] = files.get(path, "").replace(old, new)
    state = RunState(
        ticket="",
        source=Ticket(title=str(change)),
        plan=Plan(changes=[change], expectations=list(expectations)),
        approval=Approval(base="", files=[CLIENT, POOL], by_person=False),
        steps=[Step()],
        **fields,
    )
    return find_deviations(state, edited(repo, files)[1])


CORRECT = {
    "added in other positions": (ADD, [SIGNATURE, ENTRY, (TESTS, ")) == 3", ")) == 4")]),
    "added and wrapped": (ADD, [SIGNATURE, ENTRY, (CLIENT, ", ", ",\n        ")]),
    "added with a named default": (
        ADD,
        [SIGNATURE, ENTRY, (CLIENT, "5000", "IDLE"), (CLIENT, "def ", "IDLE = 5_000\ndef ")],
    ),
    "added with a page": (ADD, [SIGNATURE, ENTRY, ("docs/idle.md", "", "Set `idle_timeout`.\n")]),
    "set, with its test": (SET, [(CLIENT, "30", "60"), (TESTS, "30", "60")]),
    "renamed, with its test": (RENAME, [*RENAMED, (TESTS, "test_retries", "test_attempts")]),
    "removed, with its test": (REMOVE, [*REMOVED, (TESTS, ")) == 3", ")) == 2")]),
    "retyped": (RETYPE, [(POOL, "Integer", "Long"), (POOL, "4", "4L")]),
}
WRONG = {
    "a named default with another value": (
        ADD,
        [SIGNATURE, ENTRY, (CLIENT, "5000", "IDLE"), (CLIENT, "def ", "IDLE = 500\ndef ")],
        "nothing gives it the value 5000",
    ),
    "an expected value bent": (ADD, [SIGNATURE, ENTRY, (TESTS, "30", "31")], f"{TESTS}:5 drops"),
    "set to another value": (SET, [(CLIENT, "30", "600")], "client.py:1 should read"),
    "only the test set": (SET, [(TESTS, "30", "60")], "client.py:1 should read"),
    "set, and its neighbour too": (SET, [(CLIENT, "30", "60"), (POOL, "4", "5")], "Pool.java:2"),
    "set, and the one on its line too": (
        SET,
        [(CLIENT, "30", "60"), (CLIENT, "= 3)", "= 9)")],
        "client.py:1",
    ),
    "set, with its test loosened": (
        SET,
        [(CLIENT, "30", "60"), (TESTS, "== 30", ">= 30")],
        f"{TESTS}:5 drops or alters",
    ),
    "renamed but not in the test": (RENAME, RENAMED[:1], f"{TESTS}:9 still has max_retry_count"),
    "renamed and brought back": (
        RENAME,
        [*RENAMED, (POOL, "class Pool {", 'class Pool {\n    String key = "max_retry_count";')],
        "Pool.java:2 still has max_retry_count",
    ),
    "half removed": (REMOVE, REMOVED[:2], "client.py:2 still has max_retry_count"),
    "half retyped": (RETYPE, [(POOL, "Integer pool", "Long pool")], "Pool.java:4 should read"),
    "nothing done": (RENAME, [], "Nothing was changed"),
}


@pytest.mark.parametrize("case", CORRECT)
def test_correct_work_passes(repo, case):
    assert judge(repo, *CORRECT[case]) == []


@pytest.mark.parametrize("case", WRONG)
def test_wrong_work_is_named_with_its_place(repo, case):
    change, edits, expected = WRONG[case]
    assert expected in "\n".join(judge(repo, change, edits))


def test_a_change_that_the_base_already_has_needs_no_edit(repo):
    assert judge(repo, SET.but(value="30"), []) == []


@pytest.mark.parametrize(
    ("decider", "reason", "is_explained"),
    [("person", "", True), ("model", "It tests the wire name.", True), ("model", "", False)],
)
def test_a_decision_explains_a_leftover(repo, decider, reason, is_explained):
    skip = {"fate": "skipped", "decided_by": decider, "reason": reason}
    sites = find_sites(edited(repo, {})[1], [RENAME])
    ledger = [s.but(**skip) if s.path == TESTS else s.but(fate="edited") for s in sites]
    assert (judge(repo, RENAME, RENAMED[:1], ledger=ledger) == []) == is_explained


def test_the_plans_expectations_are_checked(repo):
    expected = [Expectation(path=CLIENT, text="max_attempts:int=3")]
    assert judge(repo, RENAME, RENAMED, expected) == []
    (sentence,) = judge(repo, RENAME, RENAMED, [expected[0].but(present=False)])
    assert "client.py should no longer hold" in sentence
