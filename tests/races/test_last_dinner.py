"""A rush on the booking form cannot pass the limit of a ticket or of an extra."""

from contextlib import suppress
from functools import partial
from threading import Barrier, BrokenBarrierError

import pytest
from django.test import Client

from bookings.events.models import Event
from bookings.reservations import orders, waitlist
from bookings.reservations.stock import Stock
from tests.bookings.price_lists.benefit import Benefit
from tests.bookings.price_lists.pages import extra
from tests.races.together import together

pytestmark = pytest.mark.django_db(transaction=True)
RIVALS = 6


def rush(benefit, monkeypatch, patience, order):
    """Post one order from each rival. Each checks the limits, and waits for the others to have."""
    counted, check = Barrier(RIVALS), orders._check_left

    def check_then_wait(*arguments):
        check(*arguments)
        with suppress(BrokenBarrierError):
            counted.wait(patience)

    monkeypatch.setattr(orders, "_check_left", check_then_wait)
    forms = ({"name": f"Rival {n}", "email": f"r{n}@example.com", **order} for n in range(RIVALS))
    path = benefit.event.get_absolute_url()
    return together(*(partial(Client().post, path, each) for each in forms))


def two_dinners(benefit):
    return {"ticket": benefit.regular.pk, extra(benefit.dinner): 2, "total": 5400}


def test_four_dinners_go_to_two_rivals(cast, monkeypatch):
    benefit = Benefit(cast)
    pages = rush(benefit, monkeypatch, 0.5, two_dinners(benefit))
    assert sum("“Dinner” has sold out" in each.text for each in pages) == RIVALS - 2
    assert (Stock(benefit.event).sold[benefit.dinner.pk], benefit.event.bookings.count()) == (4, 2)


def test_three_early_birds_go_to_three_rivals(cast, monkeypatch):
    benefit = Benefit(cast)
    pages = rush(benefit, monkeypatch, 0.5, {"ticket": benefit.early.pk, "total": 2500})
    assert sum("“Early bird” has sold out" in each.text for each in pages) == RIVALS - 3
    assert Stock(benefit.event).sold[benefit.early.pk] == 3


@pytest.mark.postgres
def test_control_without_the_lock_the_same_rush_oversells(cast, monkeypatch):
    benefit = Benefit(cast)
    monkeypatch.setattr(waitlist, "lock_event", lambda pk: Event.objects.get(pk=pk))
    rush(benefit, monkeypatch, 30, two_dinners(benefit))
    assert Stock(benefit.event).sold[benefit.dinner.pk] == 2 * RIVALS
