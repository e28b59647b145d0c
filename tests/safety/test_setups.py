"""Checks run against our edits, with dependencies that only the user's checkout has."""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from paramwright.state import Change
from support.checking import verify
from support.repos import make_repo

REAL_PATH = os.environ["PATH"]
ADD_DEPTH = [Change(action="add", parameter="maxDepth")]
PYTHON_TEST = """\
import unittest
import dependency
from shop import _version, limits

class LimitsTest(unittest.TestCase):
    def test_size(self):
        self.assertEqual(limits.SIZE, 1)
"""


def offer(monkeypatch, *programs):
    for program in programs:
        if not shutil.which(program, path=REAL_PATH):
            pytest.skip(f"{program} is not installed")
    monkeypatch.setenv("PATH", f"{os.environ['PATH']}{os.pathsep}{REAL_PATH}")


def installed_project(tmp_path, source):
    """A project with a `.venv`, and the folder where its packages are installed."""
    files = {f"{source}/__init__.py": "", f"{source}/limits.py": "SIZE = 1\n"}
    repo = make_repo(tmp_path / "repo", files | {"tests/test_limits.py": PYTHON_TEST})
    venv.create(repo / ".venv", symlinks=True)
    (repo / source / "_version.py").write_text("")
    packages = next(repo.glob(".venv/lib/*/site-packages"))
    (packages / "dependency.py").write_text("")
    return repo, packages


@pytest.mark.parametrize("root", ["src", "libs/core"])
def test_an_editable_install_is_turned_to_our_edits(tmp_path, either_way, root):
    repo, packages = installed_project(tmp_path, f"{root}/shop")
    (packages / "__editable__.shop.pth").write_text(f"{repo / root}\n")
    path = f"{root}/shop/limits.py"
    assert verify(repo, {path: "SIZE = 1\nDEPTH = 2\n"}).verified
    assert verify(repo, {path: "SIZE = 2\n"}).outcome == "failed"
    assert (repo / path).read_text() == "SIZE = 1\n"


def test_a_copy_that_is_installed_for_good_is_not_taken_for_our_edits(tmp_path, either_way):
    repo, packages = installed_project(tmp_path, "libs/shop")
    shutil.copytree(repo / "libs/shop", packages / "shop")
    report = verify(repo, {"libs/shop/limits.py": "SIZE = 2\n"})
    assert (report.outcome, report.verified) == ("passed", False)


def test_a_python_under_the_hidden_home_still_runs(tmp_path, bubblewrap, monkeypatch):
    home = tmp_path / "home"
    venv.create(home / "tools/env", symlinks=True)
    (next(home.glob("tools/env/lib/*/site-packages")) / "dependency.py").write_text("")
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("PATH", f"{home}/tools/env/bin{os.pathsep}{REAL_PATH}")
    repo = make_repo(tmp_path / "repo", {"app.py": "import dependency\n"})
    assert verify(repo, {"app.py": "import dependency, os\n"}, "python app.py").verified


def test_pytest_tells_a_new_failure_from_an_old_one(tmp_path, bubblewrap):
    tests = (
        "import app\ndef test_old():\n    assert 0\ndef test_size():\n    assert app.SIZE == 1\n"
    )
    files = {"app.py": "SIZE = 1\n", "test_app.py": tests, "test_extra.py": "import absent\n"}
    repo = make_repo(tmp_path / "repo", files)
    command = f"PYTEST_DISABLE_PLUGIN_AUTOLOAD=1 {Path(sys.executable)} -m pytest -q"
    assert verify(repo, {"app.py": "SIZE = 2\n"}, command).failures == ["test_app.py::test_size"]


def test_a_wrapper_may_mount_the_copy_elsewhere_as_a_container_does(
    tmp_path, bubblewrap, monkeypatch
):
    container = "bwrap --ro-bind / / --dev /dev --tmpfs /tmp --bind {workspace} /mnt --chdir /mnt"
    monkeypatch.setenv("PARAMWRIGHT_SANDBOX", f"{container} --unshare-all --clearenv --")
    repo = make_repo(tmp_path / "repo", {"app.py": "import limits\n", "limits.py": "SIZE = 1\n"})
    edits = {"app.py": "from limits import DEPTH\n", "limits.py": "DEPTH = 1\n"}
    command = f"{Path(sys.executable).resolve()} -B app.py"
    assert verify(repo, edits, command).verified
    assert verify(repo, edits | {"job.py": "\n"}, command).unseen == ["job.py"]
    assert verify(repo, edits | {"limits.py": "\n"}, command).outcome == "failed"


@pytest.mark.parametrize("sandbox", ["", "none"])
def test_node_modules_are_lent_and_workspace_links_lead_to_our_edits(
    tmp_path, monkeypatch, sandbox
):
    offer(monkeypatch, "node")
    monkeypatch.setenv("PARAMWRIGHT_SANDBOX", sandbox)
    test = 'const test = require("node:test"), core = require("@shop/core");\nrequire("dep");\n'
    files = {"packages/core/index.js": "exports.size = 1;\n", "core.test.js": test}
    repo = make_repo(tmp_path / "repo", files)
    (repo / "node_modules/@shop").mkdir(parents=True)
    (repo / "node_modules/@shop/core").symlink_to("../../packages/core")
    (repo / "node_modules/dep").mkdir()
    (repo / "node_modules/dep/index.js").write_text("")
    edits = {
        "packages/core/index.js": "exports.size = 1;\nexports.maxDepth = 2;\n",
        "core.test.js": test + 'test("depth", () => {\n  core.maxDepth.toFixed();\n});\n',
    }
    report = verify(repo, edits, "node core.test.js", changes=ADD_DEPTH)
    assert (report.verified, report.exercised) == (True, True)


# These compile from a cold cache, which takes too long for the default tests.
slow = pytest.mark.skipif(
    "PARAMWRIGHT_TEST_SLOW" not in os.environ,
    reason="set PARAMWRIGHT_TEST_SLOW=1 to compile Go and Java",
)


@slow
def test_go(tmp_path, monkeypatch):
    offer(monkeypatch, "go")
    test = 'package shop\n\nimport "testing"\n\nfunc TestSize(t *testing.T) { _ = Size }\n'
    files = {"go.mod": "module shop\n", "a.go": "package shop\n", "a_test.go": test}
    repo = make_repo(tmp_path / "repo", files | {"b.go": "package shop\n\nconst Size = 1\n"})
    edits = {
        "a.go": "package shop\n\nconst MaxDepth = 2\n",
        "b.go": "package shop\n\nconst Size = MaxDepth\n",
        "a_test.go": test + "\nfunc TestDepth(t *testing.T) {\n\t_ = MaxDepth\n}\n",
    }
    report = verify(repo, edits, changes=ADD_DEPTH)
    assert (report.verified, report.exercised) == (True, True)
    assert verify(repo, {"b.go": "package shop\n"}).outcome == "failed"
    never_built = {"c.go": "//go:build integration\n\npackage shop\n\nconst Depth = Absent\n"}
    assert not verify(repo, never_built).verified


POM = """\
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>shop</groupId><artifactId>shop</artifactId><version>1</version>
  <properties>
    <maven.compiler.source>8</maven.compiler.source><maven.compiler.target>8</maven.compiler.target>
  </properties>
  <dependencies><dependency>
    <groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId>
    <version>5.13.4</version>
  </dependency></dependencies>
  <build><plugins>
    <plugin><artifactId>maven-resources-plugin</artifactId><version>3.3.1</version></plugin>
    <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.13.0</version></plugin>
    <plugin><artifactId>maven-surefire-plugin</artifactId><version>3.2.5</version></plugin>
  </plugins></build>
</project>
"""


@slow
def test_maven(tmp_path, monkeypatch):
    offer(monkeypatch, "mvn")
    main, tests = "src/main/java/Limits.java", "src/test/java/LimitsTest.java"
    case = "  @org.junit.jupiter.api.Test void {0}() {{\n    int value = Limits.{0};\n  }}\n"
    files = {
        main: "class Limits { static int size = 1; }\n",
        tests: f"public class LimitsTest {{\n{case.format('size')}}}\n",
    }
    repo = make_repo(tmp_path / "repo", files | {"pom.xml": POM})
    if subprocess.run(["mvn", "-B", "-q", "--offline", "test"], cwd=repo).returncode:
        pytest.skip("Maven's local repository lacks what POM needs")
    edits = {
        main: "class Limits { static int size = 1, maxDepth = 2; }\n",
        tests: f"public class LimitsTest {{\n{case.format('size')}{case.format('maxDepth')}}}\n",
    }
    report = verify(repo, edits, changes=ADD_DEPTH)
    assert (report.verified, report.exercised) == (True, True)
    assert verify(repo, {main: "class Limits {}\n"}).outcome == "failed"
