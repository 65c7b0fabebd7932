"""Find a venue's regulars, and those of them who have stopped coming."""

from collections import defaultdict
from datetime import date
from typing import NamedTuple
from uuid import UUID

from core.players.models import Player
from core.venues.models import Venue
from games.nights.models import Entrant, Night
from league.people.identity import people_known_to

NIGHTS_LOOKED_AT = 52
FEWEST_NIGHTS = 3
NIGHTS_MISSED = 4
MOST_LISTED = 200


class Regular(NamedTuple):
    player: Player
    nights: int
    last: date


def regulars_of(venue: Venue) -> tuple[list[Regular], list[Regular]]:
    """Return those who have played several of the venue's latest nights, the most faithful first.

    The first list still come, and the second have missed its last few nights.
    """
    finished = Night.objects.filter(event__venue=venue, status=Night.Status.FINISHED)
    latest = list(finished.order_by("-played_on").values_list("pk", "played_on")[:NIGHTS_LOOKED_AT])
    days = {pk: day for pk, day in latest if day}
    people, played = people_known_to(venue), defaultdict[UUID, set[UUID]](set)
    for player, night in Entrant.objects.filter(night__in=list(days)).values_list(
        "player", "night"
    ):
        played[people.of(player)].add(night)
    often = sorted(
        (pk for pk in played if len(played[pk]) >= FEWEST_NIGHTS), key=lambda pk: -len(played[pk])
    )
    players = venue.players.filter(is_erased=False).in_bulk(often[:MOST_LISTED])
    recent, coming, stopped = set(list(days)[:NIGHTS_MISSED]), list[Regular](), list[Regular]()
    for pk in (each for each in often if each in players):
        regular = Regular(players[pk], len(played[pk]), max(days[night] for night in played[pk]))
        (coming if played[pk] & recent else stopped).append(regular)
    return coming, stopped
