"""One call to any OpenAI-compatible server. Importing this package loads no client library."""

from .completion import complete
from .failures import Halt
from .settings import NO_MODEL_HELP, model_is_set

__all__ = ["NO_MODEL_HELP", "Halt", "complete", "model_is_set"]
