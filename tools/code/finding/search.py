"""One name's occurrences in a tree, sorted into its own and those that are something else."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property, lru_cache

from .. import names
from ..paths import area_of, untouchable
from ..reading.document import Document
from ..reading.units import Group, Unit
from ..tree import FrozenTree, Tree
from .hits import PREFIXES, SUFFIXES, Hit, find_hits
from .nesting import is_filled_from, is_under, key_path
from .scope import Scope


class Search:
    def __init__(
        self, tree: Tree, name: str, scope: Iterable[str] = (), among: Iterable[str] | None = None
    ) -> None:
        """`among` are the only files to look in, where a part of the picture will do."""
        self.parents, name = key_path(tree, name)
        self.tree, self.name, self.scope = tree, name, Scope(tree, scope)
        if among is None:
            paths = tree.grep(names.pattern(name))
        else:
            paths = [p for p in among if names.byte_regex(name).search(tree.read(p) or b"")]
        paths = [path for path in paths if self._concerns(path)]
        self.paths = set(paths)
        reasons = {path: untouchable(tree, path) for path in paths}
        self.untouchable = {path: reason for path, reason in reasons.items() if reason}
        self.found = find_hits(tree, name, (path for path in paths if not reasons[path]))
        self._own: dict[tuple[Document, str], bool] = {}

    def _concerns(self, path: str) -> bool:
        return self.is_distinctive or self.scope.concerns(path)

    @property
    def is_distinctive(self) -> bool:
        """A name of one word is likely to mean other things elsewhere."""
        return len(names.words(self.name)) > 1 or bool(self.parents)

    @cached_property
    def everywhere(self) -> list[Hit]:
        """The name and the names derived from it, in the scope or not."""
        return [hit for hit in self.found if self._is_own(hit)]

    @cached_property
    def hits(self) -> list[Hit]:
        return [hit for hit in self.everywhere if self.scope.holds(hit.doc, hit.start)]

    @cached_property
    def outside(self) -> list[Hit]:
        inside = set(self.hits)
        return [hit for hit in self.everywhere if hit not in inside]

    @cached_property
    def longer(self) -> list[Hit]:
        """In the scope, but in a longer name or a type's name."""
        others = (hit for hit in self.found if not self._is_own(hit))
        return [hit for hit in others if self.scope.holds(hit.doc, hit.start)]

    @cached_property
    def declarations(self) -> list[Hit]:
        return [hit for hit in self.hits if hit.declares and hit.doc.area == "code"]

    @cached_property
    def declaring_paths(self) -> set[str]:
        return {hit.doc.path for hit in self.declarations}

    def within(self, unit: Unit) -> list[Hit]:
        return self._by_unit.get(unit, [])

    @cached_property
    def _by_unit(self) -> dict[Unit, list[Hit]]:
        found = defaultdict[Unit, list[Hit]](list)
        for hit in self.everywhere:
            for unit in hit.units:
                found[unit].append(hit)
        return found

    @cached_property
    def homes(self) -> set[Group]:
        """The groups in which it is declared."""
        exact = (hit for hit in self.found if hit.is_exact and hit.doc.area == "code")
        return {hit.subject.group for hit in exact if hit.declares and hit.subject}

    @cached_property
    def fellows(self) -> set[str]:
        """The keys of the parameters that are declared beside it."""
        declared = {name for group in self.homes for name in group.names}
        return {names.key(name) for name in declared} - {names.key(self.name), "self", "cls", ""}

    def is_parameter(self, word: str) -> bool:
        """Whether a longer name is declared as a parameter of its own."""
        return names.key(word) in self._declared

    @cached_property
    def _declared(self) -> set[str]:
        return {names.key(hit.word) for hit in self.found if hit.declares}

    @cached_property
    def _written(self) -> set[str]:
        return {names.key(hit.word) for hit in self.found if not hit.is_prose}

    @cached_property
    def types(self) -> set[str]:
        """Spellings that name a class. In Go a field may share one, and the grammar tells."""
        found = set[str]()
        for hit in self.found:
            word = hit.word
            is_title = word[0].isupper() and not word.isupper() and hit.doc.language.is_program
            if is_title and hit.context in ("name", "type"):
                defined = re.search(r"\b(?:class|interface|enum|object|new)\s+\Z", hit.before)
                imported = hit.before.lstrip().startswith(("import ", "from "))
                if hit.doc.language.name != "go" and (defined or imported or hit.context == "type"):
                    found.add(word)
        return found - {self.name}

    def _is_own(self, hit: Hit) -> bool:
        if self.parents:
            return is_under(hit, self.parents) or is_filled_from(hit, self.parents)
        if hit.word in self.types or (hit.context == "type" and hit.word != self.name):
            return False
        if hit.is_exact:
            return True
        if (hit.doc, hit.word) not in self._own:
            declared = hit.context == "name" and self._constants.get(hit.word)
            self._own[hit.doc, hit.word] = self._is_derived(declared or hit)
        return self._own[hit.doc, hit.word]

    @cached_property
    def _constants(self) -> dict[str, Hit]:
        """A longer name that a program declares is judged there, for all its uses."""
        longer = (hit for hit in self.found if not hit.is_exact and hit.word[0].isupper())
        return {hit.word: hit for hit in longer if hit.doc.language.is_program and hit.declares}

    def _is_derived(self, hit: Hit) -> bool:
        before, after = hit.affixes
        name = names.key(self.name)
        if before[:1] == ("test",) and hit.doc.area == "test":
            return not any(key != name and key in names.key(hit.word) for key in self._parameters)
        if self._is_its_anchor(hit):
            return True
        if self._is_beside_the_name(hit):
            return False
        known_before = bool(before) and before[0] in PREFIXES
        known_after = bool(after) and after[-1] in SUFFIXES
        rest = "".join(before[known_before:]) + name + "".join(after[: len(after) - known_after])
        if rest == name:
            return True
        if hit.word in self.operations:
            return False
        if (known_before or known_after) and rest in self._written:
            return False
        if before[:1] == ("default",) and not after:
            return True
        if not hit.word.isupper() and names.key(hit.word) in self._fields:
            return False
        return self._fellows_share_affixes(hit) or self._is_its_outer_name(hit)

    @cached_property
    def operations(self) -> set[str]:
        """Functions such as `edit_caption(chat, message, caption)`, which take more than it."""
        found = set[str]()
        for hit in (hit for hit in self.found if hit.after[:1] == "(" and not hit.is_exact):
            function = hit.subject and hit.subject.is_function and hit.subject.definition
            parts = function.children if function else []
            taken = {
                name
                for node in parts
                if hit.doc.language.role_in(node.type) == "parameter"
                for name in hit.doc.group_of(node).names
            }
            taken -= {"self", "cls"}
            is_public = hit.word[0] != "_" and sum(map(len, hit.affixes)) > 1
            is_asked = bool(taken) and self.scope.names_owner(hit.word) and self._is_among(taken)
            if len(taken) > 2 or is_asked or (is_public and len(taken) > 1):
                found.add(hit.word)
        return found

    def _is_among(self, words: set[str]) -> bool:
        return names.key(self.name) in map(names.key, words)

    @cached_property
    def _fields(self) -> set[str]:
        declared = (hit for hit in self.found if hit.declares and hit.doc.language.is_program)
        return {names.key(hit.word) for hit in declared if hit.word[0].islower()}

    @cached_property
    def _parameters(self) -> set[str]:
        return {key for key in self._declared if not key.startswith("default")}

    def _is_its_anchor(self, hit: Hit) -> bool:
        """A row of a table may link to itself, under a prefix."""
        row = hit.units[0] if hit.doc.area == "docs" and hit.units else None
        is_own_row = row and row.role == "row" and names.key(row.name) == names.key(self.name)
        return bool(is_own_row) and hit.before.endswith(('name="', 'id="', "(#"))

    def _is_beside_the_name(self, hit: Hit) -> bool:
        """Two names that are declared side by side are two parameters."""
        before, after = hit.affixes
        if "default" in before + after or before[:1] in (("env",), ("flag",), ("key",)):
            return False
        return names.key(hit.word) in self.fellows and not self._fellows_share_affixes(hit)

    def _fellows_share_affixes(self, hit: Hit) -> bool:
        """`APP_TIMEOUT` is `timeout` where most of its kind are `APP_` and a fellow's name."""
        before, after = ("".join(words) for words in hit.affixes)
        if not self.fellows:
            return False
        rests = [
            key[len(before) : len(key) - len(after)]
            for key in _keys_in(hit.doc)
            if key.startswith(before) and key.endswith(after)
        ]
        shared = sum(rest in self.fellows for rest in rests)
        declared_beside = names.key(hit.word) in self.fellows
        return shared >= (3 if declared_beside else 2) and shared * 3 >= len(rests)

    def _is_its_outer_name(self, hit: Hit) -> bool:
        return names.key(hit.word) in self._outer_names

    @cached_property
    def _outer_names(self) -> set[str]:
        """Prefixed keys that it is read from, as in `timeout = env("APP_TIMEOUT")`."""
        subjects = {hit.subject for hit in self.found if hit.is_exact}
        return {
            names.key(hit.word)
            for hit in self.found
            if hit.context == "string" and hit.word.isupper() and not hit.affixes[1]
            if any(unit in subjects and unit.binding for unit in hit.units[:3])
        }


def search_for(
    tree: Tree, name: str, scope: Iterable[str] = (), among: tuple[str, ...] | None = None
) -> Search:
    """The same search of the same files is made once, however many steps ask."""
    return _search(tree.frozen(), name, tuple(scope), among)


@lru_cache(maxsize=64)
def _search(
    tree: FrozenTree, name: str, scope: tuple[str, ...], among: tuple[str, ...] | None
) -> Search:
    return Search(tree.thawed(), name, scope, among)


@lru_cache(maxsize=64)
def _keys_in(doc: Document) -> set[str]:
    return {re.sub("[-_]", "", word) for word in set(re.findall(r"[\w-]+", doc.text.lower()))}


def name_in_code(tree: Tree, name: str) -> str:
    """A ticket may spell a setting with the prefix that the code adds to all of them."""
    parts = names.written_words(name)

    def is_in_code(candidate: str) -> bool:
        found = tree.grep(names.pattern(candidate))
        return any(area_of(path) == "code" and not untouchable(tree, path) for path in found)

    if len(parts) < 3 or key_path(tree, name)[0] or is_in_code(name):
        return name
    for cut in range(1, len(parts) - 1):
        prefix, rest = "_".join(parts[:cut]), "_".join(parts[cut:])
        if is_in_code(rest):
            added = tree.grep(rf"""["']{re.escape(prefix)}_?["'{{%]""")
            return rest if added or tree.grep(names.pattern(name)) else name
    return name
