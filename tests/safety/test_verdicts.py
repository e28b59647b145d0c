"""What may be called verified, and who is blamed for a failure."""

import pytest

from paramwright.state import Change, Settings
from paramwright.tools.code.ledger import Ledger
from paramwright.tools.services.checks import choose_checks, regenerate
from support.checking import edited, verify
from support.repos import commit, make_repo

pytestmark = pytest.mark.usefixtures("no_bubblewrap")

TESTS = """\
import unittest
import app

class AppTest(unittest.TestCase):
    def test_size(self):
        self.assertEqual(app.SIZE, 1)
"""
NEW_TEST = "\n    def test_depth(self):\n        self.assertEqual(app.MAX_DEPTH, 2)\n"
OLD_FAILURE = "\n    def test_old(self):\n        self.assertEqual(app.SIZE, 99)\n"
WITH_DEPTH = "SIZE = 1\nMAX_DEPTH = 2\n"
ADD_DEPTH = [Change(action="add", parameter="MAX_DEPTH")]


@pytest.fixture
def repo(tmp_path):
    return make_repo(tmp_path / "repo", {"app.py": "SIZE = 1\n", "tests.py": TESTS})


def test_a_pass_is_verified_and_names_the_test_of_the_new_parameter(repo):
    report = verify(repo, {"app.py": WITH_DEPTH, "tests.py": TESTS + NEW_TEST}, changes=ADD_DEPTH)
    assert (report.verified, report.exercised, report.never_ran) == (True, True, [])
    assert report.commands == ["python -m unittest"]


def test_a_new_test_that_never_ran_is_reported(repo):
    files = {"app.py": WITH_DEPTH, "tests.py": TESTS + NEW_TEST}
    report = verify(repo, files, "python -m unittest tests.AppTest.test_size", changes=ADD_DEPTH)
    assert (report.exercised, report.never_ran) == (False, ["tests.py: test_depth"])
    assert "no test was seen to exercise MAX_DEPTH" in report.reason


@pytest.mark.parametrize("command", ["true", "python -m unittest || true"])
def test_a_check_that_cannot_fail_verifies_nothing(repo, command):
    report = verify(repo, {"app.py": WITH_DEPTH}, command)
    assert (report.outcome, report.verified, report.unseen) == ("passed", False, ["app.py"])


def test_a_check_that_passes_only_once_verifies_nothing(repo, tmp_path):
    report = verify(repo, {"app.py": WITH_DEPTH}, f"set -C; echo > {tmp_path}/lock")
    assert (report.verified, "failed when run again" in report.reason) == (False, True)


def test_a_program_that_the_checks_never_load_is_named_and_leaves_the_result_unverified(repo):
    report = verify(repo, {"app.py": WITH_DEPTH, "job.py": "DEPTH = 2\n"})
    assert (report.verified, report.unseen) == (False, ["job.py"])
    assert "job.py" in report.reason


def test_an_unread_data_file_is_named_beside_verified_code(repo):
    report = verify(repo, {"app.py": WITH_DEPTH, "deploy.yaml": "depth: 2\n"})
    assert (report.verified, report.unseen) == (True, ["deploy.yaml"])


def test_a_long_chain_of_imports_takes_three_runs(repo, tmp_path):
    chain = {f"m{n}.py": f"import m{n + 1}\n" for n in range(12)} | {"m12.py": "\n"}
    command = f"echo >> {tmp_path}/runs; python -c 'import m0'"
    assert verify(repo, chain, command).verified
    assert len((tmp_path / "runs").read_text()) == 3


def test_a_check_that_names_no_file_is_narrowed_down(repo):
    files = {"a.conf": "depth=2\n", "b.conf": "depth=2\n"}
    assert verify(repo, files, "grep -q depth a.conf").unseen == ["b.conf"]


def test_a_new_failure_is_blamed_on_the_change(repo):
    report = verify(repo, {"app.py": "SIZE = 2\n"})
    assert report.outcome == "failed"
    assert "test_size" in report.reason


def test_a_failure_of_the_base_is_neither_blamed_nor_called_a_pass(repo):
    commit(repo, {"tests.py": TESTS + OLD_FAILURE})
    report = verify(repo, {"app.py": WITH_DEPTH, "tests.py": TESTS + NEW_TEST + OLD_FAILURE})
    assert (report.outcome, report.verified) == ("failed_on_base", False)


@pytest.mark.parametrize("app", ["SIZE = 2\n", "SIZE = 99\n", "import absent\n"])
def test_a_new_failure_beside_an_old_one_is_still_ours(repo, app):
    commit(repo, {"tests.py": TESTS + OLD_FAILURE})
    report = verify(repo, {"app.py": app})
    assert report.outcome == "failed"
    assert "test_old" not in report.reason


def test_an_old_failure_is_known_again_under_its_new_name(repo):
    commit(repo, {"tests.py": TESTS + OLD_FAILURE})
    files = {"app.py": WITH_DEPTH, "tests.py": TESTS + OLD_FAILURE.replace("old", "young")}
    rename = Change(action="rename", parameter="old", new_name="young")
    assert verify(repo, files, changes=[rename]).outcome == "failed_on_base"


def test_a_linters_complaints_are_compared_without_their_line_numbers(repo):
    commit(repo, {"app.py": "SIZE = 1  # TODO\n"})
    lint = "! grep -Hn TODO app.py"
    assert verify(repo, {"app.py": "A = 0\nSIZE = 1  # TODO\n"}, lint).outcome == "failed_on_base"
    assert verify(repo, {"app.py": "A = 0  # TODO\nSIZE = 1  # TODO\n"}, lint).outcome == "failed"


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("no-such-runner", "no-such-runner: "),
        ("python -c 'import redis_absent'", "(No module named 'redis_absent')"),
        ("echo starting; echo no licence; exit 3", "(no licence)"),
    ],
)
def test_the_cause_of_an_old_failure_is_named(repo, command, cause):
    report = verify(repo, {"app.py": WITH_DEPTH}, command)
    assert (report.outcome, cause in report.reason) == ("failed_on_base", True)


GO_VET = "./a_test.go:{}:1: ExampleOld refers to unknown identifier: Old\nFAIL\tshop [build failed]"
GO_TEST = "--- FAIL: TestNew (0.00s)\nFAIL\tshop/{}\t0.1s\n"
XO = "  index.js:{0}:1\n  ✖  {0}:1  Missing semicolon.  semi\n\n  1 error"
AVA = "  ✔ {} on failure\n  ✘ [fail]: old\n"


@pytest.mark.parametrize(
    ("before", "after", "new"),
    [
        (GO_VET.format(3), GO_VET.format(4), []),
        (
            GO_VET.format(3),
            "./a.go:5:2: undefined: B\n" + GO_VET.format(3),
            ["./a.go: undefined: B"],
        ),
        (GO_TEST.format("a"), GO_TEST.format("a") + GO_TEST.format("b"), ["TestNew"]),
        (XO.format(9), XO.format(10), []),
        (AVA.format("waits"), AVA.format("stops") + "  ✘ [fail]: young", ["young"]),
    ],
    ids=["go, moved", "go, no longer compiles", "go, a namesake", "xo, moved", "ava"],
)
def test_each_runners_failures_are_compared_with_those_of_the_base(repo, before, after, new):
    commit(repo, {"output.txt": before})
    report = verify(repo, {"output.txt": after}, "cat output.txt; exit 1")
    assert (report.outcome, report.failures) == ("failed" if new else "failed_on_base", new)


def test_code_that_does_not_compile_fails_even_with_no_checks(repo):
    report = verify(repo, {"app.py": "dict(a=1, a=2)\n"}, checks=[])
    assert (report.outcome, "app.py:1" in report.reason) == ("failed", True)


@pytest.mark.parametrize(
    ("line", "added"),
    [
        ("print SIZE", "MODE = 0777"),
        ("print SIZE", "print DEPTH"),
        ("lazy from limits import SIZE", "lazy from limits import DEPTH"),
        ("SIZES = {**row for row in rows}", "DEPTHS = {**row for row in rows}"),
    ],
)
def test_syntax_older_or_newer_than_our_python_is_not_blamed_but_a_new_fault_is(repo, line, added):
    commit(repo, {"app.py": f"{line}\n"})
    assert verify(repo, {"app.py": f"{added}\n{line}\n"}, checks=[]).failures == []
    assert verify(repo, {"app.py": f"{line}\nA = [1,,2]\n"}, checks=[]).outcome == "failed"


def test_regenerate_brings_in_its_files_and_no_log_or_link(repo, tmp_path):
    (tmp_path / "outside").write_text("private\n")
    commit(repo, {"schema.txt": "SIZE = 1\n"})
    workspace, tree = edited(repo, {"app.py": WITH_DEPTH})
    ledger = Ledger(tree, [])
    link = f"python -c \"import os; os.symlink('{tmp_path}/outside', 'link.txt')\""
    command = f"cat app.py > schema.txt; echo done > out.log; {link}"
    assert regenerate(workspace, ledger, Settings(regenerate=command)).regenerated == ["schema.txt"]
    assert (tree.changed(), tree.text("schema.txt")) == (["app.py", "schema.txt"], WITH_DEPTH)
    assert regenerate(workspace, ledger, Settings(regenerate="exit 1")).outcome == "failed"


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"tests/test_a.py": "def test_a(): ...\n"}, ["python -m pytest -q"]),
        ({"tests/test_a.py": "import unittest\n"}, ["python -m unittest discover -s ./tests"]),
        ({"package.json": '{"scripts": {"test": "jest"}}'}, ["npm test"]),
        ({"package.json": "[]", "go.mod": "module a\n"}, ["go test ./..."]),
        ({"pom.xml": "<project/>"}, ["mvn -B -q --offline test"]),
        ({"app.py": "\n"}, []),
    ],
)
def test_the_usual_command_is_chosen_from_the_base_commit_alone(tmp_path, files, expected):
    _, tree = edited(
        make_repo(tmp_path / "repo", files), {"build.gradle": "\n", "conftest.py": "\n"}
    )
    assert choose_checks(tree, Settings(), None) == expected
    assert choose_checks(tree, Settings(checks=["make"]), None) == ["make"]
    assert choose_checks(tree, Settings(checks=["make"]), []) == []
