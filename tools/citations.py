"""Finding the `path:line` citations in an answer, and checking each against what was observed."""

import json
import posixpath
import re
from collections.abc import Iterator

from ..state import Step, ToolCall
from ..state.ask import Citation, place_of
from .agent.reading import clip, read_file, search_codebase
from .code.tree import Tree, split_lines

_LINES = re.compile(r":L?(\d{1,9})(?:[-–]L?(\d{1,9}))?(?!\d)", re.ASCII)
_WORD_START = re.compile(r"(?<![\w./-])(?=\S)")
_LOOKS_LIKE_A_FILE = re.compile(r"(?<![\w./:@-])[\w./-]*[\w-]\.[A-Za-z]\w*$")
_LONGEST_PATH = 300


def check_citations(answer: str, tree: Tree, steps: list[Step]) -> list[Citation]:
    """A citation stands if the commit has that line and a tool showed it to the model."""
    calls = [call for step in steps for call in step.calls if call.observation and not call.failed]
    seen = {place for call in calls for place in _lines_shown(call)}
    found: dict[tuple[str, int, int], Citation] = {}
    for match in _LINES.finditer(answer):
        before = answer[max(0, match.start() - _LONGEST_PATH) : match.start()].rstrip("`")
        line, end_line = int(match[1]), int(match[2] or match[1])
        if path := _path_ending(before, tree):
            found[path, line, end_line] = _checked(tree, path, line, end_line, seen)
            continue
        unknown = _LOOKS_LIKE_A_FILE.search(before)
        # `db.internal:5432` is no citation, and shows itself as none by being a quotation.
        if unknown and not any(unknown[0] + match[0] in (call.observation or "") for call in calls):
            found[unknown[0], line, end_line] = Citation(
                path=unknown[0], line=line, end_line=end_line, text="", problem="no such file"
            )
    return list(found.values())


def problems(citations: list[Citation]) -> str:
    return "; ".join(f"{place_of(c)}: {c['problem']}" for c in citations if c["problem"])


def _path_ending(text: str, tree: Tree) -> str | None:
    """The longest end of the text that names a file. It may hold spaces, or lack its folders."""
    endings = [text[start.start() :].removeprefix("./") for start in _WORD_START.finditer(text)]
    if whole := next(filter(tree.exists, endings), None):
        return whole
    suffixes = tuple(f"/{ending}" for ending in endings)
    inside = [path for path in tree.paths() if path.endswith(suffixes)]
    return inside[0] if len(inside) == 1 else None


def _checked(
    tree: Tree, path: str, line: int, end_line: int, seen: set[tuple[str, int]]
) -> Citation:
    lines, text, problem = split_lines(tree.text(path) or ""), "", None
    if not 1 <= line <= end_line <= len(lines):
        problem = f"the file has lines 1 to {len(lines)}"
    elif not all((path, number) in seen for number in range(line, end_line + 1)):
        problem = "no observation showed it"
    else:
        # Only a line that was observed is quoted: any other could be in a file of secrets.
        text = clip(lines[line - 1].strip())
    return Citation(path=path, line=line, end_line=end_line, text=text, problem=problem)


def _lines_shown(call: ToolCall) -> Iterator[tuple[str, int]]:
    observation = call.observation or ""
    if call.name == search_codebase.name:
        hits = re.findall(r"^(.+?):(\d+): ", observation, re.MULTILINE)
        yield from ((path, int(number)) for path, number in hits)
    elif call.name == read_file.name:
        path = posixpath.normpath(str(json.loads(call.arguments)["path"]))
        yield from ((path, int(n)) for n in re.findall(r"^(\d+)\|", observation, re.MULTILINE))
