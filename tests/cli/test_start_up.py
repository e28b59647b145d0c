"""What a command imports, since imports are most of a short run."""

import json
import subprocess
import sys

import pytest

from paramwright.cli.lazy_packages import PACKAGES
from support.cli import PROSE, RENAME, finished, finishing, planning, start_cli
from support.model_server import Http


def python(script):
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def as_response(message):
    calls = [
        {"type": "function_call", "call_id": f"c{number}", **call["function"]}
        for number, call in enumerate(message["tool_calls"])
    ]
    return Http(200, {"id": "r", "status": "completed", "output": calls})


def test_help_impact_and_runs_do_not_import_langgraph(repo):
    python("""
import sys
from paramwright.cli.main import execute
assert [execute(line.split()) for line in ("--help", "impact retry_count", "runs")] == [0, 0, 0]
assert not {"langgraph", "langchain_core", "openai"} & sys.modules.keys()
""")


@pytest.mark.parametrize("endpoint", ["chat", "responses"])
def test_a_run_with_a_model_leaves_unused_api_types_alone(repo, model, monkeypatch, endpoint):
    monkeypatch.setenv("PARAMWRIGHT_ENDPOINT", endpoint)
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    replies = [planning(RENAME), finishing()]
    model.script(*(replies if endpoint == "chat" else map(as_response, replies)))

    ran = finished(start_cli("run", PROSE, "--yes", "--json"))

    assert (ran.status, ran.json["usage"]["calls"]) == (0, 2)
    assert "openai.types.chat" in ran.err
    assert endpoint == "responses" or "openai.types.video" not in ran.err


def test_a_deferred_package_has_every_name_that_it_always_has():
    script = f"""
import json
found = []
for package in {PACKAGES}:
    names = {{}}
    exec(f"from {{package}} import *", names)
    found.append(sorted(name for name in names if name[0].isupper()))
print(json.dumps(found))
"""
    deferring = "from paramwright.cli.lazy_packages import defer_packages; defer_packages()"

    eager = json.loads(python(script))

    assert all(eager)
    assert json.loads(python(deferring + script)) == eager
