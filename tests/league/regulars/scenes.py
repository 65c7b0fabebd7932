"""This sets up a weekly night two of whose dates have been played."""

from datetime import UTC, datetime, time

from bookings.events.recurrence import Repeat
from bookings.events.series import start_series
from bookings.reservations.booking import book
from core.outbox.runner import run_due
from games.paper.card_entry import key_in
from games.rules.cards import Card
from tests.cast import party


def play_on(cast, event, *names):
    """Book these people, end the night with their cards, and return their tickets."""
    tickets = [book(event, party(name), by_staff=True).own_ticket for name in names]
    key_in(event, {each.player: Card(3, 3) for each in tickets}, None, by=cast.owner.user)
    run_due()
    for each in tickets:
        each.booking.event.refresh_from_db()
    return tickets


class Weekly:
    """Ana and Bo have played the first date and the second, and four more are to come."""

    def __init__(self, cast, **more):
        first = cast.event(starts_at=datetime(2090, 1, 4, 1, tzinfo=UTC), **more)
        day = first.local_start.date()
        self.series = start_series(
            first, Repeat("FREQ=WEEKLY", day, day.replace(month=2, day=7)), time(19)
        )
        first, second, *self.coming = self.series.events.order_by("starts_at")
        self.first_ticket = play_on(cast, first, "Ana", "Bo")[0]
        self.ana, self.bo, self.cy = play_on(cast, second, "Ana", "Bo", "Cy")

    def booked(self, name):
        """Return an x for each coming date at which she has a seat, and a dot for any other."""
        dates = self.series.events.filter(booking_closed=False).order_by("starts_at")
        return "".join(
            ".x"[e.bookings.filter(name=name, status="confirmed").exists()] for e in dates
        )
