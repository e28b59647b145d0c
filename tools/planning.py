"""Turning changes into a plan that the repository bears out."""

import posixpath
from collections.abc import Iterable

from ..state import Change, Plan
from .code.names import key
from .code.requirements import doubts_about
from .code.rewriter import find_sites
from .code.siblings import choose_sibling
from .code.tree import Tree

MOST_FILES_OF_A_FOLDER = 50


def confirmed(tree: Tree, plan: Plan) -> tuple[Plan, dict[int, list[str]]]:
    """The plan with its siblings chosen, and the doubts about each change, by index."""
    changes, reasons, doubts = list[Change](), list(plan.reasons), dict[int, list[str]]()
    for index, change in enumerate(plan.changes):
        found = list[str]()
        if change.action == "add" and not change.like:
            choice = choose_sibling(tree, change)
            if choice.name:
                change = change.but(like=choice.name)
                reasons.append(f"{change.parameter} follows {choice.name}: {choice.reason}")
            elif not plan.files:
                options = (
                    f" Candidates: {', '.join(choice.candidates)}." if choice.candidates else ""
                )
                found.append(
                    f"Which parameter should {change.parameter} follow (`like`)? "
                    f"{choice.reason.rstrip('.')}.{options}"
                )
        if change.action == "other":
            if not (plan.files or change.scope):
                found.append(f"Which files does this touch: {change.description}?")
        elif not found and (change.like or change.action != "add"):
            found = doubts_about(tree, change)
        changes.append(change)
        if found:
            doubts[index] = found
    return plan.but(changes=changes, reasons=reasons), doubts


def distinct(changes: Iterable[Change]) -> list[Change]:
    """Less the renames that only repeat an earlier one in another spelling."""
    first = dict[object, Change]()
    for index, change in enumerate(changes):
        renaming = key(change.parameter), key(change.new_name or ""), *change.scope
        first.setdefault(renaming if change.action == "rename" else index, change)
    return list(first.values())


def without_sibling(plan: Plan) -> list[Change]:
    return [change for change in plan.changes if change.action == "add" and not change.like]


def candidates(tree: Tree, plan: Plan) -> list[str]:
    """The likely siblings of the additions that have none yet."""
    alone = without_sibling(plan)
    return [name for change in alone for name in choose_sibling(tree, change).candidates]


def named_files(tree: Tree, plan: Plan) -> set[str]:
    """The files that a plan names itself, as opposed to those that hold a site."""
    scopes = [scope for c in plan.changes for scope in c.scope if c.action == "other"]
    names = {posixpath.normpath(name) for name in [*plan.files, *scopes]}
    names |= {posixpath.normpath(expectation.path) for expectation in plan.expectations}
    for name in [name for name in names if not tree.exists(name)]:
        inside = [path for path in tree.paths() if path.startswith(f"{name}/")]
        names.update(inside if len(inside) <= MOST_FILES_OF_A_FOLDER else [])
    return names


def with_site_files(tree: Tree, plan: Plan) -> Plan:
    """For the patterns that keep no ledger: the plan, naming every file that holds a site."""
    files = {site.path for site in find_sites(tree, mechanical(plan))}
    files |= {scope for c in plan.changes for scope in c.scope if tree.exists(scope)}
    return plan.but(files=sorted(files | set(plan.files)))


def mechanical(plan: Plan) -> list[Change]:
    """The changes that the rewriter can take; the model makes the others alone."""
    return [c for c in plan.changes if c.action != "other" and (c.like or c.action != "add")]
