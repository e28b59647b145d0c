"""Finding syntax faults that an edit brought in."""

import re
import warnings

from .languages import Language, language_of
from .tree import Tree


def syntax_faults(tree: Tree) -> list[str]:
    """Faults in changed files, beyond those that the base commit has."""
    base = tree.base()
    return [
        f"{path}:{line}: {what}"
        for path in tree.changed()
        for line, what in _new_faults(path, tree.read(path) or b"", base.read(path) or b"")
    ]


def _new_faults(path: str, new: bytes, old: bytes) -> list[tuple[int, str]]:
    language = language_of(path)
    if language is None or not new:
        return []
    if language.name == "python":
        # The compiler has the last word, except in a file that is newer or older than it is.
        refusal = _compile(path, new)
        if refusal is None or _compile(path, old) is None:
            return [refusal] if refusal else []
    found, known = _parse(language, new), _parse(language, old)
    if len(found) <= len(known):
        return []
    # A copy of a line that the grammar does not know is no new fault.
    shapes = {_shape(old, line) for line, _ in known}
    return [(line, what) for line, what in found if _shape(new, line) not in shapes]


def _shape(data: bytes, line: int) -> bytes:
    return re.sub(rb"\w+", b"_", data.split(b"\n")[line - 1]).strip()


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
