"""Finds the people who have come, or are expected, but are not in a night that has started."""

from collections.abc import Callable
from dataclasses import dataclass

from django.db.models import F

from bookings.reservations.checkin import guest_list
from core.players.models import Player
from games.nights.models import Night

MOST_NAMED = 6

WaitingCheck = Callable[[Night], bool]
_waiting_checks: list[WaitingCheck] = []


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


def register_waiting_check(has_someone: WaitingCheck) -> None:
    """Register a check for people who wait to join and are not on the guest list.

    It is for higher packages.
    """
    _waiting_checks.append(has_someone)


def someone_is_waiting(night: Night) -> bool:
    """Return whether the console has anyone for the host to bring in or let in."""
    return bool(latecomers(night).here) or any(check(night) for check in _waiting_checks)
