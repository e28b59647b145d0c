"""The index of saved runs. Listing it needs neither LangGraph nor the runs' checkpoints."""

import re
import secrets
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Literal, NamedTuple

from ..state import BadInput, ServiceError
from ..state.run import FORMAT_VERSION, RunOutput, Status
from .stores import Store, open_store

Stage = Status | Literal["running", "interrupted"]

_SCHEMA = [
    """CREATE TABLE IF NOT EXISTS paramwright_runs (
        id TEXT PRIMARY KEY, format INTEGER, pattern TEXT, fingerprint TEXT, title TEXT,
        repo TEXT, stage TEXT, updated DOUBLE PRECISION, output TEXT)""",
    "CREATE INDEX IF NOT EXISTS paramwright_runs_updated ON paramwright_runs (updated)",
    "CREATE INDEX IF NOT EXISTS paramwright_runs_fingerprint ON paramwright_runs (fingerprint)",
]


class SavedRun(NamedTuple):
    id: str
    """Also the id of its LangGraph thread."""
    format: int
    pattern: str
    fingerprint: str
    """Equal for runs that were asked to do the same work."""
    title: str
    repo: str
    stage: Stage
    updated: float
    output: str
    """The latest `RunOutput`, as JSON."""

    @classmethod
    def new(cls, pattern: str, fingerprint: str, title: str, repo: str) -> SavedRun:
        id = secrets.token_hex(6)
        output = RunOutput(run_id=id).model_dump_json()
        return cls(id, FORMAT_VERSION, pattern, fingerprint, title, repo, "running", 0, output)


_COLUMNS = ", ".join(SavedRun._fields)


class SavedRuns:
    def __init__(self, store: Store) -> None:
        self.store = store

    def recent(self, limit: int, waiting: bool = False) -> list[SavedRun]:
        """The newest first. `waiting` leaves out those that have ended."""
        where = "WHERE stage NOT IN ('done', 'failed')" if waiting else ""
        return self._seen_now(self._select(f"{where} ORDER BY updated DESC LIMIT ?", limit))

    def latest(self, fingerprint: str) -> SavedRun | None:
        rest = "WHERE fingerprint = ? AND format = ? ORDER BY updated DESC LIMIT 1"
        return next(iter(self._seen_now(self._select(rest, fingerprint, FORMAT_VERSION))), None)

    def find(self, prefix: str) -> SavedRun:
        """LangGraph would start afresh on an unknown thread, so every id comes through here."""
        is_id = re.fullmatch("[0-9a-f]+", prefix)
        found = self._select("WHERE id LIKE ? ORDER BY id LIMIT 4", f"{prefix}%") if is_id else []
        if not found:
            raise BadInput(f"There is no run {prefix!r}: `paramwright runs` lists them.")
        if len(found) > 1:
            ids = ", ".join(run.id for run in found)
            raise BadInput(f"Several runs start with {prefix} ({ids}): give more of the id.")
        if found[0].format != FORMAT_VERSION:
            raise BadInput(
                f"Run {found[0].id} is saved in format {found[0].format} and this version reads "
                f"format {FORMAT_VERSION}: open it with the version that made it."
            )
        return self._seen_now(found)[0]

    @contextmanager
    def hold(self, run: SavedRun) -> Iterator[SavedRun]:
        """Keep other processes off a run. Gives it as it is now, since one may have just left."""
        with self.store.lock(run.id) as free:
            if not free:
                raise BadInput(f"Run {run.id} is open in another process: wait for that to end.")
            yield next(map(_left_alone, self._select("WHERE id = ?", run.id)), run)

    def save(self, run: SavedRun) -> None:
        marks = ", ".join("?" * len(run))
        newer = ", ".join(f"{name} = excluded.{name}" for name in run._fields[1:])
        self.store.execute(
            f"INSERT INTO paramwright_runs ({_COLUMNS}) VALUES ({marks}) "
            f"ON CONFLICT (id) DO UPDATE SET {newer}",
            run._replace(updated=time.time()),
        )

    def forget(self, run: SavedRun) -> None:
        self.store.execute("DELETE FROM paramwright_runs WHERE id = ?", [run.id])
        self.store.checkpointer().delete_thread(run.id)

    def _select(self, rest: str, *values: object) -> list[SavedRun]:
        rows = self.store.execute(f"SELECT {_COLUMNS} FROM paramwright_runs {rest}", values)
        return [SavedRun(*row) for row in rows]

    def _seen_now(self, runs: list[SavedRun]) -> list[SavedRun]:
        return [r if r.stage == "running" and self._is_held(r) else _left_alone(r) for r in runs]

    def _is_held(self, run: SavedRun) -> bool:
        with self.store.lock(run.id) as free:
            return not free


def _left_alone(run: SavedRun) -> SavedRun:
    """A killed process could not note that its run had stopped."""
    return run._replace(stage="interrupted") if run.stage == "running" else run


@contextmanager
def saved_runs() -> Iterator[SavedRuns]:
    """A connection of its own: each thread opens one."""
    with closing(open_store(_SCHEMA)) as store:
        try:
            yield SavedRuns(store)
        except store.failure as error:
            raise store_failure(error) from None


def store_failure(error: BaseException) -> ServiceError:
    reason = str(error).partition("\n")[0]
    return ServiceError(f"The store of saved runs failed ({reason}): check its disk or server.")
