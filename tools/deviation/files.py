"""Which files were touched, and text that belongs in none of them."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from ..code import names
from ..code.paths import area_of, untouchable
from ..guard import refusal
from ..services.secrets import REDACTED
from .difference import Difference
from .evidence import Evidence, quoted

_ELLIPSIS = re.compile(
    r"^\s*(#|//|/\*|<!--|--|\{/\*)\s*[(\[]?((\.\.\.|…)\W*$"
    r"|(?=.*(\.\.\.|…)).*\b(rest|existing|unchanged|remaining|same as|omitted|as before|other)\b"
    r"|(the )?rest of (the )?\w+ (is |remains |stays )?(unchanged|the same|as before|here))",
    re.IGNORECASE,
)
_LEAKED = re.compile(
    r"</?(think|thinking|tool_call)>|<\|\w+\|>|^(<{7}|>{7}) |^(Thought|Action): "
    rf"|{re.escape(REDACTED)}"
)
_GENERIC_WORDS = frozenset(("test", "tests", "spec", "index", "init", "main"))


def file_faults(evidence: Evidence) -> Iterator[str]:
    state = evidence.state
    planned = set(state.approval.files if state.approval else state.plan.files)
    by_person = {site.path for site in state.ledger if site.decided_by == "person"}
    for path in evidence.changed:
        by_model = state.steps and path not in by_person and not evidence.is_as_drafted(path)
        if by_model and (reason := refusal(evidence.base, path, state.settings, writing=True)):
            yield f"{reason} Restore it."
        elif path not in planned and not _accompanies(evidence, path, planned):
            undo = "restore" if evidence.base.exists(path) else "delete"
            yield f"{path} is not an approved file, nor a test or page of one: {undo} it."
        elif by_model and "changelog" in (untouchable(evidence.base, path) or ""):
            yield from _rewritten_history(evidence.difference(path))
    for expected in state.plan.expectations:
        text = "".join((evidence.tree.text(expected.path) or "").split())
        holds = "".join(expected.text.split()).replace("'", '"') in text.replace("'", '"')
        if holds != expected.present and expected.path not in evidence.exempt:
            verb = "hold" if expected.present else "no longer hold"
            yield f"{expected.path} should {verb} {quoted(expected.text)}, as the plan expects."


def text_faults(evidence: Evidence) -> Iterator[str]:
    for difference in evidence.differences("code", "test", "docs"):
        if evidence.is_as_drafted(difference.path):
            continue
        is_docs, known = area_of(difference.path) == "docs", difference.old.data.decode()
        for block in difference.blocks:
            for row in block.new:
                line, place = difference.new.lines[row], f"{difference.path}:{row + 1}"
                if line.strip() in evidence.asked and len(line.strip()) > len("# ..."):
                    continue
                leak = _LEAKED.search(line)
                if leak and leak[0] not in evidence.asked and leak[0] not in known:
                    yield f"{place} holds {quoted(leak[0])}, which is not code: remove it."
                elif not is_docs and _is_placeholder(difference, line, block.old):
                    yield f"{place} has the placeholder {quoted(line)}: write the code out in full."


def _is_placeholder(difference: Difference, line: str, replaced: range) -> bool:
    if line.strip() in ("...", "…"):
        return bool(replaced) and not any("..." in difference.old.lines[row] for row in replaced)
    return _ELLIPSIS.search(line) is not None


def _accompanies(evidence: Evidence, path: str, planned: set[str]) -> bool:
    """Whether the file is a test or a page about what is being changed."""
    area, is_new = area_of(path), not evidence.base.exists(path)
    if area == "code" or (area == "docs" and is_new and "/" not in path):
        return False
    difference = evidence.difference(path)
    # Markdown escapes underscores.
    text = (difference.old.data + difference.new.data).decode().replace("\\_", "_")
    if evidence.names_a_change(f"{path}\n{text}"):
        return True
    if "changelog" in (untouchable(evidence.base, path) or ""):
        return True
    if any(_topic(path) & _topic(o) for o in (*planned, *(c.parameter for c in evidence.changes))):
        return True
    # These show in tests and docs by their effects, which need not carry any name.
    return not is_new and evidence.has("other", "set_value", "change_type", "remove")


def _topic(path: str) -> set[str]:
    return set(names.words(PurePosixPath(path).stem)) - _GENERIC_WORDS


def _rewritten_history(difference: Difference) -> Iterator[str]:
    for row in difference.removed:
        line = difference.old.lines[row]
        if line.strip() and not re.search(r"(?i)unreleased|^\W*$|no(ne|thing)\b", line):
            yield f"{difference.place(row)} rewrites the past entry {quoted(line)}: restore it."
            return
