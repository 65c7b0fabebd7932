"""Opening and changing seasons."""

from datetime import date, timedelta

from django.db import transaction
from django.db.models import Max, Min, QuerySet
from django.utils.translation import gettext as _

from core.outbox.jobs import enqueue
from core.refusal import Invalid
from core.venues.models import Venue
from games.nights.models import Night
from league.seasons.models import Season

DAY = timedelta(days=1)


@transaction.atomic
def save_season(season: Season) -> Season:
    """Its standings follow, with any nights that were already played in its dates."""
    if season.ends_on < season.starts_on:
        raise Invalid("ends_on", _("A season cannot end before it starts."))
    season.save()
    enqueue("seasons.recompute", venue_id=season.venue_id, season_id=str(season.pk))
    return season


def seasons_counting(night: Night) -> QuerySet[Season]:
    day = night.played_on
    return Season.objects.filter(venue=night.event.venue_id, starts_on__lte=day, ends_on__gte=day)


@transaction.atomic
def ensure_a_season(night: Night) -> None:
    """A night that no season counts opens one for its year, cut short where another season runs."""
    venue = Venue.objects.select_for_update(no_key=True).get(pk=night.event.venue_id)
    if seasons_counting(night).exists():
        return
    day = night.played_on
    assert day is not None
    before = venue.seasons.filter(ends_on__lt=day).aggregate(day=Max("ends_on"))["day"]
    after = venue.seasons.filter(starts_on__gt=day).aggregate(day=Min("starts_on"))["day"]
    Season.objects.create(
        venue=venue,
        name=_("%(year)s season") % {"year": day.year},
        starts_on=max(date(day.year, 1, 1), before + DAY if before else date.min),
        ends_on=min(date(day.year, 12, 31), after - DAY if after else date.max),
    )
