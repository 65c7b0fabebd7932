"""Lists everyone in the round in play from A to Z, with her seat."""

from typing import NamedTuple

from django.core.cache import caches

from core.players.names import search_key
from games.nights.models import Night, Seat


class ListedSeat(NamedTuple):
    entrant_id: int
    name: str  # As the night's pages show it.
    table: int | None  # None if she has no table in this round.
    number: int | None
    is_in_the_round: bool  # False for a latecomer who joins in the next one.


def seat_list(night: Night) -> list[ListedSeat]:
    """Return the players of a night in play. It is read once for each layout, however many ask."""
    key = f"seats:{night.current_id}:{night.layout}"
    return caches["fragments"].get_or_set(key, lambda: _read(night), 60) or []


def _read(night: Night) -> list[ListedSeat]:
    seats = Seat.objects.filter(round=night.current_id).values_list("entrant", "table", "number")
    places = {entrant: (table, number) for entrant, table, number in seats}
    entrants = night.entrants.values_list("pk", "distinct_name", "public_name", "playing")
    listed = [
        ListedSeat(pk, distinct or public, *places.get(pk, (None, None)), pk in places)
        for pk, distinct, public, playing in entrants
        if playing or pk in places
    ]
    return sorted(listed, key=lambda each: _alphabetical(each.name))


def _alphabetical(name: str) -> list[str]:
    """Return a key that also puts "Player 9" before "Player 10"."""
    return [word.zfill(5) if word.isdecimal() else word for word in search_key(name).split()]
