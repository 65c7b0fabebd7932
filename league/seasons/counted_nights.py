"""Work out which nights a season counts."""

from collections.abc import Sequence
from uuid import UUID

from django.db.models import Q, QuerySet

from core.accounts.models import User
from games.nights.models import Night
from league.leagues.access import leagues_run_by, venues_correctable_by
from league.leagues.models import League
from league.seasons.models import Season


def nights_of(season: Season, events: Sequence[UUID] | None = None) -> QuerySet[Night]:
    """Return the season's nights, whether started or finished.

    `events` stand in for its own, in a season that has not been saved.
    """
    nights = Night.objects.filter(event__venue__in=season.league.venues())
    if not season.by_events:
        nights = nights.filter(played_on__range=(season.starts_on, season.ends_on))
    else:
        nights = nights.filter(event__in=season.events.all() if events is None else events)
    return nights.exclude(event__in=season.finals_nights().values("pk"))


def nights_counted_by(league: League) -> QuerySet[Night]:
    """Return the finished nights that any of the league's seasons counts, and their finals."""
    seasons = league.seasons.all()
    counted = Q(event__in=seasons.filter(by_events=True).values("events")) | Q(
        event__in=seasons.values("finals")
    )
    counted |= Q(event__in=seasons.values("earlier_finals"))
    for dates in seasons.filter(by_events=False).values_list("starts_on", "ends_on"):
        counted |= Q(played_on__range=dates)
    return Night.objects.filter(
        counted, status=Night.Status.FINISHED, event__venue__in=league.venues()
    )


def seasons_at(venue_id: UUID) -> QuerySet[Season]:
    """Return the seasons of every league that the venue is in."""
    leagues = League.objects.filter(joinings__venue=venue_id, joinings__agreed=True)
    return Season.objects.filter(league__in=leagues).select_related("league__venue")


def seasons_counting(night: Night) -> QuerySet[Season]:
    day = night.played_on or night.event.local_start.date()
    by_date = Q(by_events=False, starts_on__lte=day, ends_on__gte=day)
    chosen = Q(by_events=True, pk__in=night.event.chosen_by.values("pk"))
    counting = seasons_at(night.event.venue_id).filter(by_date | chosen)
    return counting.exclude(pk__in=seasons_with_finals(night).values("pk"))


def seasons_with_finals(night: Night) -> QuerySet[Season]:
    """Return the seasons that have this night as one of their finals."""
    earlier = Season.objects.filter(earlier_finals=night.pk).values("pk")
    return Season.objects.filter(Q(finals=night.pk) | Q(pk__in=earlier))


def admin_may_correct(user: User, night: Night) -> bool:
    """Return whether the user runs a league that counts the night, or has it as its finals."""
    venue = night.event.venue_id
    counting = Q(seasons__in=seasons_counting(night)) | Q(seasons__in=seasons_with_finals(night))
    leagues = leagues_run_by(user).filter(counting).distinct()
    return any(venues_correctable_by(user, each).filter(pk=venue).exists() for each in leagues)
