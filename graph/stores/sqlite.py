"""The default store: one SQLite file in the data folder, with file locks beside it."""

import fcntl
import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...state import ServiceError

if TYPE_CHECKING:
    from langgraph.checkpoint.base import BaseCheckpointSaver

FILE_NAME = "runs.sqlite"


class SqliteStore:
    failure: type[Exception] = sqlite3.Error

    def __init__(self, folder: Path, schema: Sequence[str]) -> None:
        self._locks = folder / "locks"
        path = folder / FILE_NAME
        try:
            self._locks.mkdir(parents=True, exist_ok=True)
            with self._setting_up():
                # Saved runs quote private tickets and code.
                if not path.exists():
                    path.touch(mode=0o600)
                self._connection = sqlite3.connect(path, timeout=60, check_same_thread=False)
                # In this mode a commit survives a killed process without waiting for the disk.
                for sql in ["PRAGMA journal_mode=WAL", "PRAGMA synchronous=NORMAL", *schema]:
                    self.execute(sql)
        except (OSError, sqlite3.Error) as error:
            raise ServiceError(
                f"Cannot open {path} ({error}): mend it, or set PARAMWRIGHT_HOME to another folder."
            ) from None

    def execute(self, sql: str, values: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
        with self._connection:
            return self._connection.execute(sql, values).fetchall()

    @contextmanager
    def lock(self, name: str) -> Iterator[bool]:
        path = self._locks / name
        while True:
            with path.open("a") as file:
                try:
                    fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                except BlockingIOError:
                    break
                # A holder deletes its file as it leaves, and may just have deleted this one.
                if os.fstat(file.fileno()).st_nlink:
                    try:
                        yield True
                    finally:
                        path.unlink(missing_ok=True)
                    return
        yield False

    def checkpointer(self) -> BaseCheckpointSaver[str]:
        from ..serializer import serializer
        from .latest_saver import LatestSaver

        saver = LatestSaver(self._connection, serde=serializer())
        with self._setting_up():
            saver.setup()
        return saver

    def tidy(self, run_id: str) -> None:
        """Nothing is left to do: a file never shrinks, so the saver drops them as it goes."""

    def close(self) -> None:
        self._connection.close()

    @contextmanager
    def _setting_up(self) -> Iterator[None]:
        """SQLite refuses at once, without waiting, when two connections set a new file up."""
        with (self._locks / "setup").open("a") as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            yield
