"""Test the waitlist and its offers."""

from datetime import datetime, timedelta

import pytest

from bookings.events.models import Event
from bookings.reservations.booking import accept, book, cancel
from bookings.reservations.deadlines import offer_deadline
from bookings.reservations.party_changes import resize_party
from core.outbox.runner import run_due
from core.venues.models import Venue
from tests.cast import party, statuses


def line_up(event, *sizes):
    return [book(event, party(f"P{at}", size), waitlist=True) for at, size in enumerate(sizes)]


def set_seats(cast, event, seats):
    return cast.manager.api("PATCH", f"events/{event.pk}/", {"seats": seats})


def deadline(booking):
    booking.refresh_from_db()
    return booking.expires_at


def test_freed_seats_go_to_the_first_party_that_fits(cast):
    two, other_two, *waiting = line_up(cast.event(seats=4), 2, 2, 3, 2, 1)
    cancel(two)
    assert statuses(*waiting) == "waiting offered waiting"
    cancel(waiting[1])
    assert statuses(*waiting) == "waiting cancelled offered"
    cancel(other_two)
    assert statuses(*waiting) == "offered cancelled offered"


def test_a_newcomer_cannot_jump_it(cast):
    event = cast.event(seats=1)
    first, _ = line_up(event, 1, 1)
    cancel(first)
    newcomer = {"name": "New", "email": "new@example.com"}
    assert cast.nobody.post(f"events/{event.pk}/bookings/", newcomer).json()["code"] == "sold_out"


def test_a_newcomer_cannot_take_a_seat_whose_offer_has_only_just_run_out(cast, clock):
    event = cast.event(seats=1)
    first, second, third = line_up(event, 1, 1, 1)
    cancel(first)
    clock.move_to(deadline(second) + timedelta(seconds=1))
    newcomer = book(event, party("New"), waitlist=True)
    assert statuses(second, third, newcomer) == "expired offered waiting"


def test_an_offer_expires_passes_on_and_never_revives(cast, clock, mailoutbox):
    first, second, third = line_up(cast.event(seats=1), 1, 1, 1)
    cancel(first)
    run_due()
    clock.move_to(deadline(second) + timedelta(seconds=1))
    run_due()
    assert statuses(second, third) == "expired offered"
    assert [each.to[0][:2] for each in mailoutbox if "room for you" in each.subject] == ["p1", "p2"]
    cancel(third)
    assert "has run out" in cast.nobody.sends(f"{second.get_absolute_url()}answer/", yes="")
    assert cast.host.post(f"bookings/{second.pk}/accept/").json()["code"] == "no_offer"


def test_an_offer_that_was_used_does_not_bring_back_a_cancelled_seat(cast):
    first, second = line_up(cast.event(seats=1), 1, 1)
    cancel(first)
    answer = f"{second.get_absolute_url()}answer/"
    assert ["You’re in" in cast.nobody.sends(answer, yes="") for _ in range(2)] == [True, True]
    cancel(second)
    cast.nobody.sends(answer, yes="")
    assert statuses(second) == "cancelled"


def test_no_on_a_stale_offer_leaves_the_seat_that_she_accepted(cast):
    first, second = line_up(cast.event(seats=1), 1, 1)
    cancel(first)
    accept(second)
    assert "said yes already" in cast.nobody.sends(
        f"{second.get_absolute_url()}answer/", decline=""
    )
    assert statuses(second) == "confirmed"


def test_staff_undo_a_cancellation_while_its_seats_are_only_offered(cast):
    bookings = line_up(cast.event(seats=2), 2, 1, 1)
    cancel(bookings[0])
    cast.host.sends(f"/manage/booking/{bookings[0].pk}/", restore="")
    assert statuses(*bookings) == "confirmed waiting waiting"


def test_more_seats_make_offers_and_fewer_take_back_the_latest(cast, mailoutbox):
    event = cast.event(seats=2)
    bookings = line_up(event, 2, 1, 2)
    set_seats(cast, event, 5)
    assert statuses(*bookings) == "confirmed offered offered"
    set_seats(cast, event, 4)
    assert statuses(*bookings) == "confirmed offered waiting"
    run_due()
    assert [each.to for each in mailoutbox if "withdrawn" in each.subject] == [["p2@example.com"]]


def test_fewer_seats_never_drop_someone_who_is_confirmed(cast):
    event = cast.event(seats=3)
    bookings = line_up(event, 2, 1, 1)
    cancel(bookings[1])
    assert "2 seats are booked" in set_seats(cast, event, 1).json()["detail"]
    assert statuses(*bookings) == "confirmed cancelled offered"


def test_a_waiting_party_that_shrinks_to_fit_is_offered_and_one_that_grows_goes_last(cast):
    three, pair, other_pair, last_pair = line_up(cast.event(seats=4), 3, 2, 2, 2)
    resize_party(pair, 3)
    resize_party(last_pair, 1)
    assert statuses(pair, other_pair, last_pair) == "waiting waiting offered"
    cancel(three)
    assert statuses(pair, other_pair) == "waiting offered"


def test_a_cancelled_night_makes_no_offers_until_it_is_back_on(cast):
    event = cast.event(seats=1)
    first, second = line_up(event, 1, 1)
    cancel(first)
    cast.manager.post(f"events/{event.pk}/cancel/")
    assert accept(second).status == "waiting"
    cast.manager.post(f"events/{event.pk}/restore/")
    assert statuses(second) == "offered"


@pytest.mark.parametrize(
    ("now", "starts", "ends"),
    [
        ("01-04 12:00", "02-20 19:00", "01-05 12:00"),  # Far off: a whole waking day.
        ("01-04 11:00", "01-05 19:00", "01-04 15:00"),
        ("01-04 15:00", "01-04 19:00", "01-04 15:30"),
        ("01-04 18:30", "01-04 19:00", "01-04 18:45"),
        ("01-04 21:00", "01-05 21:00", "01-05 10:00"),  # The clock stops for the night.
        ("01-05 03:00", "01-05 19:00", "01-05 10:00"),
        ("01-04 23:00", "01-05 08:30", "01-05 08:30"),  # It ends by the start.
        ("03-13 21:00", "03-20 19:00", "03-14 21:00"),  # The clocks go forward that night.
    ],
)
def test_offers_end_sooner_as_the_night_nears_and_never_overnight(now, starts, ends):
    venue = Venue(time_zone="America/Chicago")
    now, starts, ends = (
        venue.instant(datetime.fromisoformat(f"2027-{each}")) for each in (now, starts, ends)
    )
    assert offer_deadline(Event(venue=venue, starts_at=starts), now) == ends


def test_an_offers_ticket_stops_saying_offered_when_the_night_starts(cast):
    first, second = line_up(cast.event(seats=1), 1, 1)
    cancel(first)
    assert "Offered" in cast.nobody.sees(second.get_absolute_url())
    Event.objects.update(booking_closed=True)
    assert "Offered" not in cast.nobody.sees(second.get_absolute_url())
