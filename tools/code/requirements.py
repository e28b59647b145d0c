"""Checking a change against the repository, before anything is edited."""

import re
from collections import Counter
from difflib import SequenceMatcher

from ...state import Change
from . import names
from .actions.decide import Outcome, decide
from .finding.scope import Scope
from .finding.search import Search, name_in_code, search_for
from .finding.traits import Traits
from .reading.lexing import as_unicode
from .siblings import choose_sibling
from .tree import Tree
from .writing import types, values

_FILES_TO_SUGGEST_FROM = 300


def doubts_about(tree: Tree, change: Change) -> list[str]:
    """What a person must settle first. Empty for a change that can be made, or has been."""
    if change.action == "other":
        return []
    if unknown := Scope(tree, change.scope).unknown():
        return [f"There is no `{entry}` to be the scope.{_hint(tree, entry)}" for entry in unknown]
    if bad := next((n for n in (change.parameter, change.new_name) if n and not _is_name(n)), None):
        return [f"`{bad}` is not a name: use letters, digits, dots, dashes and underscores."]
    if change.action == "add" and not change.like:
        choice = choose_sibling(tree, change)
        if not choice.name:
            return [f"Which parameter should {change.parameter} follow? {choice.reason}"]
        change = change.but(like=choice.name)
    outcome = decide(tree, change)
    search = outcome.search
    if not any(not hit.is_prose or hit.doc.area == "docs" for hit in search.hits):
        return _doubts_about_absence(tree, change, search)
    new = change.parameter if change.action == "add" else change.new_name or ""
    if search.parents and "." in new and tuple(new.split(".")[:-1]) != search.parents:
        return [f"{new} is not under {'.'.join(search.parents)}: a key can only be put beside it."]
    if change.action == "add":
        return _doubts_about_addition(tree, change, outcome)
    return _doubts_about_new_name(tree, change, outcome) if change.action == "rename" else []


def _is_name(name: str) -> bool:
    return bool(re.fullmatch(r"-{0,2}[\w$][\w$.-]*", name) and names.words(name))


def _doubts_about_absence(tree: Tree, change: Change, search: Search) -> list[str]:
    if change.new_name and search_for(tree, change.new_name, change.scope).hits:
        return []
    name = change.like or change.parameter if change.action == "add" else change.parameter
    if search.untouchable and not search.everywhere:
        path, reason = next(iter(search.untouchable.items()))
        return [f"{name} is found only in files that are never edited, such as {path} ({reason})."]
    where = f" in {', '.join(change.scope)}" if change.scope else " in the repository"
    if search.outside:
        owners = dict.fromkeys(".".join(hit.owners) or hit.doc.path for hit in search.outside)
        return [f"There is no {name}{where}. It is in {', '.join(list(owners)[:5])}."]
    return [f"There is no {name}{where}.{_hint(tree, name)}"]


def _doubts_about_addition(tree: Tree, change: Change, outcome: Outcome) -> list[str]:
    new, search = change.parameter, outcome.search
    if names.key(new) == names.key(change.like or ""):
        return [f"{new} cannot follow itself: name another parameter as `like`."]
    existing = search_for(tree, name_in_code(tree, new), change.scope)
    exact = [hit for hit in existing.hits if hit.is_exact]
    beside = [hit for hit in exact if hit.subject and hit.subject.group in search.homes]
    traits = Traits(existing.hits if beside and existing.is_distinctive else beside)
    has_gaps = any(decision.fate == "edited" for decision in outcome.decisions)
    found = traits.default.text if traits.default and traits.default.rank else None
    differs = change.value and found and not traits.is_default(change.value)
    if found and differs and not (has_gaps and values.is_absent(found)):
        value = as_unicode(found)
        return [f"{new} exists already, with the value {value}. To change that, use `set`."]
    kind = traits.declared_kind
    if types.is_plain(kind) and not types.agree(kind, types.kind_of(change.type)):
        return [f"{new} exists already, with another type. To change that, use `retype`."]
    if lacking := [decision for decision in outcome.decisions if decision.lacks_value]:
        return [
            f"What is the default of {new}? It cannot be copied: {as_unicode(lacking[0].reason)}."
        ]
    in_code = [d for d in outcome.decisions if d.hit.doc.area == "code" and d.fate != "skipped"]
    if not in_code and not existing.hits and not has_gaps:
        return [f"Nothing of {change.like} can be copied: name another parameter as `like`."]
    return []


def _doubts_about_new_name(tree: Tree, change: Change, outcome: Outcome) -> list[str]:
    new = change.new_name or ""
    if new == change.parameter:
        return [f"{new} has that name already."]
    if names.key(new) == names.key(change.parameter):
        return []
    renamed = [d.hit for d in outcome.decisions if d.fate == "edited" and not d.hit.is_prose]
    for language in {hit.doc.language for hit in renamed if hit.context == "name" and hit.is_exact}:
        if new in language.reserved.split():
            return [f"`{new}` is a reserved word in {language.name.title()}: choose another name."]
    groups = {hit.subject.group for hit in renamed if hit.subject and hit.doc.area == "code"}
    variables = (hit for hit in renamed if hit.context == "name" and not hit.is_member)
    functions = {(hit.doc, hit.doc.function_at(hit.start)) for hit in variables}
    for hit in search_for(tree, new).everywhere:
        if hit.is_prose or not hit.is_exact or not hit.subject or hit.doc.area != "code":
            continue
        function = hit.doc.function_at(hit.start)
        is_variable = hit.subject.role in ("statement", "parameter") and not hit.is_member
        is_variable = is_variable and not hit.subject.definition
        shadows = function and is_variable and (hit.doc, function) in functions
        if hit.subject.group in groups or shadows:
            where = f"{hit.doc.path}:{hit.doc.line_number(hit.start)}"
            return [f"The name {new} is taken: see {where}. Choose another, or remove that one."]
    return []


def _hint(tree: Tree, name: str) -> str:
    similar = similar_names(tree, name)
    return f" Similar names: {', '.join(similar)}." if similar else ""


def similar_names(tree: Tree, name: str) -> list[str]:
    """Up to five names in the repository that are spelt nearly like it, the likest first."""
    key = names.key(name)
    size = 4 if len(key) > 8 else 3
    parts = {word[:size] for word in names.words(name)} | {key[-size:]}
    parts = {part for part in parts if len(part) > 2 and part.isascii()}
    if not parts:
        return []
    wanted = re.compile(f"(?i:{'|'.join(sorted(parts))})".encode())
    paths = tree.grep(wanted.pattern.decode())
    heads = {path: (tree.snapshot.raw(path) or b"")[:200_000] for path in paths}
    ranked = sorted(paths, key=lambda path: -len(set(wanted.findall(heads[path].lower()))))
    found = Counter[bytes]()
    for path in ranked[:_FILES_TO_SUGGEST_FROM]:
        found.update(re.findall(rb"[A-Za-z_][\w-]{2,60}", heads[path]))
    spellings = dict[str, str]()
    for word, _ in found.most_common():
        if wanted.search(word) and abs(len(word) - len(name)) < 12:
            spellings.setdefault(names.key(word.decode()), word.decode())
    scores = {
        other: SequenceMatcher(None, key, other).ratio() for other in spellings if other != key
    }
    best = sorted((other for other in scores if scores[other] >= 0.7), key=lambda o: -scores[o])
    return [spellings[other] for other in best[:5]]
