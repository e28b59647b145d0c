"""The model's tools. Each docstring is the description that the model reads."""

from .checking import run_checks
from .editing import create_file, delete_file, edit_file, settle_sites
from .reading import read_file, search_codebase
from .tool import Desk, Done, Refusal, Tool, tool

READING = (search_codebase, read_file)
EDITING = (*READING, edit_file, create_file, delete_file, run_checks)

__all__ = ["EDITING", "READING", "Desk", "Done", "Refusal", "Tool", "settle_sites", "tool"]
