"""Asking the person at the terminal what a paused run needs to know."""

import os
import shlex
import subprocess
import tempfile
from pathlib import Path

from ..nodes.common import ledger_of
from ..state import Answer, BadInput, Question, Site
from ..state.run import RunState
from ..tools.code.ledger import Ledger
from ..tools.replies import HOW_TO_AMEND
from ..tools.services.model import model_is_set
from ..tools.splicing import replace_text
from ..tools.text import decode
from .site_view import show_site
from .terminal import tell
from .views import show_question

_HOW_TO_DECIDE = (
    "Take makes the proposed edit, and skip leaves the code as it is. "
    "Deciding the last site approves the plan; Ctrl-C leaves the run waiting."
)


def prompt_for(question: Question, state: RunState) -> Answer | None:
    """The person's answer, or None where they leave the run for later."""
    show_question(question, tell)
    try:
        if question.topic == "clarify":
            tell.prose(question.how_to_answer, indent=0)
            return _feedback("Your answer (empty to answer later)")
        if question.topic == "budget":
            return _larger_budget()
        return _approval(question, state)
    except EOFError, KeyboardInterrupt:
        tell()
        return None


def _larger_budget() -> Answer | None:
    match _choose("double the budgets", "reject", "later"):
        case "later":
            return None
        case choice:
            return Answer(decision="reject" if choice == "reject" else "approve")


def _approval(question: Question, state: RunState) -> Answer | None:
    has_model = model_is_set()
    is_open = question.topic == "approve" and any(s.fate == "open" for s in question.ledger)
    choices = [
        *(["approve"] if has_model or not is_open else []),
        *(["decide the open sites"] if is_open else []),
    ]
    match _choose(*choices, "feedback", "reject", "later"):
        case "approve":
            return Answer(decision="approve")
        case "decide the open sites":
            return _settle(ledger_of(state), has_model)
        case "feedback":
            if not has_model:
                tell.prose(HOW_TO_AMEND, indent=0)
            return _feedback("What should change (empty to answer later)")
        case "reject":
            return Answer(decision="reject")
    return None


def _settle(ledger: Ledger, has_model: bool) -> Answer:
    """Go through the open sites on a copy of the tree, so that each shows the decisions so far."""
    take, skip, by_hand = list[int](), list[int](), set[str]()
    left = set[int]()
    tell.prose((_HOW_TO_DECIDE, "dim"), indent=0)
    while site := next((s for s in ledger.sites if s.fate == "open" and s.id not in left), None):
        show_site(ledger.tree, site, tell)
        choices = ["take", "skip", "edit by hand"][0 if site.toggle else 1 :]
        match _choose(*choices, *(["model decides"] if has_model else [])):
            case "take":
                ledger.take([site.id], "person")
                take.append(site.id)
            case "skip":
                ledger.skip([site.id], "skipped", "person")
                skip.append(site.id)
            case "edit by hand":
                try:
                    _edit_by_hand(ledger, site)
                    by_hand.add(site.path)
                except BadInput as error:
                    tell.prose((str(error), "yellow"))
            case _:
                left.add(site.id)
    files = {path: ledger.tree.text(path) or "" for path in by_hand}
    return Answer(decision="approve", take=take, skip=skip, files=files)


def _edit_by_hand(ledger: Ledger, site: Site) -> None:
    data = ledger.tree.read(site.path) or b""
    editor = os.environ.get("VISUAL") or os.environ.get("EDITOR") or "vi"
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, Path(site.path).name)
        file.write_bytes(data)
        line = data.count(b"\n", 0, site.span[0]) + 1
        knows_lines = Path(editor).name in ("vi", "vim", "nvim", "nano", "emacs")
        arguments = shlex.join([*([f"+{line}"] if knows_lines else []), str(file)])
        # As in git, the variable is a shell command that may carry arguments of its own.
        status = subprocess.run(f"{editor} {arguments}", shell=True, stdout=2).returncode
        edited = decode(file.read_bytes()) if status == 0 else None
    if edited is None:
        raise BadInput(f"{editor} failed, so nothing was changed. EDITOR names the editor.")
    replace_text(ledger, site.path, 0, len(data.decode()), edited.text, "person")


def _feedback(label: str) -> Answer | None:
    text = _read(f"{label}: ")
    return Answer(decision="feedback", text=text) if text else None


def _choose(*choices: str) -> str:
    """There is no default: a stray Enter must not approve anything."""
    menu = "  ".join(f"[{choice[0]}]{choice[1:]}" for choice in choices)
    while True:
        typed = _read(f"{menu} > ").lower()
        for choice in choices:
            if typed and choice.startswith(typed):
                return choice


def _read(prompt: str) -> str:
    tell((prompt, "cyan"), end="")
    return input().strip()
