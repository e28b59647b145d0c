"""What a tool is: a typed function whose signature and docstring the model sees."""

import inspect
import posixpath
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, get_type_hints

from pydantic import BaseModel, ConfigDict, create_model

from ...state import BadInput, Settings
from ..code.ledger import Ledger
from ..code.tree import Tree
from ..guard import refusal

SUPPLIED = ("desk", "state")
"""Parameters that the loop fills in, and that the model never sees."""

# A model that writes the value 0 for "0" means the same source text.
_ARGUMENTS = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


class Refusal(BadInput):
    """A tool's failure, worded to help the model's next step."""


@dataclass(frozen=True)
class Done:
    """What a finishing tool returns: the loop's result, as an update to the state."""

    update: dict[str, Any]


@dataclass
class Desk:
    """The repository as the tools may see and change it."""

    ledger: Ledger
    settings: Settings
    check: Callable[[Tree], str] = lambda _: "No checks can be run here."

    @property
    def tree(self) -> Tree:
        return self.ledger.tree

    def allow(self, path: str, *, writing: bool) -> str:
        """The path in normal form, if the model may use it."""
        path = posixpath.normpath(path)
        if reason := refusal(self.tree, path, self.settings, writing):
            raise Refusal(reason)
        return path


@dataclass(frozen=True)
class Tool:
    function: Callable[..., object]

    @property
    def name(self) -> str:
        return self.function.__name__

    @cached_property
    def arguments(self) -> type[BaseModel]:
        hints = get_type_hints(self.function, include_extras=True)
        fields: dict[str, Any] = {
            name: (hints.get(name, str), ... if p.default is p.empty else p.default)
            for name, p in inspect.signature(self.function).parameters.items()
            if name not in SUPPLIED
        }
        return create_model(self.name, __config__=_ARGUMENTS, **fields)

    @cached_property
    def schema(self) -> dict[str, Any]:
        full = self.arguments.model_json_schema()
        return {
            "name": self.name,
            "description": " ".join((self.function.__doc__ or "").split()),
            "parameters": _lean(full, full.get("$defs", {})),
        }

    def run(self, arguments: BaseModel, **supplied: Callable[[], object]) -> str | Done:
        wanted = inspect.signature(self.function).parameters
        extras = {name: make() for name, make in supplied.items() if name in wanted}
        result = self.function(**extras, **dict(arguments))
        return result if isinstance(result, Done) else str(result)


def tool(function: Callable[..., object]) -> Tool:
    return Tool(function)


def _lean(schema: dict[str, Any], definitions: dict[str, Any]) -> dict[str, Any]:
    """A schema without what costs tokens and tells a model nothing, or that some servers refuse."""
    if "$ref" in schema:
        return _lean(definitions[schema["$ref"].rpartition("/")[2]], definitions)
    options = [option for option in schema.get("anyOf", []) if option.get("type") != "null"]
    if len(options) == 1:
        return _lean(options[0], definitions)
    lean = {key: schema[key] for key in ("type", "enum", "required") if key in schema}
    if options:
        lean["anyOf"] = [_lean(option, definitions) for option in options]
    if "items" in schema:
        lean["items"] = _lean(schema["items"], definitions)
    if "properties" in schema:
        lean["properties"] = {k: _lean(v, definitions) for k, v in schema["properties"].items()}
    return lean
