"""Test that a program that was written against a release still finds all that it called."""

import json
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.released import python_surface as now

KEPT = sorted(Path(__file__).parent.glob("*/python.json"))
# The promise covers functions and classes. These constants went with the code that they tuned.
DROPPED_CONSTANTS = {
    "bookings.reservations.forms": "BETWEEN_GUESTS",
    "config.audit.keeping": "log",
    "config.audit.wording": "BUTTONS DOWNLOADS PAGES",
    "core.venues.deeds": "WORDS",
    "config.translating.texts": "IN_A_TEMPLATE PLURAL SINGULAR STRING",
    "core.sheets.decoding": (
        "ACCENTED BESIDE_A_LETTER BETWEEN_LETTERS CONTROL LATIN MARKS NO_LATIN_WORD "
        "OTHER_SCRIPTS SAMPLE"
    ),
}


@pytest.fixture(params=KEPT, ids=lambda each: each.parent.name)
def released(request):
    return json.loads(request.param.read_text())


def test_every_release_has_its_python_kept():
    assert len(KEPT) == len(list(Path(__file__).parent.glob("*/answers.json"))) > 0


def test_each_name_imports_from_its_old_path_and_takes_its_old_arguments(released):
    assert len(released["modules"]) > 400
    for module, names in DROPPED_CONSTANTS.items():
        for name in names.split():
            assert released["modules"].get(module, {}).pop(name, {}) == {}  # It was not callable.
    faults = [
        fault
        for module, names in released["modules"].items()
        for fault in now.broken_names(names, import_module(module), module)
    ]
    assert faults == []


def test_its_routes_remain(released):
    routes = now.routes()
    assert [each for each in released["routes"] if each not in routes] == []


def test_its_commands_remain_with_their_flags(released):
    commands = now.commands()
    for name, old in released["commands"].items():
        assert set(old["flags"]) <= set(commands[name]["flags"]), name
        assert old["required"] == commands[name]["required"], name


def test_its_jobs_keep_their_names_and_arguments(released):
    jobs = now.jobs()
    assert released["jobs"].keys() <= jobs.keys()
    faults = {name: now.broken_calls(old, jobs[name]) for name, old in released["jobs"].items()}
    assert {name: each for name, each in faults.items() if each} == {}


@pytest.mark.parametrize(
    ("members", "fault"),
    [
        ({"book": lambda event, seats=1, *, by=None: None}, None),
        ({"book": lambda event, seats=1, note="", *, by=None, free=False: None}, None),
        ({}, "is gone"),
        ({"book": lambda event, note="", seats=1, *, by=None: None}, "in another order"),
        ({"book": lambda night, seats=1, *, by=None: None}, "no longer takes event"),
        ({"book": lambda event, seats=1: None}, "no longer takes by"),
        ({"book": lambda event, seats, *, by=None: None}, "now needs seats"),
        ({"book": lambda event, seats=1, *, free, by=None: None}, "now needs free"),
    ],
)
def test_what_counts_as_a_break(members, fault):
    old = {"book": {"arguments": now.arguments(lambda event, seats=1, *, by=None: None)}}
    found = now.broken_names(old, SimpleNamespace(**members), "booking")
    assert any(each.endswith(fault) for each in found) if fault else found == []
