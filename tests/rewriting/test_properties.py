"""What holds for any names, order, line ending and mix of languages."""

import re
from typing import NamedTuple

from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from rewriting.drafting import add, remove, rename, set_value
from rewriting.samples import SAMPLES, Parameter, write

WORDS = ["batch", "cache", "delay", "drain", "flush", "grace", "lease", "quota", "shard", "window"]
WORDS += ["backlog", "heartbeat", "ttl", "spool"]

seeded = settings(
    max_examples=12, derandomize=True, database=None, deadline=None, phases=[Phase.generate]
)


class Project(NamedTuple):
    kinds: list[str]
    parameters: list[Parameter]
    chosen: Parameter
    new: Parameter
    ending: str
    final_newline: bool

    def files(self, parameters=None):
        texts = write(self.kinds, parameters or self.parameters)
        if not self.final_newline:
            texts = {path: text.removesuffix("\n") for path, text in texts.items()}
        return {path: text.replace("\n", self.ending).encode() for path, text in texts.items()}

    def with_chosen(self, **fields):
        return [p._replace(**fields) if p == self.chosen else p for p in self.parameters]

    @property
    def addition(self):
        return add(
            self.new.snake, self.chosen.snake, value=self.new.value, description=self.new.about
        )


@st.composite
def projects(draw):
    words = draw(st.permutations(WORDS))
    *parameters, new = [
        Parameter(f"{words[2 * n]}_{words[2 * n + 1]}", str(11 * (n + 1)), f"Née {'ABCDEFG'[n]}.")
        for n in range(draw(st.integers(4, 7)))
    ]
    return Project(
        kinds=draw(st.permutations(list(SAMPLES)))[:8],
        parameters=parameters,
        chosen=draw(st.sampled_from(parameters)),
        new=new,
        ending=draw(st.sampled_from(["\n", "\r\n"])),
        final_newline=draw(st.booleans()),
    )


def but_go_padding(files):
    return {
        p: re.sub(b" +", b" ", data) if p.endswith(".go") else data for p, data in files.items()
    }


def assert_same(made, files):
    assert but_go_padding(made.files()) == but_go_padding(files)
    assert made.open == []


def assert_a_second_run_changes_nothing(draft, first, change):
    assert first.tree.changed()
    assert draft(first.files(), change).tree.changed() == []


@seeded
@given(projects())
def test_a_rename_changes_only_the_name_and_its_reverse_restores(draft, project):
    change = rename(project.chosen.snake, project.new.snake)
    renamed = draft(project.files(), change)
    assert_same(renamed, project.files(project.with_chosen(snake=project.new.snake)))
    assert_a_second_run_changes_nothing(draft, renamed, change)
    restored = draft(renamed.files(), rename(project.new.snake, project.chosen.snake))
    assert_same(restored, project.files())


@seeded
@given(projects())
def test_an_add_only_inserts_and_its_removal_restores(draft, project):
    added = draft(project.files(), project.addition)
    grown = project.files([*project.parameters, project.new])
    for path, before in but_go_padding(project.files()).items():
        after = added.files()[path]
        remaining = iter(after)
        assert all(byte in remaining for byte in before), path
        # The new entry may follow its sibling or come last.
        assert sorted(re.findall(rb"\w+", after)) == sorted(re.findall(rb"\w+", grown[path])), path
        assert after.count(b"\n") == after.count(project.ending.encode()), path
    assert_a_second_run_changes_nothing(draft, added, project.addition)
    assert_same(draft(added.files(), remove(project.new.snake)), project.files())


@seeded
@given(projects())
def test_a_removal_leaves_the_other_parameters_as_they_were(draft, project):
    change = remove(project.chosen.snake)
    removed = draft(project.files(), change)
    assert_same(removed, project.files([p for p in project.parameters if p != project.chosen]))
    assert_a_second_run_changes_nothing(draft, removed, change)


@seeded
@given(projects())
def test_a_new_value_changes_only_the_value(draft, project):
    change = set_value(project.chosen.snake, "905")
    changed = draft(project.files(), change)
    assert_same(changed, project.files(project.with_chosen(value="905")))
    assert_a_second_run_changes_nothing(draft, changed, change)
