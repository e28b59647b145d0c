"""The table of languages."""

from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tree_sitter import Node, Parser


@dataclass(frozen=True)
class Language:
    name: str
    suffixes: tuple[str, ...]
    entry: str = "language"

    def parse(self, data: bytes) -> "Node":
        return _parser(self.name, self.entry).parse(data).root_node


@cache
def _parser(name: str, entry: str) -> "Parser":
    import tree_sitter

    grammar = getattr(import_module(f"tree_sitter_{name}"), entry)()
    return tree_sitter.Parser(tree_sitter.Language(grammar))


LANGUAGES = (
    Language("python", (".py", ".pyi")),
    Language("java", (".java",)),
    Language("kotlin", (".kt", ".kts")),
    Language("javascript", (".js", ".jsx", ".mjs", ".cjs")),
    Language("typescript", (".ts",), "language_typescript"),
    Language("go", (".go",)),
    Language("json", (".json",)),
    Language("yaml", (".yaml", ".yml")),
)


def language_of(path: str) -> Language | None:
    return next((language for language in LANGUAGES if path.endswith(language.suffixes)), None)
