"""The shared store, so that a run paused on one machine resumes on another."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any

from ...state import BadInput, ServiceError

try:
    import psycopg
    from psycopg.rows import DictRow, dict_row
except ImportError:
    raise BadInput(
        "PARAMWRIGHT_DATABASE_URL needs the extra `paramwright[postgres]`: install it."
    ) from None

if TYPE_CHECKING:
    from langgraph.checkpoint.postgres import PostgresSaver


class PostgresStore:
    failure: type[Exception] = psycopg.Error

    def __init__(self, url: str, schema: Sequence[str]) -> None:
        try:
            self._connection = psycopg.Connection[DictRow].connect(
                url, autocommit=True, row_factory=dict_row, connect_timeout=10
            )
        except psycopg.ProgrammingError:
            # The driver's words would quote the URL, which may hold a password.
            raise BadInput(
                "PARAMWRIGHT_DATABASE_URL must look like postgresql://USER:PASSWORD@HOST/DATABASE."
            ) from None
        except psycopg.Error as error:
            raise _unusable(error) from None
        with self._setting_up():
            for sql in schema:
                self.execute(sql)

    def execute(self, sql: str, values: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
        cursor = self._connection.execute(sql.replace("?", "%s").encode(), values)
        return [tuple(row.values()) for row in cursor] if cursor.description else []

    @contextmanager
    def lock(self, name: str) -> Iterator[bool]:
        key = [f"paramwright {name}"]
        [(free,)] = self.execute("SELECT pg_try_advisory_lock(hashtextextended(?, 0))", key)
        try:
            yield free
        finally:
            # A lost connection has given its locks up already.
            if free:
                with suppress(psycopg.OperationalError):
                    self.execute("SELECT pg_advisory_unlock(hashtextextended(?, 0))", key)

    def checkpointer(self) -> PostgresSaver:
        saver = self._saver()
        with self._setting_up():
            saver.setup()
        return saver

    def tidy(self, run_id: str) -> None:
        self._saver().prune([run_id])

    def close(self) -> None:
        self._connection.close()

    def _saver(self) -> PostgresSaver:
        from langgraph.checkpoint.postgres import PostgresSaver

        from ..serializer import serializer

        return PostgresSaver(self._connection, serde=serializer())

    @contextmanager
    def _setting_up(self) -> Iterator[None]:
        # Waiting inside the server would deadlock with the saver's CREATE INDEX CONCURRENTLY.
        while True:
            with self.lock("setup") as free:
                if free:
                    try:
                        yield
                    except psycopg.Error as error:
                        raise _unusable(error) from None
                    return
            time.sleep(0.02)


def _unusable(error: psycopg.Error) -> ServiceError:
    reason = str(error).partition("\n")[0]
    return ServiceError(f"Cannot use the database in PARAMWRIGHT_DATABASE_URL: {reason}")
