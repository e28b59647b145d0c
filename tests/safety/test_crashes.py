"""A run is struck at every node and resumed. Each command runs in a fork, so start-up is free."""

import json
import os
import re
import resource
import signal
import sys
import traceback
from contextlib import ExitStack
from contextvars import ContextVar
from pathlib import Path

import pytest
from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.tracers.context import register_configure_hook

from paramwright.graph import hybrid, plan_execute, react
from support.cli import cli
from support.github_server import GitHubServer
from support.jira_server import JiraServer, doc
from support.model_server import call, refusal, reply
from support.repos import branches, git, make_repo, show
from support.shop import ADD, FILES, TICKET, edit, edited, planned

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="forks a process that has threads"),
    pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning"),
    pytest.mark.usefixtures("no_bubblewrap"),
]

# With no sandbox and a small budget, these replies take a run through every node but `stop`.
SCRIPT = [
    reply(call("finish", question="Is it optional?")),
    reply(call("finish", question="Is it optional?"), text="The code does not say."),
    planned(ADD),
    edited(edit("banner.py", "Welcome", "Hello")),
    planned(ADD),
    edited(edit("banner.py", "Hello", "Welcome")),
    planned(ADD),
    edited(edit("orders.py", "def order", "# Coupons are optional.\ndef order")),
]
SIGNATURE = edit("orders.py", "gift_note=None", "gift_note=None, coupon_code=None")
ENTRY = edit("orders.py", "    }", '        "coupon_code": coupon_code,\n    }')
CREATE_PR = call("create_pr", title="Add coupon_code", body="As asked.", changes=[ADD])
OTHER_SCRIPTS = {
    react: [reply(call("finish", question="Optional?")), reply(SIGNATURE), reply(ENTRY, CREATE_PR)],
    plan_execute: [
        planned(ADD, steps=["Take the argument", "Pass it on"]),
        reply(SIGNATURE, call("finish", result="It comes last.")),
        reply(edit("banner.py", "Welcome", "Hello"), call("finish", result="No.", failed=True)),
        reply(ENTRY, CREATE_PR),
    ],
}
CHECK = "python3 -S tests.py"
STRIKES = {
    "kill": (lambda: os.kill(os.getpid(), signal.SIGKILL), ("before", "after")),
    "ctrl-c": (lambda: signal.raise_signal(signal.SIGINT), ("after",)),
    # From here on no file can grow, for this process or for git.
    "full disk": (lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)), ("before",)),
}


class Striker(BaseCallbackHandler):
    """Strikes once, at the first moment not in the log. `after` is before the result is saved."""

    raise_error = True

    def __init__(self, log, strike, moments):
        self.log, self.strike, self.moments = log, strike, moments
        self.nodes, self.has_struck = {}, False

    def on_chain_start(self, _, inputs, *, run_id, tags, metadata, name, **more):
        is_node = name == metadata.get("langgraph_node") and any("graph:step" in t for t in tags)
        # The input is saved while `__start__` runs. Until then there is no run to resume.
        if is_node and name != "__start__":
            path = re.sub(r":[\w-]+", "", metadata["langgraph_checkpoint_ns"])
            # A kill comes at each visit to a node. To save time, the others come at the first.
            visit = metadata["langgraph_checkpoint_ns"] if len(self.moments) > 1 else ""
            self.nodes[run_id] = f"{path} {visit}"
            self.reach("before", run_id)

    def on_chain_end(self, outputs, *, run_id, **more):
        if run_id in self.nodes:
            self.reach("after", run_id)

    def reach(self, moment, run_id):
        line = f"{moment} {self.nodes[run_id]}\n"
        if moment in self.moments and not self.has_struck and line not in self.log.read_text():
            self.log.write_text(self.log.read_text() + line)
            self.has_struck = True
            self.strike()


def fork(*arguments, striker=None):
    """Start a command. The function that is returned waits for its JSON, or None if it died."""
    reader, writer = os.pipe()
    if (child := os.fork()) == 0:
        try:
            signal.signal(signal.SIGINT, signal.default_int_handler)
            register_configure_hook(ContextVar("striker", default=striker), inheritable=True)
            os.write(writer, cli(*arguments, "--json").out.encode())
        except BaseException:
            os.write(writer, json.dumps({"crash": traceback.format_exc()}).encode())
        finally:
            os._exit(0)
    os.close(writer)

    def wait():
        with os.fdopen(reader) as pipe:
            text = pipe.read()
        os.waitpid(child, 0)
        result = json.loads(text or "null")
        assert not (result and "crash" in result), result["crash"]
        return result

    return wait


class World:
    """A repository, its forge and its tracker, and a person who answers and resumes."""

    def __init__(self, folder, script, model, monkeypatch, stack):
        self.repo, self.model = make_repo(folder / "shop", FILES), model
        self.origin, self.log = folder / "origin.git", folder / "struck"
        self.log.touch()
        git(folder, "clone", "-q", "--bare", str(self.repo), str(self.origin))
        git(self.repo, "remote", "add", "origin", str(self.origin))
        self.forge, self.jira = stack(GitHubServer(self.origin)), stack(JiraServer())
        self.jira.add("SHOP-1", "Coupons", doc(TICKET))
        for name, value in (self.forge.environment() | self.jira.environment).items():
            monkeypatch.setenv(name, value)
        self.home = folder / "home"
        monkeypatch.setenv("PARAMWRIGHT_HOME", str(self.home))
        self.script, self.answers = [*script, None], {}
        model.requests.clear()
        model.always(self._reply)

    def _reply(self, request):
        """The next reply of the script; but a request that is repeated gets its earlier reply."""
        return self.answers.setdefault(json.dumps(request), self.script[len(self.answers)])

    def carry_through(self, *arguments, strike=None, approval="--approve"):
        for _ in range(300):
            struck = self.log.read_text()
            striker = strike and Striker(self.log, *STRIKES[strike])
            # Running undisturbed in this process also warms it up for the forks.
            result = (
                fork(*arguments, striker=striker)() if strike else cli(*arguments, "--json").json
            )
            was_struck = self.log.read_text() != struck
            if not was_struck and result["status"] != "needs_input":
                return result
            (self.id,) = [run["run_id"] for run in cli("runs", "--json").json["runs"]]
            arguments = ["resume", self.id]
            if not was_struck:
                is_question = result["question"]["topic"] == "clarify"
                arguments += ["--answer", "Yes."] if is_question else [approval]
        pytest.fail("the run never ended")

    def run_and_revise(self, strike=None):
        options = ["--repo", self.repo, "--check", CHECK, "--max-steps", 5]
        first = self.carry_through("run", "SHOP-1", *options, strike=strike)
        assert first["status"] == "done", first["message"]
        feedback = ["--answer", "Say that coupons are optional."]
        return self.carry_through("revise", self.id, *feedback, strike=strike)

    def traces(self):
        """Everything that a run leaves behind."""
        return {
            "branches": [branches(self.repo), branches(self.origin)],
            "trees": git(self.origin, "log", "--format=%T", *branches(self.origin)),
            "pull requests": len(self.forge.pulls),
            "on the ticket": (len(self.jira.links["SHOP-1"]), len(self.jira.comments["SHOP-1"])),
            "workspaces": list(self.home.glob("workspaces/*")),
        }


@pytest.fixture
def new_world(tmp_path_factory, model, monkeypatch):
    with ExitStack() as stack:
        yield lambda script=SCRIPT: World(
            tmp_path_factory.mktemp("world"), script, model, monkeypatch, stack.enter_context
        )


_undisturbed = {}


@pytest.fixture
def undisturbed(new_world):
    if not _undisturbed:
        world = new_world()
        result = world.run_and_revise()
        assert (result["status"], result["verified"]) == ("done", True), result["message"]
        assert b"# Coupons are optional." in show(world.origin, result["branch"], "orders.py")
        _undisturbed.update(world.traces())
        assert (len(_undisturbed["branches"][1]), _undisturbed["pull requests"]) == (1, 1)
        assert (_undisturbed["on the ticket"], _undisturbed["workspaces"]) == ((1, 1), [])
    return _undisturbed


@pytest.mark.parametrize("strike", STRIKES)
def test_a_run_struck_at_every_node_ends_as_an_undisturbed_one(undisturbed, new_world, strike):
    world = new_world()
    result = world.run_and_revise(strike)

    assert (result["status"], result["verified"]) == ("done", True), result["message"]
    assert world.traces() == undisturbed
    struck = [line.split()[:2] for line in world.log.read_text().splitlines()]
    for moment in STRIKES[strike][1]:
        nodes = {node for when, node in struck if when == moment}
        assert nodes >= set(hybrid.graph.nodes) - {"__start__", "stop"}
    # A reply is asked for twice only where the strike fell between its arrival and its saving.
    unsaved = sum(
        node.endswith("|think") and (when, strike) != ("before", "kill") for when, node in struck
    )
    assert result["usage"]["calls"] == len(SCRIPT)
    assert len(world.model.requests) <= len(SCRIPT) + unsaved


@pytest.mark.parametrize("pattern", OTHER_SCRIPTS, ids=["react", "plan-execute"])
def test_the_other_patterns_outlive_a_kill_at_every_node_too(new_world, pattern):
    script, traces = OTHER_SCRIPTS[pattern], []
    options = ["--check", CHECK, "--pattern", pattern.graph.name.replace("_", "-")]
    for strike in (None, "kill"):
        world = new_world(script)
        result = world.carry_through("run", "SHOP-1", "--repo", world.repo, *options, strike=strike)
        assert (result["status"], result["verified"]) == ("done", True), result["message"]
        assert result["usage"]["calls"] == len(script)
        traces.append(world.traces())

    assert traces[0] == traces[1]
    struck = {line.split()[1] for line in world.log.read_text().splitlines()}
    tested_with_the_hybrid = {"clarify", "replan", "review", "revise", "rebase", "extend", "stop"}
    assert struck >= set(pattern.graph.nodes) - {"__start__"} - tested_with_the_hybrid


def test_a_rejected_run_that_is_killed_at_every_node_leaves_nothing(undisturbed, new_world):
    world = new_world()
    result = world.carry_through(
        "run", "SHOP-1", "--repo", world.repo, strike="kill", approval="--reject"
    )

    assert (result["status"], "Rejected" in result["message"]) == ("failed", True), result[
        "message"
    ]
    assert "after stop" in world.log.read_text()
    assert (branches(world.repo), world.forge.pulls, world.traces()["workspaces"]) == ([], [], [])


def test_after_an_outage_of_each_service_no_call_or_side_effect_is_repeated(new_world, monkeypatch):
    monkeypatch.setenv("PARAMWRIGHT_SANDBOX", "none")
    world = new_world()
    later = {"Retry-After": "3600"}
    world.model.script(planned(ADD), refusal(402, "Out of credit."), edited())
    world.forge.fail("POST", "/pulls", 429, headers=later)
    world.jira.fail("POST", "/comment", 429, headers=later)
    results = [cli("run", "SHOP-1", "--repo", world.repo, "--yes", "--check", CHECK, "--json").json]
    results += [cli("resume", results[0]["run_id"], "--json").json for _ in range(3)]

    assert [result["status"] for result in results] == ["failed", "failed", "failed", "done"]
    assert len(world.model.requests) == 3
    assert (len(world.forge.pulls), world.traces()["on the ticket"]) == (1, (1, 1))


def test_two_runs_at_once_do_not_disturb_each_other(tmp_path):
    repo, names = make_repo(tmp_path / "shop", FILES), ["coupon_code", "wrapping"]
    # Each check waits for the other's, so the runs are sure to overlap.
    meet = (
        f"echo >> {tmp_path}/$NAME; until [ -e {tmp_path}/{names[0]} -a -e {tmp_path}/{names[1]} ]"
    )
    options = ["--like", "gift_note", "--repo", repo, "--yes", "--check"]
    started = [
        fork(
            "add", name, *options, f"NAME={name}; {meet}; do sleep 0.02; done; python3 -S orders.py"
        )
        for name in names
    ]

    for name, other, wait in zip(names, names[::-1], started, strict=True):
        result = wait()
        text = show(repo, result["branch"], "orders.py").decode()
        assert (result["verified"], name in text, other in text) == (True, True, False)
    assert list(Path(os.environ["PARAMWRIGHT_HOME"]).glob("workspaces/*")) == []
