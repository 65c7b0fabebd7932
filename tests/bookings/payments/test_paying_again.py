"""Test what a buyer is told when her booking comes back after its refund, and is paid again."""

import pytest

from bookings.events.planning import cancel_event
from bookings.payments.checkout.sessions import check_out, refresh_from_stripe
from bookings.payments.wording import money_words
from bookings.reservations.booking import cancel, reinstate
from bookings.reservations.checkin import mark_paid
from bookings.reservations.party_changes import hand_over
from tests.bookings.door.desks import words

EARLIER = "After a cancellation on Jan 4, $15 was refunded to the card that paid."


@pytest.fixture
def ana(shop, mailoutbox):
    """Ana paid $15 by card and canceled. She was restored after the refund had gone."""
    ana = shop.sells(shop.event())
    cancel(ana.booking)
    shop.wait(minutes=6)
    reinstate(ana.booking)
    shop.wait(minutes=1)
    return ana


def test_her_new_ticket_says_why_she_owes(ana, mailoutbox):
    for said in (mailoutbox[-1].body, ana.ticket_page):
        assert EARLIER in said
        assert "So the booking must be paid for again." in said


def test_a_substitute_is_told_that_a_refund_is_not_hers(shop, cast):
    bea = shop.sells(shop.event(), "Bea")
    ticket = hand_over(bea.booking.own_ticket, "Sue", "")
    booking = cancel(ticket.booking)
    assert money_words(booking)[0] == "$15 is refunded to an earlier booker’s card."
    shop.wait(minutes=6)
    reinstate(booking)
    page = cast.nobody.sees(ticket.get_absolute_url())
    assert "$15 was refunded to an earlier booker’s card. So the booking must be paid" in page


def test_a_second_refund_is_not_added_to_the_first(shop, ana):
    payment = check_out(ana.booking)
    shop.account.pay(payment.session_id)
    refresh_from_stripe(payment)
    assert money_words(ana.booking) == []
    cancel(ana.booking)
    first, _if_undone, last = money_words(ana.booking)
    assert (first, last) == ("$15 is refunded to the card that paid.", EARLIER)
    reinstate(ana.booking)
    assert money_words(ana.booking) == []


def test_cash_that_she_paid_instead_is_hers_to_ask_for(shop, ana, mailoutbox):
    mark_paid(ana.booking.tickets.all(), 1500)
    cancel_event(ana.booking.event)
    shop.wait(minutes=1)
    for said in (mailoutbox[-1].body, ana.ticket_page):
        assert "The Tap Room holds $15 of yours." in said
    assert "is refunded" not in mailoutbox[-1].body


def test_her_row_under_bookings_follows_the_refund(shop, cast):
    bea = shop.sells(event := shop.event(), "Bea")

    def row():
        return words(cast.manager.sees(f"/manage/e/{event.pk}/bookings/"))

    cancel(bea.booking)
    assert ("$15 goes back" in row(), "pay again" in row()) == (True, False)
    shop.wait(minutes=6)
    assert "$15 was refunded If you restore it, she must pay again." in row()
    reinstate(bea.booking)
    assert "She has yet to pay again" in row()
    assert "refund" not in words(cast.host.sees(f"/manage/e/{event.pk}/bookings/"))
    mark_paid(bea.booking.tickets.all(), 1500)
    assert "pay again" not in row()
