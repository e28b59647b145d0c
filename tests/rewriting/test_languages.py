"""Every action in every language, alone and all together."""

import pytest
from rewriting.drafting import add, change_type, remove, rename, set_value
from rewriting.samples import SAMPLES, Parameter, unaligned, write

POOL = Parameter("pool_size", "4", "Connections to keep.")
RETRY = Parameter("retry_limit", "3", "Attempts before giving up.")
READ = Parameter("read_timeout", "30", "Seconds to wait for a reply.")
IDLE = Parameter("idle_period", "75", "Pause between two probes.")

ACTIONS = {
    "add": (
        add("idle_period", "read_timeout", value="75", description=IDLE.about),
        [POOL, RETRY, READ, IDLE],
    ),
    "rename": (
        rename("retry_limit", "max_tries"),
        [POOL, RETRY._replace(snake="max_tries"), READ],
    ),
    "remove first": (remove("pool_size"), [RETRY, READ]),
    "remove middle": (remove("retry_limit"), [POOL, READ]),
    "remove last": (remove("read_timeout"), [POOL, RETRY]),
    "set_value": (set_value("retry_limit", "8"), [POOL, RETRY._replace(value="8"), READ]),
}


def assert_becomes(draft, kinds, changes, parameters):
    made = draft(write(kinds, [POOL, RETRY, READ]), *changes)
    assert unaligned(made.texts()) == unaligned(write(kinds, parameters))
    assert made.open == []


@pytest.mark.parametrize("action", ACTIONS)
@pytest.mark.parametrize("kind", [kind for kind, sample in SAMPLES.items() if sample.type])
def test_an_action_in_one_language(draft, kind, action):
    change, parameters = ACTIONS[action]
    if (kind, action) == ("stub", "set_value"):
        assert draft(write([kind], [POOL, RETRY, READ]), change).open, "a stub has no default"
        return
    assert_becomes(draft, [kind], [change], parameters)


@pytest.mark.parametrize("action", ACTIONS)
def test_one_change_crosses_every_kind_of_file(draft, action):
    change, parameters = ACTIONS[action]
    assert_becomes(draft, SAMPLES, [change], parameters)


@pytest.mark.parametrize("kind", [kind for kind, sample in SAMPLES.items() if sample.other_type])
def test_a_new_type_reaches_every_declaration(draft, kind):
    type = SAMPLES[kind].other_type
    retyped = [POOL, RETRY._replace(type=type), READ]
    assert_becomes(draft, [kind], [change_type("retry_limit", type)], retyped)


@pytest.mark.parametrize("kind", [kind for kind, sample in SAMPLES.items() if sample.other_type])
def test_an_added_parameter_takes_the_type_asked_for(draft, kind):
    type = SAMPLES[kind].other_type
    change = ACTIONS["add"][0].but(type=type)
    assert_becomes(draft, [kind], [change], [POOL, RETRY, READ, IDLE._replace(type=type)])


def test_several_changes_in_one_ticket(draft):
    changes = [ACTIONS[action][0] for action in ("add", "rename", "remove first")]
    assert_becomes(draft, SAMPLES, changes, [RETRY._replace(snake="max_tries"), READ, IDLE])


def test_a_path_scope_leaves_other_files_alone(draft):
    before = write(["java", "kotlin", "yaml"], [POOL, RETRY, READ])
    made = draft(before, remove("retry_limit", scope=["src"]))
    assert made.texts() == before | write(["java", "kotlin"], [POOL, READ])
