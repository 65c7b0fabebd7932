"""Test the event's page while many strangers are asking for it."""

import re
from types import SimpleNamespace

import pytest
from django.test import Client

from bookings.events.models import Event, Status
from bookings.reservations.booking import book
from bookings.reservations.views import page_cache
from tests.cast import party


@pytest.fixture
def time(monkeypatch):
    time = SimpleNamespace(now=1000.0, monotonic=lambda: time.now)
    monkeypatch.setattr(page_cache, "time", time)
    monkeypatch.setattr(page_cache, "A_CROWD", 4)
    return time


def gather(event):
    return [Client().get(event.get_absolute_url()) for _stranger in range(4)][-1]


def test_a_quiet_page_is_exact(cast, time):
    event = cast.event(12)
    assert "12 seats left" in cast.nobody.sees(event.get_absolute_url())
    book(event, party("Ana"))
    assert "11 seats left" in cast.nobody.sees(event.get_absolute_url())


def test_a_crowd_shares_a_page_for_a_second(cast, time, django_assert_num_queries):
    gather(event := cast.event(12))
    book(event, party("Ana"))
    time.now += 0.9
    with django_assert_num_queries(0):
        assert "12 seats left" in gather(event).text
    time.now += 0.2
    assert "11 seats left" in cast.nobody.sees(event.get_absolute_url())


def test_each_in_the_crowd_gets_a_form_of_her_own_that_books(cast, time):
    gather(event := cast.event(12))
    browsers = [Client(enforce_csrf_checks=True) for _stranger in range(2)]
    pages = [each.get(event.get_absolute_url()).text for each in browsers]
    forms = [
        dict(re.findall(r'name="(nonce|csrfmiddlewaretoken)" value="(\w+)"', each))
        for each in pages
    ]
    assert forms[0]["nonce"] != forms[1]["nonce"]
    fields = [
        {**form, "name": f"N{n}", "email": f"{n}@example.com"} for n, form in enumerate(forms)
    ]
    assert browsers[0].post(event.get_absolute_url(), fields[1]).status_code == 403
    for browser, hers in zip(browsers, fields, strict=True):
        assert browser.post(event.get_absolute_url(), hers).url.startswith("/ticket/")
    assert event.bookings.count() == 2


def test_staff_neither_get_the_shared_page_nor_give_theirs(cast, time):
    draft, event = cast.event(status=Status.DRAFT), cast.event(12)
    for _view in range(5):
        assert "This is a draft" in cast.owner.sees(draft.get_absolute_url())
    assert gather(draft).status_code == 404
    gather(event)
    book(event, party("Ana"))
    assert "11 seats left" in cast.owner.sees(event.get_absolute_url())


def test_a_page_that_is_withdrawn_goes_within_a_second(cast, time):
    gather(event := cast.event(12))
    Event.objects.update(status=Status.DRAFT)
    time.now += 1.1
    assert gather(event).status_code == 404
