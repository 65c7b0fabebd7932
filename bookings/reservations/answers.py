"""Read the answers that a party gave to its event's questions."""

from typing import NamedTuple

from bookings.reservations.models import Booking


class Answer(NamedTuple):
    who: str  # A guest's name, or "" for an answer that is for the whole party.
    question: str
    answer: str


def answers_of(booking: Booking) -> list[Answer]:
    """Return the party's own answers, and then each guest's, starting with the booker.

    It makes no query if `tickets__player` is prefetched.
    """
    rows = [Answer("", *each) for each in booking.answers.items()]
    for ticket in booking.tickets.all():
        rows += [Answer(ticket.player.name, *each) for each in ticket.answers.items()]
    return rows
