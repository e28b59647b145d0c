"""Finding syntax faults that an edit brought in."""

import warnings
from collections import Counter

from .languages import language_of
from .tree import Tree


def syntax_faults(tree: Tree) -> list[str]:
    """Faults in changed files, beyond those that the base commit has."""
    base, faults = tree.base(), list[str]()
    for path in tree.changed():
        found = _faults(path, tree.read(path) or b"")
        known = Counter(what for _, what in _faults(path, base.read(path) or b"")) if found else {}
        for line, what in found:
            if known.get(what):
                known[what] -= 1
            else:
                faults.append(f"{path}:{line}: {what}")
    return faults


def _faults(path: str, data: bytes) -> list[tuple[int, str]]:
    language = language_of(path)
    if language is None or not data:
        return []
    faults, nodes = list[tuple[int, str]](), [language.parse(data)]
    while nodes:
        node = nodes.pop()
        if (
            node.is_error
            or node.is_missing
            or not (bad := [c for c in node.children if c.has_error])
        ):
            if node.has_error:
                faults.append((node.start_point[0] + 1, "invalid syntax"))
        else:
            nodes += bad
    if language.name == "python":
        # The compiler has the last word, except on syntax that is newer or older than it is.
        refusal = _compile(path, data)
        return [refusal, *faults[1:]] if refusal else []
    return sorted(faults)


def _compile(path: str, data: bytes) -> tuple[int, str] | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(data.decode(), path, "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError) as error:
        return getattr(error, "lineno", None) or 1, getattr(error, "msg", str(error))
    return None
