"""Where a run starts from, and the private clone in which its checks run."""

from .clone import Workspace
from .objects import write_tree
from .start import Start, find_start

__all__ = ["Start", "Workspace", "find_start", "write_tree"]
