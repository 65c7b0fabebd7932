"""Describe what a release offers in Python: names, arguments, routes, commands and jobs."""

import ast
import inspect
from importlib import import_module
from pathlib import Path

from celery import current_app
from django.core.management import get_commands, load_command_class
from django.urls import URLResolver, get_resolver

from core.compiled import compiled
from core.outbox.jobs import KINDS

ROOT = Path(import_module("config").__file__).parent.parent
PACKAGES = ("core", "bookings", "games", "league", "operations", "config")
POSITIONAL = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")
CATCH_ALL = ("VAR_POSITIONAL", "VAR_KEYWORD")
MISSING = object()


def surface():
    """Describe this version in plain values, to be kept as `python.json`."""
    return {"modules": modules(), "routes": routes(), "commands": commands(), "jobs": jobs()}


def modules():
    """Describe each public name that each module defines."""
    paths = sorted(path for package in PACKAGES for path in (ROOT / package).rglob("*.py"))
    described = {}
    for path in (each for each in paths if "migrations" not in each.parts):
        name = ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
        described[name] = _members(import_module(name), ast.parse(path.read_text("utf-8")))
    return described


def routes(patterns=None, prefix="/", namespace=""):
    """List each route as its pattern and its name."""
    found = []
    for each in get_resolver().url_patterns if patterns is None else patterns:
        path = f"{prefix}{each.pattern}"
        if isinstance(each, URLResolver):
            inner = f"{namespace}{each.namespace}:" if each.namespace else namespace
            found += routes(each.url_patterns, path, inner)
        else:
            found.append([path, f"{namespace}{each.name}" if each.name else None])
    return found


def commands():
    """Give the usage of each of our commands: its flags and its positional arguments."""
    ours = {name: app for name, app in get_commands().items() if app.split(".")[0] in PACKAGES}
    parsers = {
        name: load_command_class(app, name).create_parser("headtable", name)
        for name, app in ours.items()
    }
    return {
        name: {
            "flags": [flag for each in parser._actions for flag in each.option_strings],
            "required": [each.dest for each in parser._actions if each.required],
        }
        for name, parser in parsers.items()
    }


def jobs():
    """Give the arguments of each outbox job and each Celery task, by its stored name."""
    tasks = {name: task.run for name, task in current_app.tasks.items() if "celery." not in name}
    every = tasks | {name: kind.run for name, kind in KINDS.items()}
    return {name: arguments(run) for name, run in every.items()}


def arguments(function):
    """List each parameter as its name, its kind and whether it may be left out."""
    function = function.queryset if isinstance(function, compiled) else function
    return [
        [each.name, each.kind.name, each.default is not each.empty or each.kind.name in CATCH_ALL]
        for each in inspect.signature(function).parameters.values()
    ]


def broken_names(described, owner, where):
    """List the ways in which `owner` no longer offers the names that were `described`."""
    faults = []
    for name, old in described.items():
        new, place = _look_up(owner, name), f"{where}.{name}"
        if new is MISSING:
            faults.append(f"{place} is gone")
            continue
        if "arguments" in old:
            faults += [f"{place} {each}" for each in broken_calls(old["arguments"], arguments(new))]
        faults += broken_names(old.get("members", {}), new, place)
    return faults


def broken_calls(old, new):
    """List the ways in which a call that fitted the `old` parameters may not fit the `new`."""
    old_names, kinds = {name for name, *_ in old}, {kind for _name, kind, _optional in new}
    by_name = {name: optional for name, kind, optional in new if kind != "POSITIONAL_ONLY"}
    old_order, new_order = ([e[0] for e in each if e[1] in POSITIONAL] for each in (old, new))
    faults = [f"now needs {e[0]}" for e in new if e[0] not in old_names and not e[2]]
    if new_order[: len(old_order)] != old_order:
        faults.append("takes its arguments in another order")
    for name, kind, optional in (each for each in old if each[1] != "POSITIONAL_ONLY"):
        if not (kind in kinds if kind in CATCH_ALL else name in by_name):
            faults.append(f"no longer takes {name}")
        elif optional and not by_name.get(name, True):
            faults.append(f"now needs {name}")
    return faults


def _members(owner, node):
    described = {}
    for name, definition in _definitions(node):
        value = _look_up(owner, name)
        if value is not MISSING and not name.startswith("_") and name != "Meta":
            described[name] = _describe(value, definition)
    return described


def _definitions(node):
    for each in node.body:
        if isinstance(each, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield each.name, each
        elif isinstance(each, ast.Assign | ast.AnnAssign):
            targets = each.targets if isinstance(each, ast.Assign) else [each.target]
            names = (name for target in targets for name in ast.walk(target))
            yield from ((name.id, each) for name in names if isinstance(name, ast.Name))


def _describe(value, definition):
    if isinstance(definition, ast.ClassDef):
        made_here = "__init__" in vars(value) or hasattr(value, "_fields")
        has_own_arguments = made_here and not getattr(value, "_is_protocol", False)
        constructor = {"arguments": arguments(value)} if has_own_arguments else {}
        return {**constructor, "members": _members(value, definition)}
    if isinstance(value, compiled):
        return {"arguments": arguments(value), "members": {"first": {}, "get": {}}}
    is_function = isinstance(definition, ast.FunctionDef | ast.AsyncFunctionDef)
    return {"arguments": arguments(value)} if is_function and callable(value) else {}


def _look_up(owner, name):
    """Find an attribute. A dataclass's field that has no default is no attribute of its class."""
    return getattr(owner, name, getattr(owner, "__dataclass_fields__", {}).get(name, MISSING))
