"""The output of real test runners, on each supported Python, with colour forced on."""

import shutil
import sys
from pathlib import Path

import pytest

from support.checking import verify
from support.repos import make_repo

PYTHON_FILES = {
    "app.py": "SIZE = 1\nSTEPS = [1, 2]\n",
    "test_app.py": """\
import unittest
import app

class AppTest(unittest.TestCase):
    def test_old(self):
        self.assertEqual(app.SIZE, 99)

    def test_size(self):
        self.assertEqual(app.SIZE, 1)

    def test_steps(self):
        for step in app.STEPS:
            with self.subTest("each step", step=step):
                self.assertLess(step, 2)
""",
}
NODE_FILES = {
    "app.js": "exports.SIZE = 1;\nexports.STEPS = [1, 2];\n",
    "app.test.js": """\
const { test } = require("node:test"), assert = require("node:assert"), app = require("./app");
test("test_old", () => assert.equal(app.SIZE, 99));
test("test_size", () => assert.equal(app.SIZE, 1));
test("test_steps", async (t) => {
  for (const step of app.STEPS) await t.test(`step=${step}`, () => assert(step < 2));
});
""",
}
PYTEST = f"PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 {Path(sys.executable)} -m pytest -q"


@pytest.fixture(autouse=True)
def unconfined(monkeypatch):
    monkeypatch.setenv("PARAMWRIGHT_SANDBOX", "none")


@pytest.mark.parametrize(
    "command",
    [
        "PYTHON_COLORS=1 python3.14 -m unittest",
        "PYTHON_COLORS=1 python3.15 -m unittest -v",
        pytest.param(f"{PYTEST} --color=yes", id="pytest"),
        "env -u NO_COLOR FORCE_COLOR=1 node --test",
        "node --test --test-reporter=tap",
    ],
)
def test_a_new_failure_is_told_from_the_old_ones(tmp_path, command):
    for program in {"python3.14", "python3.15", "node"} & set(command.split()):
        if not shutil.which(program):
            pytest.skip(f"{program} is not installed")
    files = NODE_FILES if "node --test" in command else PYTHON_FILES
    repo, app = make_repo(tmp_path / "repo", files), next(iter(files))

    def blamed(old, new):
        report = verify(repo, {app: files[app].replace(old, new)}, command)
        assert "\x1b" not in report.output
        assert report.outcome == ("failed" if report.failures else "failed_on_base")
        return report.failures

    assert blamed("= 1", "= (\n1\n)") == []
    [failure] = blamed("= 1", "= 2")
    assert "test_size" in failure
    [failure] = blamed("2]", "2, 3]")
    assert "step=3" in failure
