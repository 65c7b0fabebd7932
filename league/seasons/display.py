"""Prepare a season's table and chart for one reader."""

from datetime import date

from django.db.models import Case, F, QuerySet, Value, When
from django.http import HttpRequest
from django.utils.translation import gettext as _

from core.accounts.models import User
from core.players.models import Player
from core.ui.charts import Chart, Series
from core.ui.dates import short_date
from core.venues.access import venues_of
from league.leagues.access import is_admin
from league.seasons.models import Season, Standing
from league.seasons.names import distinct_names
from league.seasons.ranking import Line


def standings_for(
    request: HttpRequest, season: Season, *, public: bool = False, numbered: bool = False
) -> QuerySet[Standing]:
    """Return the season's rows, each with the `name` that this reader may see.

    It is the full name for the league's admins, and for staff of that player's venue. With
    `numbered`, a full name that repeats gets a number, as on a page but not in the API.
    """
    user, name = request.user, F("public_name")
    if isinstance(user, User) and not public:
        hers = season.league.venues() if is_admin(request, season.league) else venues_of(user)
        known = Player.objects.filter(standings__season=season, venue__in=hers.values("pk"))
        known = known if numbered else known.none()
        names = distinct_names(known)
        repeats = (
            When(player=each.pk, then=Value(names[each.pk]))
            for each in known
            if names[each.pk] != each.name
        )
        in_full = When(player__venue__in=hers.values("pk"), then=F("player__name"))
        return season.standings.defer("detail").annotate(name=Case(*repeats, in_full, default=name))
    return season.standings.defer("detail").annotate(name=name)


def lines_for(request: HttpRequest, season: Season, row: Standing) -> list[Line]:
    """Return the nights behind a row. A public league does not name the private clubs in it."""
    league = season.league
    if league.is_house or not league.is_open_to_all or is_admin(request, league):
        return row.lines
    clubs = set(league.venues().filter(is_private=True).values_list("name", flat=True))
    return [
        each._replace(venue=_("A private club")) if each.venue in clubs else each
        for each in row.lines
    ]


def race_chart(season: Season, names: list[str]) -> Chart | None:
    """Return a chart of the leaders' points, or None before the second day of play.

    `names` are those of the table's rows, in order.
    """
    days = [
        short_date(date.fromisoformat(each), season.league.venue)
        for each in season.race.get("days", [])
    ]
    series = [
        Series(name, points)
        for name, points in zip(names, season.race.get("points", []), strict=False)
    ]
    return Chart(_("The race: the leaders’ points"), days, series) if len(days) > 1 else None
