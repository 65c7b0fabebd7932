"""Test that card payments are shown to their buyer and to managers, and not to hosts."""

import pytest
from allauth.account.models import EmailAddress

MONEY = ("Receipt for", "/receipt/", "Paid $30 by card", "back to your card", "goes back")


def pages_of(booking):
    ticket = booking.get_absolute_url()
    return [ticket, f"{ticket}change/", f"/manage/e/{booking.event_id}/bookings/"]


@pytest.fixture
def ana(shop):
    return shop.sells(shop.event(), seats=2).drops_a_guest()


def test_a_host_sees_no_payment_receipt_or_refund(cast, ana):
    for_a_host, for_a_manager = (
        " ".join(map(person.sees, pages_of(ana.booking))) for person in (cast.host, cast.manager)
    )
    assert [each for each in (*MONEY, "for a full refund") if each in for_a_host] == []
    assert [each for each in MONEY if each not in for_a_manager] == []
    assert "Receipt for $30" in ana.ticket_page


def test_a_host_sees_her_own(cast, ana):
    EmailAddress.objects.create(user=cast.host.user, email=ana.booking.email, verified=True)
    assert "Receipt for $30" in cast.host.sees(ana.booking.get_absolute_url())
