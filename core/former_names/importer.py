"""The import hook that serves the table of former names.

It imports no Django, because `games.rules` must load without it.
"""

import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from operator import attrgetter
from pkgutil import resolve_name
from types import ModuleType

from core.former_names.table import METHODS, MODULES, NAMES


def install() -> None:
    """Add the hook, once. Each top-level package calls this as it is imported."""
    if not any(isinstance(each, FormerNameFinder) for each in sys.meta_path):
        sys.meta_path.insert(0, FormerNameFinder())


class FormerNameFinder(MetaPathFinder):
    """Finds the modules that the table mentions, and leaves all others to Python."""

    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if fullname in MODULES:
            is_package = any(each.startswith(f"{fullname}.") for each in MODULES)
            return ModuleSpec(fullname, MovedModuleLoader(), is_package=is_package)
        if fullname not in NAMES and fullname not in METHODS:
            return None
        spec = PathFinder.find_spec(fullname, path)
        if spec and spec.origin:
            spec.loader = ChangedModuleLoader(fullname, spec.origin)
        return spec


class MovedModuleLoader(Loader):
    """Loads a module that has no file any more, as an empty one that forwards every name."""

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__dir__"] = partial(_public_names, module.__name__)
        vars(module)["__getattr__"] = partial(_forward, module.__name__)


class ChangedModuleLoader(SourceFileLoader):
    """Loads a module from its file, and then gives it back the names that it has lost."""

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        vars(module)["__getattr__"] = partial(_forward, module.__name__)
        for former, current in METHODS.get(module.__name__, {}).items():
            path, _dot, method = former.rpartition(".")
            found = attrgetter(path)(module)
            owner = found if isinstance(found, type) else type(found)  # A model's manager.
            setattr(owner, method, getattr(owner, current))


def _forward(module: str, name: str) -> object:
    """Return what `module` used to have under `name`, importing its new home if need be."""
    if current := NAMES.get(module, {}).get(name):
        return resolve_name(current)
    if module in MODULES and name == "__all__":  # For `from module import *`.
        return _public_names(module)
    if module in MODULES and not name.startswith("__"):
        return getattr(import_module(MODULES[module]), name)
    raise AttributeError(f"module {module!r} has no attribute {name!r}")


def _public_names(module: str) -> list[str]:
    names = {*vars(import_module(MODULES[module])), *NAMES.get(module, {})}
    return sorted(each for each in names if not each.startswith("_"))
