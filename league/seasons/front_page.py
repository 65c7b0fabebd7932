"""Gather what a league's front page shows: its season, its nights, and its venues' contest."""

from collections import defaultdict
from typing import NamedTuple

from bookings.events.listing import Entry, entries_by_series
from bookings.events.models import Event
from games.nights.models import Night
from games.prizes.ceremony.progress import running_ceremonies
from games.prizes.models import Award
from league.leagues.models import League
from league.seasons.models import Season

NIGHTS_SHOWN, DATES_LOOKED_AT = 6, 60
PLAYERS_FOR_A_VENUE = 4  # One table, so that a small venue can beat a large one.


class VenueScore(NamedTuple):
    name: str
    points: int
    players: int


def current_season(league: League) -> Season | None:
    """Return the latest open season that has results, or else the latest closed one."""
    played = league.seasons.filter(standings__isnull=False)
    return played.filter(closed_at=None).first() or played.first()


def coming_nights(league: League) -> list[Entry]:
    """Return the next listed nights at any of the league's venues, as entries of a public list."""
    events = Event.objects.listed().not_cancelled().coming().filter(venue__in=league.venues())
    ahead = events.filter(booking_closed=False).select_related("venue")[:DATES_LOOKED_AT]
    return entries_by_series(ahead)[:NIGHTS_SHOWN]


def latest_winners(league: League) -> Night | None:
    """Return the league's last listed night whose prizes have been given out."""
    listed = Event.objects.listed().filter(venue__in=league.venues())
    nights = Night.objects.filter(
        event__in=listed, status=Night.Status.FINISHED, awards__status=Award.Status.GIVEN
    ).exclude(pk__in=running_ceremonies().values("night"))
    return nights.select_related("event__venue").order_by("-event__starts_at").first()


def venue_against_venue(season: Season) -> list[VenueScore]:
    """Return the public venues by the points of their best players, or none if there is only one.

    A player counts for the venue of the record that she goes by.
    """
    points = defaultdict(list)
    rows = season.standings.filter(player__venue__is_private=False).order_by("-points")
    for venue, name, hers in rows.values_list("player__venue", "player__venue__name", "points"):
        points[venue, name].append(hers)
    scores = [
        VenueScore(name, sum(theirs[:PLAYERS_FOR_A_VENUE]), len(theirs))
        for (_venue, name), theirs in points.items()
    ]
    return sorted(scores, key=lambda each: -each.points) if len(scores) > 1 else []
