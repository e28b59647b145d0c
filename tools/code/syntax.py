"""Finding syntax faults that an edit brought in."""

import warnings
from collections import Counter

from .languages import Language, language_of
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
    if language.name != "python":
        return _parse(language, data)
    # The compiler has the last word, except on syntax that is newer or older than it is.
    refusal = _compile(path, data)
    return [refusal, *_parse(language, data)[1:]] if refusal else []


def _parse(language: Language, data: bytes) -> list[tuple[int, str]]:
    faults, nodes = list[tuple[int, str]](), [language.parse(data)]
    while nodes:
        node = nodes.pop()
        inner = [] if node.is_error else [child for child in node.children if child.has_error]
        if node.has_error and not inner:
            faults.append((node.start_point[0] + 1, "invalid syntax"))
        nodes += inner
    return sorted(faults)


def _compile(path: str, data: bytes) -> tuple[int, str] | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(data.decode(), path, "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError) as error:
        return getattr(error, "lineno", None) or 1, getattr(error, "msg", str(error))
    return None
