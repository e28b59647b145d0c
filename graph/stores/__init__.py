"""Where runs are saved: SQLite in the data folder, or the PostgreSQL database that a URL names."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any, Protocol

from pydantic import SecretStr

from ...state.environment import Environment, data_folder

if TYPE_CHECKING:
    from langgraph.checkpoint.base import BaseCheckpointSaver


class Store(Protocol):
    """One connection, for one run at a time."""

    failure: type[Exception]
    """What its driver raises."""

    def execute(self, sql: str, values: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
        """Run one statement, with `?` for each value, and commit it."""
        ...

    def lock(self, name: str) -> AbstractContextManager[bool]:
        """Gives whether the lock was free. It ends with the process, however that ends."""
        ...

    def checkpointer(self) -> BaseCheckpointSaver[str]: ...

    def tidy(self, run_id: str) -> None:
        """Give back the space of a run's superseded checkpoints."""
        ...

    def close(self) -> None: ...


class Database(Environment):
    paramwright_database_url: SecretStr | None = None


def open_store(schema: Sequence[str]) -> Store:
    """Connect, having run the statements that make the caller's tables where they are missing."""
    if url := Database().paramwright_database_url:
        from .postgres import PostgresStore

        return PostgresStore(url.get_secret_value(), schema)
    from .sqlite import SqliteStore

    return SqliteStore(data_folder(), schema)
