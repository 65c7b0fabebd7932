"""Test getting a booking back after canceling it too late for a refund."""

from datetime import timedelta
from uuid import uuid4

import pytest
from django.urls import reverse
from django.utils import timezone

from bookings.payments import refunding
from bookings.reservations.booking import cancel, reinstate, seat_now
from bookings.reservations.checkin import mark_paid, undo_check_in
from bookings.reservations.models import PaidBy, Ticket
from bookings.reservations.walk_ins import admit, admit_newcomer
from core.players.matching import player_for
from core.refusal import Refused
from games.lobby.opening import open_lobby
from tests.games.lobby.guests import Guest, press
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
    assert "can no longer be had" in page.press("Get my booking back")
    assert (ana.booking.status, ana.payment.kept) == ("cancelled", 3000)
    assert "Only 1 seat is free now" in ana.ticket_page
    Page(cast.nobody, ana.booking.get_absolute_url()).press("Get my booking back")
    assert (ana.booking.status, ana.booking.seats, ana.booking.owed) == ("confirmed", 1, 0)
    assert (ana.payment.kept, ana.booking.tickets.count()) == (1500, 1)


def test_she_owes_what_a_manager_refunded_meanwhile(shop, cast, ana):
    refunding.refund(ana.payment, 1500, id=uuid4(), by=cast.manager.user)
    shop.wait(minutes=1)
    Page(cast.nobody, ana.booking.get_absolute_url()).press("Get my booking back")
    assert (ana.booking.owed, ana.payment.kept, shop.holds()) == (1500, 0, 1500)
    shop.check_ledger(ana.booking.event)


def test_the_door_is_told_that_she_has_paid(cast, ana):
    door = f"/manage/e/{ana.booking.event_id}/"
    assert "and then canceled" not in cast.host.sees(f"{door}?name=Bea")
    assert "Guest list" in Page(cast.host, f"{door}?name=an").press("Restore her booking")
    assert (ana.booking.status, ana.booking.owed) == ("confirmed", 0)
    assert "and then canceled" not in cast.host.sees(f"{door}?name=an")


def test_staff_who_take_her_booking_again_are_stopped_first(cast, ana):
    event = ana.booking.event
    url, form = (
        reverse("take_booking", args=[event.pk]),
        {"name": "ana", "seats": 1, "nonce": "a", "email": "work@example.com"},
    )
    assert "Ana paid by card, and then canceled." in cast.host.sends(url, form)
    assert event.bookings.count() == 1
    cast.host.sends(url, form | {"another": ""})
    assert event.bookings.count() == 2


def test_someone_who_was_refunded_books_again(shop, cast):
    bea = shop.sells(shop.event(), "Bea")
    booking = cancel(bea.booking)
    assert ("Book again" in bea.ticket_page, "booking back" in bea.ticket_page) == (True, False)
    said = cast.nobody.sends(f"{booking.get_absolute_url()}answer/", come_back="1")
    assert ("Ask the host" in said, bea.booking.status) == (True, "cancelled")


def test_her_row_at_the_door_warns_while_a_new_booking_is_unpaid(cast, ana):
    event = ana.booking.event
    ticket = admit(event, ana.booking.own_ticket.player)
    assert "before she pays again" in cast.host.sees(f"/manage/e/{event.pk}/")
    mark_paid(ticket.booking.tickets.all(), 1500)
    assert "before she pays again" not in cast.host.sees(f"/manage/e/{event.pk}/")


def test_less_than_a_seats_price_is_not_offered_as_a_way_back(cast, ana):
    refunding.refund(ana.payment, 2000, id=uuid4(), by=cast.manager.user)
    assert "Book again" in ana.ticket_page
    assert "and then canceled" not in cast.host.sees(f"/manage/e/{ana.booking.event_id}/?name=an")


@pytest.mark.parametrize("is_known", [False, True])
def test_once_she_is_in_as_a_walk_in_that_seat_is_made_free(cast, ana, is_known):
    event, player = ana.booking.event, ana.booking.own_ticket.player
    ticket = admit(event, player) if is_known else admit_newcomer(event, "Ana")
    page = Page(cast.host, f"/manage/e/{event.pk}/?name=ana")
    assert "Restore her booking" not in page
    page = page.press("Make her new seat free")
    assert ("and then canceled" in page, "before she pays again" in page) == (False, False)
    ticket.refresh_from_db()
    assert (ticket.due, bool(ticket.checked_in_at), ticket.paid_by) == (0, True, PaidBy.GIFT)


def test_her_second_row_still_warns_once_the_first_is_restored(cast, ana):
    old = ana.booking
    undo_check_in(admit_newcomer(event := old.event, "Ana").booking.tickets.all())
    assert "booking back" not in cast.nobody.sees(old.get_absolute_url())
    assert "on the list twice" in cast.host.sends(f"/manage/booking/{old.pk}/", restore="")
    assert cast.host.sees(f"/manage/e/{event.pk}/").count("before she pays again") == 1


@pytest.mark.parametrize("step", ["restore", "seat", "free"])
def test_it_stays_canceled_while_she_is_checked_in_on_another_booking(cast, ana, step):
    old = ana.booking
    admit_newcomer(old.event, "Ana")
    assert "make that seat free" in cast.host.sends(f"/manage/booking/{old.pk}/", {step: ""})
    old.refresh_from_db()
    assert old.status == "cancelled"


@pytest.mark.parametrize("by_staff", [False, True])
@pytest.mark.parametrize("ida", ["owes", "paid in cash", "booked online"])
def test_a_guest_who_came_alone_ends_up_with_one_seat(shop, cast, ana, by_staff, ida):
    old = ana.booking
    event, guest = old.event, old.tickets.last()
    guest.player, guest.unnamed = player_for(old.venue, "Ida Nye"), False
    guest.save()
    if ida == "booked online":
        hers = shop.sells(event, "Ida Nye", email="ida@example.com").booking.own_ticket
    else:
        hers = admit_newcomer(event, "Ida Nye")
    if ida == "paid in cash":
        mark_paid(hers.booking.tickets.all(), 1500)
    assert "You paid for this night" in shop.books(event, "Ana", 1, email=old.email).page
    if by_staff:
        said = Page(cast.host, f"/manage/e/{event.pk}/?name=ana").press("Restore her booking")
        assert "Ida Nye has another seat" in said
    else:
        said = Page(cast.nobody, old.get_absolute_url()).press("Get my booking back")
        assert "Ida Nye has booked her own seat" in said
    old.refresh_from_db()
    assert Ticket.objects.live().get(player__name="Ida Nye") == hers
    assert (old.status, old.seats, old.owed) == ("confirmed", 1, 0)
    shop.check_ledger(event)


def test_a_guest_who_is_only_at_the_checkout_is_not_dropped(shop, cast, ana):
    old = ana.booking
    guest = old.tickets.last()
    guest.player, guest.unnamed = player_for(old.venue, "Ida Nye"), False
    guest.save()
    ida = shop.books(old.event, "Ida Nye", 1, email="ida@example.com")
    page = Page(cast.nobody, old.get_absolute_url())
    assert "Ida Nye has started to pay" in page.press("Get my booking back")
    ida.backs_out()
    page.press("Get my booking back")
    old.refresh_from_db()
    assert (old.status, old.seats) == ("confirmed", 2)


def test_she_is_told_when_her_name_is_in_another_party(shop, cast, ana):
    old = ana.booking
    admit_newcomer(old.event, "Ana")
    form = shop.books(old.event, "Ana", 1, email=old.email).page
    for said in (cast.nobody.sees(old.get_absolute_url()), form):
        assert ("on another booking" in said, "get it back" in said) == (True, False)


@pytest.mark.parametrize("step", [reinstate, seat_now])
def test_a_program_that_restores_it_gets_the_same_checks(ana, step):
    old, guest = ana.booking, ana.booking.tickets.last()
    guest.player, guest.unnamed = player_for(old.venue, "Ida Nye"), False
    guest.save()
    ida, herself = admit_newcomer(old.event, "Ida Nye"), admit_newcomer(old.event, "Ana")
    with pytest.raises(Refused, match="checked in on another one"):
        step(old)
    undo_check_in(herself.booking.tickets.all())
    cancel(herself.booking)
    step(old)
    assert (old.status, old.seats, old.owed) == ("confirmed", 1, 0)
    assert Ticket.objects.live().get(player__name="Ida Nye") == ida


def test_the_host_is_warned_when_she_asks_to_join_from_the_lobby(cast, ana):
    event = ana.booking.event
    asking = Guest(open_lobby(event), "Ana")
    page = press(cast.host, event, approve=asking.arrival.pk)
    assert "Ana paid by card, and then canceled." in page
    assert "Restore her booking" in page
