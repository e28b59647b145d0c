"""Scoring the rewriter alone, in this process and with no checkout."""

import time
from dataclasses import dataclass

from paramwright.state import BadInput, Change, Site
from paramwright.tools.code.requirements import doubts_about
from paramwright.tools.code.rewriter import rewrite
from paramwright.tools.code.siblings import choose_sibling
from paramwright.tools.code.syntax import syntax_faults
from paramwright.tools.code.tree import Tree

from ..git import git
from .cases import Case
from .judging import Score, judge


@dataclass(frozen=True)
class Draft:
    tree: Tree
    ledger: list[Site]
    questions: list[str]

    @property
    def open_sites(self) -> list[Site]:
        return [site for site in self.ledger if site.fate == "open"]


def draft(case: Case) -> Draft:
    """The draft, made even where a run would first ask, so that its ledger can be measured."""
    tree = Tree(case.clone, git(case.clone, "rev-parse", case.base).strip())
    changes, questions = list[Change](), list[str]()
    for change in map(Change.model_validate, case.changes):
        if change.action == "add" and not change.like:
            choice = choose_sibling(tree, change)
            change = change.but(like=choice.name)
            questions += [] if choice.name else [choice.reason]
        questions += doubts_about(tree, change)
        changes.append(change)
    try:
        return Draft(tree, rewrite(tree, changes), questions)
    except BadInput as refusal:
        return Draft(tree, [], [*questions, str(refusal)])


def score_draft(case: Case) -> Score:
    start = time.perf_counter()
    made = draft(case)
    stops = made.questions + syntax_faults(made.tree)
    stops += [f"open {s.path}:{s.line} ({s.reason}) {s.text}" for s in made.open_sites]
    seconds = time.perf_counter() - start
    verdict = judge(case, set(made.tree.changed()), lambda path: saved_text(made.tree, path))
    return Score(case, verdict, stops, seconds)


def saved_text(tree: Tree, path: str) -> str:
    """The file as `git show` would give it once it is committed."""
    return tree.saved_bytes(path).decode(errors="replace") if tree.exists(path) else ""
