"""The first node of `ask`, and the repository as its later nodes see it."""

import secrets
from pathlib import Path

from langchain_core.runnables import RunnableConfig

from ...state import BadInput
from ...state.ask import AskOutput, AskState
from ...state.run import Update
from ...tools.code.tree import Tree
from ...tools.services.model.settings import ModelSettings
from ...tools.services.settings import read_settings
from ...tools.services.workspace import find_start
from ..prompts import sections

LONGEST_QUESTION = 20_000
MOST_NAMES = 60


def load_question(state: AskState, config: RunnableConfig, with_repository: bool) -> Update:
    """Check the question and the model's settings, and pin the commit to read."""
    question = state.question.strip()
    if not question:
        raise BadInput("The question is empty: say what you want to know.")
    if len(question) > LONGEST_QUESTION:
        raise BadInput(f"The question is over {LONGEST_QUESTION:,} characters: shorten it.")
    if state.steps:
        raise BadInput("This thread already holds a question: ask the next one in a new thread.")
    ModelSettings.read()
    run_id = config.get("configurable", {}).get("thread_id") or secrets.token_hex(6)
    # LangGraph returns only the fields that were written, and callers expect them all.
    blank = AskOutput(run_id=str(run_id)).model_dump()
    if not with_repository:
        return {**blank, "brief": question}
    start = find_start(state.repo)
    tree = Tree(start.repo, start.base)
    names = sorted({"".join(path.partition("/")[:2]) for path in tree.paths()})
    return {
        **blank,
        "repo": str(start.repo),
        "base": start.base,
        "settings": read_settings(tree),
        "notes": start.notes,
        "brief": sections(question=question, top_folder=" ".join(names[:MOST_NAMES])),
    }


def tree_of(state: AskState) -> Tree:
    """Read from git's objects, so that a question needs no clone and can write nowhere."""
    return Tree(Path(state.repo), state.base)
