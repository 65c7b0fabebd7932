"""Test what becomes of money when the venue or the buyer changes something around it."""

from datetime import timedelta
from uuid import uuid4

import pytest
from django.utils import timezone

from bookings.clubs.membership import add_members
from bookings.clubs.models import Kind
from bookings.clubs.replying import invite_members, say_no, say_yes
from bookings.rosters.importing import import_guests
from bookings.rosters.roster import Listed
from games.nights.hosting.starting import Players, start_night
from tests.bookings.payments.shop import Buyer


def in_hours(hours):
    return timezone.now() + timedelta(hours=hours)


def test_a_night_that_moves_can_be_cancelled_until_it_starts(shop, cast, mailoutbox):
    ana = shop.sells(event := shop.event())
    cast.owner.api("PATCH", f"events/{event.pk}/", {"starts_at": in_hours(5).isoformat()})
    ana.presses("no")
    shop.wait(minutes=5)
    assert shop.holds() == 0
    assert any("$15 was refunded" in each.body for each in mailoutbox if "cancel" in each.subject)


@pytest.mark.parametrize("had_paid", [False, True])
def test_a_night_that_becomes_free_charges_nobody_who_was_paying(shop, cast, had_paid):
    ana = shop.books(event := shop.event())
    if had_paid:
        ana.pays()
    cast.owner.api("PATCH", f"events/{event.pk}/", {"entry": "free", "price": 0})
    shop.wait(seconds=1)
    assert (ana.booking.status, shop.holds(), shop.account.open_sessions()) == ("confirmed", 0, [])


def test_starting_the_night_ends_checkouts_and_refunds_what_comes_after(shop):
    event = shop.event(booked=4)
    buyers = [shop.books(event, "Yan").pays(), shop.books(event, "Zed")]
    start_night(event, Players.BOOKED)
    shop.wait(seconds=1)
    assert [each.booking.status for each in buyers] == ["expired", "expired"]
    assert (shop.holds(), shop.account.open_sessions()) == (0, [])


def test_an_imported_guest_is_not_asked_to_pay(shop):
    import_guests(event := shop.event(), [Listed(1, "Ana", "ana@example.com")])
    ana = Buyer(shop, event, "Ana")
    assert "by card" not in ana.ticket_page
    assert "is paid there" in ana.presses("pay").page


def test_correcting_her_address_takes_her_receipt_along(shop, mailoutbox):
    ana = shop.sells(shop.event(), email="ana@example.con")
    shop.wait(seconds=1)
    assert "Receipt for $15" in ana.fills_in(seats=1, correct="").page
    shop.wait(seconds=1)
    assert [m.to for m in mailoutbox if "receipt" in m.subject][-1] == ["ana@example.com"]


def test_a_seat_given_up_too_late_can_be_added_again_for_nothing(shop):
    ana = shop.sells(shop.event(starts_at=in_hours(5)), seats=2)
    assert "$15 is not refunded" in ana.drops_a_guest().page
    ana.adds(1)
    assert (ana.booking.seats, ana.payment.kept, shop.holds()) == (2, 0, 3000)
    assert [each.paid for each in ana.booking.tickets.all()] == [1500, 1500]


@pytest.mark.parametrize("hours", [5, 50])
def test_a_club_members_no_and_then_yes_costs_her_nothing(shop, cast, hours):
    cast.venue.is_private = True
    cast.venue.save()
    (member,) = add_members(cast.venue, [Listed(1, "Bo", "bo@example.com")], Kind.REGULAR)
    invite_members(event := shop.event(starts_at=in_hours(hours)))
    bo = Buyer(shop, event, "Bo").presses("yes").pays().returns()
    assert ("full refund" if hours > 24 else "Refunds ended") in bo.sees(member.get_absolute_url())
    say_no(event, member)
    say_yes(event, member)
    shop.wait(minutes=5)
    assert (bo.booking.status, bo.booking.own_ticket.paid, shop.holds()) == (
        "confirmed",
        1500,
        1500,
    )


def test_someone_who_is_paying_is_not_added_twice_at_the_door(shop, cast):
    shop.books(event := shop.event(), "Zed").pays()
    assert "is paying by card" in cast.host.sends(f"/manage/e/{event.pk}/walk-in/", name="Zed")
    assert event.bookings.count() == 1


def test_the_nights_page_leads_back_to_her_own_hold(shop, cast):
    ana = shop.books(event := shop.event(1))
    assert ana.booking.get_absolute_url() in ana.sees(event.get_absolute_url())
    assert "/ticket/" not in cast.nobody.sees(event.get_absolute_url())


@pytest.mark.parametrize("button", ["again", "by_hand"])
@pytest.mark.parametrize("in_dashboard", [400, 1000])
def test_a_dashboard_refund_makes_up_for_one_that_failed(shop, cast, button, in_dashboard):
    ana = shop.sells(shop.event(), seats=2)
    page = f"/manage/payment/{ana.payment.pk}/"
    cast.manager.confirms(page, refund="", amount=10, id=(failed := uuid4()))
    shop.wait(seconds=1)
    shop.account.fail(*shop.account.refunds.values())
    shop.send_webhooks()
    shop.account.refund(ana.payment.intent_id, in_dashboard)
    (cast.manager.sends if button == "again" else cast.manager.confirms)(page, {button: failed})
    shop.wait(minutes=20)
    assert ana.payment.refunded == 1000
    assert shop.holds() == 3000 - (1000 if button == "again" else in_dashboard)


def test_a_refund_that_a_key_blocks_fails_after_an_hour_and_keeps_the_account(shop, cast, stripe):
    ana = shop.sells(shop.event()).presses("no")
    stripe.keys[shop.account.key] = shop.account, ["checkout"]
    for _try in range(2):
        shop.wait(minutes=31)
    assert ana.payment.refunds.get().status == "failed"
    assert cast.owner.api("DELETE", "venues/tap-room/stripe/").status_code == 409
