"""How a run's state is written to a checkpointer."""

from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer

from ..state import Splice, run
from ..state.record import Record


def serializer() -> JsonPlusSerializer:
    """It revives our own types and no others."""
    types = [*Record.__subclasses__(), Splice, run.RunState]
    return JsonPlusSerializer(allowed_msgpack_modules=[(t.__module__, t.__name__) for t in types])
