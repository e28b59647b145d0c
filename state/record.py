"""The base of every state model."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict


class Record(BaseModel):
    """An immutable value that refuses unknown fields."""

    # Deferred building keeps start-up fast for commands that use few of the models.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def but(self, **fields: Any) -> Self:
        """A copy with some fields replaced."""
        return self.model_copy(update=fields)
