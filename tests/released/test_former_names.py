"""Test that the table of former names serves outside programs, and that our code never uses it."""

import ast
import pickle
import subprocess
import sys
from importlib import import_module
from pkgutil import resolve_name

import pytest
from django.apps import AppConfig

from bookings.reservations import payment_hooks
from core.former_names.table import METHODS, MODULES, NAMES
from games.rules.movement.roster import Roster
from tests.released.python_surface import PACKAGES, ROOT


def test_a_former_name_is_the_very_thing_that_has_the_new_name():
    for module, names in NAMES.items():
        for name, current in names.items():
            assert getattr(import_module(module), name) is resolve_name(current)
    for module, methods in METHODS.items():
        for former, current in methods.items():
            owner, _dot, method = former.rpartition(".")
            owner = resolve_name(f"{module}:{owner}")
            assert getattr(owner, method) == getattr(owner, current)


@pytest.mark.parametrize(
    "program",
    [
        "from games.rules.moving import draw",
        "import games.rules.moving; games.rules.moving.draw",
        "from games.rules import moving; moving.draw",
        "from games.rules.moving import *; draw",
    ],
)
def test_every_way_of_importing_works_with_no_django(program):
    check = f"{program}; import sys; assert 'django' not in sys.modules"
    subprocess.run([sys.executable, "-c", check], cwd=ROOT, check=True)


def test_a_pickle_that_names_a_former_module_loads():
    assert pickle.loads(b"cgames.rules.roster\nRoster\n.") is Roster


@pytest.mark.parametrize("module", ["games.nights.facts", "bookings.events.capacity"])
def test_a_name_that_never_was_is_still_an_error(module):
    assert not hasattr(import_module(module), "never_was")


def test_a_payment_provider_written_for_the_first_release_is_still_called(monkeypatch):
    class Till:
        def square(self, booking):
            squared.append(booking)

        def money_words(self, booking):
            return ["Nothing is owed."]

    squared = []
    monkeypatch.setattr(payment_hooks, "_providers", [])
    import_module("bookings.reservations.till").takes_cards(till=Till())
    payment_hooks.payment_provider().sync_with_seats("a booking")
    assert squared == ["a booking"]
    assert payment_hooks.payment_provider().money_words("a booking") == ["Nothing is owed."]


def test_our_own_code_imports_no_former_name():
    folders = (*PACKAGES, "tests", "benchmarks", "docs")
    imported = {
        (node.module, each.name)
        for folder in folders
        for path in (ROOT / folder).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.ImportFrom)
        for each in node.names
    }
    former = {
        (module, name)
        for module, name in imported
        if module in MODULES or f"{module}.{name}" in MODULES or name in NAMES.get(module, {})
    }
    assert former == set()


def test_a_renamed_queryset_method_is_on_its_managers_too(cast):
    event = cast.event(booked=1)
    assert list(cast.venue.events.on()) == list(type(event).objects.on()) == [event]
    assert event.bookings.get().tickets.whole().count() == 1


@pytest.mark.parametrize(("package", "label"), [("core", "audit"), ("operations", "sample")])
def test_an_app_that_moved_can_be_installed_by_its_former_path(package, label):
    app = AppConfig.create(f"config.{label}")
    assert (app.name, app.label) == (f"{package}.{label}", label)
    assert import_module(f"config.{label}.migrations.0001_initial").Migration.initial


def test_a_view_written_for_the_first_release_still_writes_to_the_log(cast, rf):
    request, event = rf.post("/"), cast.event()
    request.user = cast.host.user
    import_module("bookings.events.access").staff_event(request, event.pk)
    import_module("core.venues.deeds").log_as(request, "Poured a round")
    deed = cast.venue.deeds.latest("pk")
    assert (deed.what, deed.by, deed.event) == ("Poured a round", cast.host.user, event)
