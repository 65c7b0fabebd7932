"""Test changing a booking."""

import re
from uuid import uuid4

from bookings.events.planning import change_fields
from bookings.reservations.booking import book
from bookings.reservations.checkin import check_in, mark_paid
from bookings.reservations.party import Party
from core.outbox.runner import run_due
from tests.cast import party, statuses


def change(cast, booking, fields=None, **more):
    return cast.nobody.sends(f"{booking.get_absolute_url()}change/", fields, **more)


def names(booking):
    return [each.player.name for each in booking.tickets.all()]


def test_a_double_tap_adds_one_seat_and_keeps_the_names_that_were_typed(cast):
    booking = book(cast.event(), party("Ana", 2))
    fields = {booking.own_ticket.pk.hex: "Ana", booking.tickets.last().pk.hex: "Bo", "add": uuid4()}
    for _ in range(2):
        change(cast, booking, fields, party="")
    assert names(booking) == ["Ana", "Bo", "Guest of Ana"]


def test_a_party_that_cannot_grow_keeps_what_it_has(cast):
    booking = book(cast.event(seats=2), party("Ana", 2))
    page = change(cast, booking, {booking.own_ticket.pk.hex: "Ana"}, party="", add=uuid4())
    assert "no free seat to add" in page
    assert (statuses(booking), len(names(booking))) == ("confirmed", 2)


def test_a_seat_that_is_given_up_goes_to_the_waitlist(cast):
    event = cast.event(seats=2)
    booking, waiting = book(event, party("Ana", 2)), book(event, party("Bo"), waitlist=True)
    guest = booking.tickets.last()
    change(cast, booking, {booking.own_ticket.pk.hex: "Ana"}, party="", drop=guest.pk)
    assert statuses(booking, waiting) == "confirmed offered"
    assert cast.nobody.browser.get(guest.get_absolute_url()).status_code == 404


def test_a_smaller_party_loses_unnamed_guests_first_and_never_one_who_is_here(cast):
    booking = book(cast.event(), Party("Ana", "ana@example.com", ("", "Bo")))
    cast.host.api("PATCH", f"bookings/{booking.pk}/", {"seats": 2})
    check_in(booking.tickets.all())
    refused = cast.host.api("PATCH", f"bookings/{booking.pk}/", {"seats": 1})
    assert refused.status_code == 409
    assert "Undo that on the guest list first" in refused.content.decode()
    assert names(booking) == ["Ana", "Bo"]


def test_a_guests_link_cannot_change_or_cancel_the_booking(cast):
    booking = book(cast.event(), party("Ana", 2))
    link = booking.tickets.last().get_absolute_url()
    codes = [
        cast.nobody.browser.post(link + page, {"no": ""}).status_code
        for page in ("change/", "answer/")
    ]
    assert (codes, statuses(booking)) == ([404, 404], "confirmed")


def test_she_cancels_from_her_link(cast, mailoutbox):
    booking = book(cast.event(), party("Ana", 2))
    assert "was canceled" in cast.nobody.sends(f"{booking.get_absolute_url()}answer/", no="")
    run_due()
    assert [each.subject for each in mailoutbox] == [
        f"Your booking for Tuesday bunco ({booking.event.local_start:%b %-d}) is canceled"
    ]


def test_a_substitute_gets_the_seat_ahead_of_the_waitlist_and_the_old_link_loses_it(
    cast, mailoutbox
):
    event = cast.event(seats=1)
    booking, waiting = book(event, party("Ana")), book(event, party("Bo"), waitlist=True)
    run_due()
    old = booking.get_absolute_url()
    cast.nobody.sends(f"{old}change/", hand_over="", name="Cy", email="cy@example.com")
    cast.nobody.sends(f"{old}answer/", no="")
    run_due()
    assert (names(booking), statuses(booking, waiting)) == (["Cy"], "confirmed waiting")
    assert mailoutbox[-1].to == ["cy@example.com"]
    assert booking.get_absolute_url() in mailoutbox[-1].body


def test_several_changes_make_one_mail(cast, mailoutbox, clock):
    booking = book(cast.event(), party("Ana"))
    for seats in (2, 3, 4):
        cast.host.api("PATCH", f"bookings/{booking.pk}/", {"seats": seats})
    clock.shift(180)
    run_due()
    assert ["4 seats" in each.body for each in mailoutbox if "changed" in each.subject] == [True]


def test_an_old_page_of_names_changes_only_what_she_changed(cast):
    booking = book(cast.event(), Party("Ana", "ana@example.com", ("Bo", "Cy")))
    ana, bo, cy = (each.pk.hex for each in booking.tickets.all())
    page = cast.nobody.sees(f"{booking.get_absolute_url()}change/")
    shown = re.search(r'name="shown" value="([^"]*)"', page)[1]
    old = {"party": "", "shown": shown, ana: "Ana", bo: "Bo", cy: "Cy"}
    cast.host.api("PATCH", f"tickets/{booking.tickets.all()[1].pk}/", {"name": "Bea"})
    change(cast, booking, old | {cy: "Cyd"})
    page = change(cast, booking, old | {bo: "Bob"})
    assert ("Nothing was saved" in page, 'value="Bob"' in page) == (True, True)
    assert names(booking) == ["Ana", "Bea", "Cyd"]


def test_an_old_button_does_not_act_on_a_booking_that_has_changed(cast):
    booking = book(cast.event(), party("Ana", 3))
    assert "has changed" in cast.nobody.sends(f"{booking.get_absolute_url()}answer/", no="2")
    assert "had changed" in cast.host.sends(f"/manage/booking/{booking.pk}/", cancel="waiting")
    assert statuses(booking) == "confirmed"


def test_a_paid_ticket_does_not_show_a_price_that_was_set_later(cast):
    event = cast.event(price=1000, entry="door")
    paid, unpaid = book(event, party("Ana")), book(event, party("Bo"))
    mark_paid(paid.tickets.all())
    change_fields(event, {"price": 1500})
    pages = [cast.nobody.sees(each.get_absolute_url()) for each in (paid, unpaid)]
    assert ["$15 a seat" in each for each in pages] == [False, True]
