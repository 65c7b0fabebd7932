"""Test every route that writes: it leaves a record, in its transaction, and twice is as once."""

import re
from collections import Counter
from importlib import import_module
from pathlib import Path
from unittest.mock import patch

import pytest
from django.apps import apps
from django.core import mail
from django.db import connection
from django.middleware.csrf import get_token
from django.test import RequestFactory
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from django.urls import resolve

from core.accounts.models import Token
from core.audit.models import LogEntry, ready_to_read
from core.double_taps.models import Submission
from core.outbox.runner import run_due
from tests.cast import ASKED
from tests.security.scene import Scene, routes, undone_afterwards

AREAS = sorted(each.stem for each in Path(__file__).parent.glob("*_cases.py"))
BOOKKEEPING = ("sessions", "limits", "double_taps", "outbox")
A_FORM_FOR_THIS_PAGE = re.compile(r'<form(?![^>]*action=)[^>]*method="post"(?![^>]*action=)')


class LogIsDown(Exception):
    pass


def our_tables():
    ours = (each for each in apps.get_models() if each._meta.app_label not in BOOKKEEPING)
    return [each._meta.db_table for each in ours]


def rows_of(sql):
    """Run plain SQL. Building a queryset for each of a hundred tables is most of a case's time."""
    with connection.cursor() as cursor:
        cursor.execute(sql)
        return cursor.fetchall()


def records():
    tables = (each for each in our_tables() if each != Token._meta.db_table)
    return {each: Counter(map(repr, rows_of(f'SELECT * FROM "{each}"'))) for each in tables}


def counts():
    sql = " UNION ALL ".join(f"SELECT '{each}', COUNT(*) FROM \"{each}\"" for each in our_tables())
    return dict(rows_of(sql)) | {"mail": len(mail.outbox)}


class Sender:
    def __init__(self, scene, write):
        self.method, route = write.route.split()
        self.write, self.path = write, scene.path(route, **write.ids)
        self.person, self.is_a_page = write.person or scene.cast.owner, "/api/" not in route
        self.body = dict(write.body)
        if self.is_a_page:
            self.body["csrfmiddlewaretoken"] = get_token(RequestFactory().get("/"))

    def send(self):
        """Send it, and agree to any question that it asks first."""
        response = self._send_once()
        if self.is_a_page and (asked := ASKED.search(response.text)):
            self.body["confirmed"] = asked[1]
            response = self._send_once()
        return response

    def _send_once(self):
        for each in self.body.values():
            getattr(each, "seek", lambda _at: None)(0)
        if self.is_a_page:
            return self.person.browser.post(self.path, self.body)
        if self.write.is_multipart:
            content = encode_multipart(BOUNDARY, self.body)
            return self.person._api.generic(self.method, self.path, content, MULTIPART_CONTENT)
        return self.person.api(self.method, self.path.removeprefix("/api/v1/"), self.body)


def check_it_is_saved_only_with_its_record(scene, write):
    sender = Sender(scene, write)
    assert sender.person.browser
    assert sender.person._api  # So that its token is made before the rows are read.
    before = records()
    with undone_afterwards(), patch.object(LogEntry, "save", side_effect=LogIsDown):
        with pytest.raises(LogIsDown):
            sender.send()
        changed = [table for table, rows in records().items() if rows != before[table]]
        assert changed == [], "it was saved without its record"


def check(scene, write):
    if write.says is not None:
        check_it_is_saved_only_with_its_record(scene, write)
    sender, latest = Sender(scene, write), LogEntry.objects.order_by("pk").last()
    assert sender.person.browser
    first = sender.send()
    assert first.status_code < 400, first.text[:300]
    if write.says is not None:
        new = LogEntry.objects.filter(pk__gt=latest.pk, by=sender.person.user).exclude(code="")
        said = [each.text for each in ready_to_read(new)]
        assert any(write.says in each for each in said), said
    if sender.is_a_page:
        check_repeats(sender, first)


def check_repeats(sender, first):
    run_due()
    once = counts()
    second = sender.send()
    run_due()
    assert (second.status_code, second.get("Location")) == (
        first.status_code,
        first.get("Location"),
    )
    assert counts() == once, "a double tap acted twice"
    Submission.objects.all().delete()
    assert sender.send().status_code < 500
    run_due()
    assert sender.write.adds_again or counts() == once, "the Back button acted twice"


def routes_in(packages, scene):
    """Return the routes that may write, and whose views are in these packages."""
    found = set()
    for route, methods in routes():
        module = resolve(scene.path(route)).func.__module__
        if f"{module}.".startswith(tuple(f"{each}." for each in packages)):
            found |= {f"{method} {route}" for method in methods if method != "GET"}
    return found


@pytest.mark.parametrize("area", AREAS)
def test_each_write_leaves_a_record_and_is_harmless_twice(cast, online, request, area):
    cases, scene, tried, faults = import_module(f"tests.writes.{area}"), Scene(cast), set(), []
    scene.fixture = request.getfixturevalue
    assert all(each.browser and each._api for each in (cast.owner, cast.nobody, scene.player))
    writes = cases.writes(scene)
    while True:
        with undone_afterwards():
            if (write := next(writes, None)) is None:
                break
            tried.add(write.route)
            try:
                check(scene, write)
            except (AssertionError, pytest.fail.Exception) as error:
                faults.append(f"{write.route} {list(write.body)}: {error}")
    assert not faults, "\n".join(faults)

    only_read = {each if " " in each else f"POST {each}" for each in cases.ONLY_READ}
    assert sorted(routes_in(cases.PACKAGES, scene) - only_read) == sorted(tried)
    for route in (each for each in cases.ONLY_READ if " " not in each):
        page = scene.ask(cast.owner, "GET", route)
        assert not A_FORM_FOR_THIS_PAGE.search(page.getvalue().decode(errors="ignore")), route


def test_every_route_belongs_to_one_area(cast):
    scene = Scene(cast)
    areas = [import_module(f"tests.writes.{each}").PACKAGES for each in AREAS]
    covered = sorted(route for packages in areas for route in routes_in(packages, scene))
    every = {f"{m} {route}" for route, methods in routes() for m in methods if m != "GET"}
    assert covered == sorted(every)
