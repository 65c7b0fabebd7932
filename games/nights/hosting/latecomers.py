"""Finds the people on the guest list who are not in a night that has started."""

from dataclasses import dataclass

from django.db.models import F

from bookings.reservations.checkin import guest_list
from core.players.models import Player
from games.nights.models import Night

MOST_NAMED = 6


@dataclass(frozen=True, slots=True)
class Latecomers:
    here: list[Player]  # The first few who have been checked in.
    more_are_here: bool
    any_on_the_list: bool  # Whether or not they have come.


def latecomers(night: Night) -> Latecomers:
    """Return those who were checked in after the start, and have yet to be brought in."""
    tickets = guest_list(night.event).exclude(player__in=night.entrants.values("player"))
    first = list(tickets.order_by(F("checked_in_at").asc(nulls_last=True), "pk")[: MOST_NAMED + 1])
    here = [each.player for each in first if each.checked_in_at]
    return Latecomers(here[:MOST_NAMED], len(here) > MOST_NAMED, bool(first))
