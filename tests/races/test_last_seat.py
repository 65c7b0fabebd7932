from contextlib import suppress
from functools import partial
from threading import Barrier, BrokenBarrierError

import pytest

from bookings.events.capacity import occupancy_of
from bookings.events.models import Event
from bookings.reservations import booking, waitlist
from bookings.reservations.waitlist import empty_seats
from tests.races.together import together

pytestmark = pytest.mark.django_db(transaction=True)
RIVALS = 6


def race(event, monkeypatch, patience):
    """Race rivals for the last seat.

    Each rival counts the seats, then waits for the others to have counted before taking one. Under
    the lock the others cannot get that far, so the first gives up waiting and goes on.
    """
    counted = Barrier(RIVALS)

    def count_then_wait(event):
        seats = empty_seats(event)
        with suppress(BrokenBarrierError):
            counted.wait(patience)
        return seats

    monkeypatch.setattr(waitlist, "empty_seats", count_then_wait)
    parties = [booking.Party(f"Rival {n}", f"rival{n}@example.com") for n in range(RIVALS)]
    return together(*(partial(booking.book, event, party) for party in parties))


def test_one_rival_gets_the_last_seat(cast, monkeypatch):
    event = cast.event(seats=4, booked=3)
    assert race(event, monkeypatch, patience=0.5).count("sold_out") == RIVALS - 1
    assert occupancy_of(event).taken == 4


@pytest.mark.postgres
def test_control_without_the_lock_the_same_race_oversells(cast, monkeypatch):
    event = cast.event(seats=4, booked=3)
    monkeypatch.setattr(waitlist, "lock_event", lambda pk: Event.objects.get(pk=pk))
    race(event, monkeypatch, patience=30)
    assert occupancy_of(event).taken == 3 + RIVALS
