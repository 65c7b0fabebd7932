"""Gather what a league's front page shows: its season, its nights, and its venues' contest."""

from collections import Counter, defaultdict
from typing import NamedTuple
from uuid import UUID

from bookings.events.listing import Entry, entries_by_series
from bookings.events.models import Event
from core.venues.models import Venue
from games.nights.models import Night
from games.prizes.ceremony.progress import running_ceremonies
from games.prizes.models import Award
from league.leagues.models import League
from league.seasons.models import RowOf, Season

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

    A player counts for the venue where she has played most.
    """
    points = defaultdict(list)
    usual = _usual_venues(season)
    rows = season.standings.order_by("-points").values_list("pk", "player__venue", "points")
    for row, venue, hers in rows:
        points[usual.get(row, venue)].append(hers)
    public = Venue.objects.filter(pk__in=points, is_private=False).order_by("name")
    scores = [
        VenueScore(name, sum(points[pk][:PLAYERS_FOR_A_VENUE]), len(points[pk]))
        for pk, name in public.values_list("pk", "name")
    ]
    return sorted(scores, key=lambda each: -each.points) if len(scores) > 1 else []


def _usual_venues(season: Season) -> dict[int, UUID]:
    """Return where each row that joins several players has the most nights, or else its first.

    Any other row is of one player, who belongs to one venue.
    """
    joined = RowOf.objects.filter(standing__season=season)
    by_name = dict(joined.values_list("player__venue__name", "player__venue"))
    rows = season.standings.filter(pk__in=joined.values("standing"))
    usual = {}
    for row in rows.select_related("player__venue"):
        hers = {**by_name, row.player.venue.name: row.player.venue_id}
        if nights := Counter(hers[line.venue] for line in row.lines if line.venue in hers):
            usual[row.pk] = nights.most_common(1)[0][0]
    return usual
