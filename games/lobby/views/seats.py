"""Serves the read-only pages where anyone who scans the big screen finds her seat.

They hold the names that the room sees, and no key but their own.
"""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from games.nights.display.seat_list import ListedSeat, seat_list
from games.nights.house import House
from games.nights.models import Night
from games.nights.storage.queries import next_game, nights
from games.rules.seating import SEATS, across

# A room's phones spread their fetches over this long for each player, when the seats change.
SPREAD_MS, LONGEST_SPREAD_MS = 8, 5000


@never_cache
def seats_page(request: HttpRequest, key: str) -> HttpResponse:
    """List the players from A to Z, for her to pick her name."""
    night, seats = _night_and_seats(key)
    if again := next_game(night):
        return redirect("seats", again.seats_key)
    return render(request, "lobby/seats.html", _context(night, seats) | {"seats": seats})


@never_cache
def seat_page(request: HttpRequest, key: str, entrant_id: int) -> HttpResponse:
    """Show where one player sits in the round in play."""
    night, seats = _night_and_seats(key)
    if not (hers := next((each for each in seats if each.entrant_id == entrant_id), None)):
        return redirect("seats", key)
    at_her_table = {each.number: each.name for each in seats if each.table == hers.table}
    rules = House.stored(night.rules).rules
    context = _context(night, seats) | {
        "hers": hers,
        "rounds": rules.rounds,
        "target": rules.target(night.round.number),
    }
    if hers.number:
        beside = hers.number % SEATS + 1
        context["partner"] = at_her_table.get(across(hers.number))
        context["opponents"] = [at_her_table.get(each) for each in (beside, across(beside))]
    return render(request, "lobby/seat.html", context)


def _night_and_seats(key: str) -> tuple[Night, list[ListedSeat]]:
    """Return the night, and its players while it is in play. That is usually one query."""
    if not (night := nights().filter(seats_key=key).first()):
        raise Http404
    return night, seat_list(night) if night.is_playing else []


def _context(night: Night, seats: list[ListedSeat]) -> dict[str, object]:
    return {
        "night": night,
        "venue": night.venue,
        "spread": str(min(SPREAD_MS * len(seats), LONGEST_SPREAD_MS)),
    }
