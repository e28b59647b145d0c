"""Taking a saved run forward, to its end or to its next pause."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from langchain_core.runnables import RunnableConfig
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Command, StateSnapshot

from ..graph.saved_runs import SavedRun, SavedRuns, Stage, store_failure
from ..nodes.common import failure, workspace_of
from ..state import Answer, BadInput, Question
from ..state.run import RunOutput, RunState
from .arguments import fingerprint
from .progress import Watcher
from .terminal import brief, plain, redacted, sentence


class Outcome(NamedTuple):
    stage: Stage
    state: RunState
    question: Question | None = None
    trouble: BaseException | None = None
    """What interrupted the run."""

    @property
    def output(self) -> RunOutput:
        fields = {name: getattr(self.state, name) for name in RunOutput.model_fields}
        if self.question:
            fields |= {"status": "needs_input", "message": self.question.text}
        if self.trouble:
            resume = f"The run is saved: continue with `paramwright resume {self.state.run_id}`."
            fields |= {"status": "failed", "message": f"{sentence(self.trouble)} {resume}"}
        return RunOutput(**fields)


def builder(pattern: str) -> Callable[..., CompiledStateGraph[Any]]:
    return import_module(f"..graph.{pattern.replace('-', '_')}", __package__).build


def new_run(pattern: str, run_input: dict[str, Any]) -> SavedRun:
    ticket = run_input["ticket"]
    title = brief(ticket if isinstance(ticket, str) else ticket["title"])
    return SavedRun.new(pattern, fingerprint(run_input), title, plain(run_input["repo"]))


class Runner:
    def __init__(self, runs: SavedRuns, run: SavedRun) -> None:
        self.runs, self.run = runs, run
        self._config: RunnableConfig = {"configurable": {"thread_id": run.id}}

    @cached_property
    def _checkpointer(self) -> Any:
        return self.runs.store.checkpointer()

    @cached_property
    def _graph(self) -> CompiledStateGraph[Any]:
        return builder(self.run.pattern)(self._checkpointer)

    def has_begun(self) -> bool:
        """False for a new run, and for one that was stopped before its input was saved."""
        return self._checkpointer.get_tuple(self._config) is not None

    def outcome(self) -> Outcome:
        """Where the run stands, as it was last saved."""
        state, question = self._saved()
        return Outcome(self.run.stage, state, question if self.run.stage == "needs_input" else None)

    def answer(self, answer: Answer, watcher: Watcher) -> Outcome:
        return self.advance(Command(resume=answer.model_dump(exclude_unset=True)), watcher)

    def advance(self, input: dict[str, Any] | Command[Any] | None, watcher: Watcher) -> Outcome:
        """Only bad input that changed nothing is raised; any other trouble leaves it resumable."""
        before, done_before, graph = self.run, watcher.nodes_done, self._graph
        self._save(self.run._replace(stage="running"))
        try:
            graph.invoke(input, {**self._config, "callbacks": [watcher]}, durability="sync")
            state, question = self._saved()
            stage = "needs_input" if question else state.status
            return self._record(Outcome(stage, state, question))
        except (Exception, KeyboardInterrupt) as trouble:
            if isinstance(trouble, BadInput) and watcher.nodes_done == done_before:
                self._go_back(before)
                raise
            return self._interrupted(trouble)

    def abandon(self) -> Outcome:
        """End an interrupted run where it stands."""
        state = self._saved()[0]
        workspace_of(state).remove()
        update = failure("Given up after an interruption.") | {"verified": False}
        self._graph.update_state(self._config, update, as_node="stop")
        return self._record(Outcome("failed", self._saved()[0]))

    def move(self, repo: Path) -> None:
        """Point the run at another clone of its repository."""
        self.amend(repo=str(repo))
        self._save(self.run._replace(repo=plain(str(repo))))

    def amend(self, **values: Any) -> None:
        """Set fields, also in a loop that the run stopped in. `update_state` would end a pause."""
        saver = self._checkpointer
        for saved in list(saver.list(self._config))[::-1]:
            known = saved.checkpoint["channel_versions"]
            versions = {name: saver.get_next_version(known.get(name), None) for name in values}
            saved.checkpoint["channel_values"].update(values)
            known.update(versions)
            saver.put(saved.config, saved.checkpoint, saved.metadata, versions)

    def _saved(self) -> tuple[RunState, Question | None]:
        snapshot = self._graph.get_state(self._config, subgraphs=True)
        state = RunState(**{"ticket": "", **newest_values(snapshot), "run_id": self.run.id})
        asked = (Question.model_validate(pause.value) for pause in snapshot.interrupts)
        return state, next(asked, None)

    def _interrupted(self, trouble: BaseException) -> Outcome:
        if isinstance(trouble, self.runs.store.failure):
            trouble = store_failure(trouble)
        outcome = Outcome("interrupted", RunState(ticket="", run_id=self.run.id), trouble=trouble)
        # The trouble may be the store itself, and the person still has to learn how to resume.
        with suppress(self.runs.store.failure):
            outcome = outcome._replace(state=self._saved()[0])
            self._record(outcome)
        return outcome

    def _go_back(self, before: SavedRun) -> None:
        if before.stage == "running":
            self.runs.forget(before)
        else:
            self._save(before)

    def _record(self, outcome: Outcome) -> Outcome:
        title = brief(outcome.state.source.title) or self.run.title
        output = json.dumps(redacted(outcome.output.model_dump()))
        self._save(self.run._replace(stage=outcome.stage, title=title, output=output))
        self.runs.store.tidy(self.run.id)
        return outcome

    def _save(self, run: SavedRun) -> None:
        self.run = run
        self.runs.save(run)


def newest_values(snapshot: StateSnapshot) -> dict[str, Any]:
    """A loop's steps reach its parent's state only when the loop ends."""
    values = dict(snapshot.values)
    for task in snapshot.tasks:
        if isinstance(task.state, StateSnapshot):
            values |= newest_values(task.state)
    return values


@contextmanager
def holding(runs: SavedRuns, run: SavedRun) -> Iterator[Runner]:
    with runs.hold(run) as held:
        yield Runner(runs, held)
