"""A nested setting that is named by its path, as `server.port` is in YAML, JSON or TOML."""

import re

from .. import names
from ..paths import area_of
from ..tree import Tree
from .hits import Hit, find_hits, hits_in

_STEP = re.compile(r"""([\w-]+)(?:["']?\]|["']\))?(?:\??\.(?:get\(["'])?|\[["'])\Z""")


def key_path(tree: Tree, name: str) -> tuple[tuple[str, ...], str]:
    """The keys above a name, and its own. A name that no data file nests is kept whole."""
    *parents, last = name.split(".")
    if not parents or not all(map(names.words, [*parents, last])):
        return (), name
    both = set(tree.grep(names.pattern(last))) & set(tree.grep(names.pattern(parents[-1])))
    data = (p for p in sorted(both) if p.endswith((".yaml", ".yml", ".json", ".toml")))
    for hit in find_hits(tree, last, (path for path in data if area_of(path) == "code")):
        if hit.declares and hit.is_exact and not _written_path(hit) and is_under(hit, parents):
            return tuple(parents), last
    return (), name


def _written_path(hit: Hit) -> list[str]:
    """The steps before a hit: `a.b.name`, `a["b"]["name"]` and `A_B_NAME` all give a, b."""
    steps, before = list(hit.affixes[0]), hit.before
    while step := _STEP.search(before):
        steps.insert(0, step[1])
        before = before[: step.start()]
    return steps


def _path_of(hit: Hit) -> list[str]:
    is_key = hit.subject and not hit.doc.language.is_program
    return [*(hit.owners if is_key else []), *_written_path(hit)]


def is_under(hit: Hit, parents: tuple[str, ...] | list[str]) -> bool:
    words = names.words(".".join(parents))
    return not hit.affixes[1] and names.words(".".join(_path_of(hit)))[-len(words) :] == words


def is_filled_from(hit: Hit, parents: tuple[str, ...]) -> bool:
    """Whether it is the key in `port: {{ server.port }}`."""
    if not hit.subject or not hit.is_exact or "\n" in hit.subject.text:
        return False
    return any(is_under(use, parents) for use in hits_in(hit.doc, hit.word, hit.subject.span))


def is_unplaced(hit: Hit, others: list[Hit]) -> bool:
    """Whether a use in code shows no path, or one that is not that of a setting of its name."""
    if hit.doc.area != "code" or hit.is_prose or not hit.is_exact or hit.subject:
        return False
    known = {names.key(step) for other in others if other.declares for step in _path_of(other)[-1:]}
    return not known.intersection(map(names.key, _written_path(hit)[-1:]))
