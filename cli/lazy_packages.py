"""Importing a module of a generated package without all the others.

These packages do nothing but re-export hundreds of API types, of which a run uses a few dozen.
Loading the rest would take a third of a short run.
"""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any

PACKAGES = ("langsmith.types", "openai.types", "openai.types.responses")


def defer_packages() -> None:
    """For a process that is ours alone: a library must not change how its host imports."""
    sys.meta_path.insert(0, _Finder())


class _Finder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name in PACKAGES else None
        if spec and spec.origin:
            spec.loader = _Loader(name, spec.origin)
        return spec


class _Loader(SourceFileLoader):
    """Runs a package's `__init__` only when one of its own names is asked for."""

    def exec_module(self, module: ModuleType) -> None:
        def missing(name: str) -> Any:
            if name.startswith("_") and name != "__all__":
                raise AttributeError(name)
            if PathFinder.find_spec(name, module.__path__):
                return import_module(f"{self.name}.{name}")
            # Two threads may both get here, and re-exporting twice does no harm.
            SourceFileLoader.exec_module(self, module)
            vars(module).pop("__getattr__", None)
            return getattr(module, name)

        vars(module)["__getattr__"] = missing
