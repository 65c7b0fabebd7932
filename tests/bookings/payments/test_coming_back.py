"""Test getting a booking back after canceling it too late for a refund."""

from datetime import timedelta

import pytest
from django.utils import timezone

from bookings.reservations.booking import cancel
from tests.games.pages import Page


@pytest.fixture
def ana(shop, mailoutbox):
    """Ana paid $30 for two of a night's three seats, and canceled after the cut-off."""
    ana = shop.sells(shop.event(3, starts_at=timezone.now() + timedelta(hours=5)), seats=2)
    cancel(ana.booking)
    shop.wait(minutes=1)
    return ana


def test_she_gets_it_back_for_nothing_and_may_tap_twice(shop, cast, ana, mailoutbox):
    assert "open your booking to get it back" in mailoutbox[-1].body
    assert "Book again" not in ana.ticket_page
    page = Page(cast.nobody, ana.booking.get_absolute_url())
    for _tap in range(2):
        page.press("Get my booking back")
    assert (ana.booking.status, ana.booking.owed) == ("confirmed", 0)
    assert (ana.payment.kept, shop.holds()) == (0, 3000)


def test_the_form_stops_her_before_she_pays_twice(shop, ana, mailoutbox):
    event, sent = ana.booking.event, len(mailoutbox)
    again = shop.books(event, ana.name, 2, email=ana.booking.email)
    assert "You paid for this night before you canceled." in again.page
    shop.wait(minutes=1)
    assert (event.bookings.count(), len(mailoutbox)) == (1, sent + 1)


def test_she_takes_no_seat_that_someone_else_has(shop, cast, ana):
    page = Page(cast.nobody, ana.booking.get_absolute_url())
    shop.sells(ana.booking.event, "Bea", 2)
    assert "your seats are no longer free" in page.press("Get my booking back")
    assert (ana.booking.status, ana.payment.kept) == ("cancelled", 3000)


def test_someone_who_was_refunded_books_again(shop, cast):
    bea = shop.sells(shop.event(), "Bea")
    booking = cancel(bea.booking)
    assert ("Book again" in bea.ticket_page, "booking back" in bea.ticket_page) == (True, False)
    said = cast.nobody.sends(f"{booking.get_absolute_url()}answer/", come_back="")
    assert ("Ask the host" in said, bea.booking.status) == (True, "cancelled")
