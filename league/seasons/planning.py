"""Open and change seasons."""

from collections.abc import Sequence
from datetime import date, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Max, Min, QuerySet
from django.utils.translation import gettext as _

from bookings.events.models import Event, Status
from core.accounts.models import User
from core.outbox.jobs import enqueue
from core.players.models import Player
from core.refusal import Invalid, Refused
from games.nights.models import Night
from league.leagues.administration import house_league, lock_league, log_change
from league.leagues.models import League
from league.seasons.counted_nights import seasons_at, seasons_counting
from league.seasons.models import Adjustment, Season
from league.seasons.standings import lock_season

DAY = timedelta(days=1)
PLANNED = ["name", "starts_on", "ends_on", "by_events", "scoring", "prizes"]


def events_to_choose_from(league: League) -> QuerySet[Event]:
    events = Event.objects.filter(venue__in=league.venues(), status=Status.PUBLISHED)
    return events.select_related("venue").order_by("-starts_at")


def check_season(season: Season, events: Sequence[UUID]) -> None:
    """Raise `Invalid` for a bad scheme, dates or events.

    A season of chosen events is also given its dates from them.
    """
    season.scheme.check()
    if season.by_events:
        chosen = events_to_choose_from(season.league) | Event.objects.filter(
            chosen_by=season.pk
        ).select_related("venue")
        days = [each.local_start.date() for each in chosen.filter(pk__in=events).distinct()]
        if not days or len(days) < len(set(events)):
            raise Invalid("events", _("Choose at least one night, and only this league’s."))
        season.starts_on, season.ends_on = min(days), max(days)
    elif season.ends_on < season.starts_on:
        raise Invalid("ends_on", _("A season cannot end before it starts."))


@transaction.atomic
def save_season(season: Season, events: Sequence[UUID] = (), *, by: User | None = None) -> Season:
    """Save a new or changed season, and queue an update of its standings.

    They include any nights that were already played.
    """
    check_season(season, events)
    if season._state.adding:
        text = _("Started the season “%(name)s”: %(covers)s. %(scheme)s")
        season.save()
    else:
        text = _("Changed the season “%(name)s” to: %(covers)s. %(scheme)s")
        lock_open_season(season)
        season.save(update_fields=PLANNED)
    season.events.set(Event.objects.filter(pk__in=events if season.by_events else []))
    covers = (
        _("%(count)s chosen nights") % {"count": len(events)}
        if season.by_events
        else f"{season.starts_on} – {season.ends_on}"
    )
    _log_and_queue_recompute(
        season,
        by,
        text % {"name": season.name, "covers": covers, "scheme": season.scheme.in_words()},
    )
    return season


@transaction.atomic
def delete_season(season: Season, *, by: User) -> None:
    lock_open_season(season)
    log_change(season.league, by, _("Deleted the season “%(name)s”.") % {"name": season.name})
    season.delete()


@transaction.atomic
def adjust(
    season: Season, id: UUID, player: Player, points: int, reason: str, *, by: User
) -> Adjustment:
    """Add points to a player's total, or take some away.

    `id` comes from the client, so that a double tap adjusts once.
    """
    season = lock_open_season(season)
    if not points:
        raise Invalid("points", _("Enter points to add, or with a minus, to take away."))
    fields = {"season": season, "player": player, "points": points, "reason": reason}
    adjustment, new = Adjustment.objects.get_or_create(pk=id, defaults=fields)
    if adjustment.season_id != season.pk:
        raise Invalid("id", _("This id was used for another adjustment."))
    if new:
        _log_and_queue_recompute(
            season,
            by,
            _("Gave %(name)s %(points)s in “%(season)s”: %(reason)s")
            % _adjustment_placeholders(adjustment),
        )
    return adjustment


@transaction.atomic
def remove_adjustment(adjustment: Adjustment, *, by: User) -> None:
    season = lock_open_season(adjustment.season)
    if season.adjustments.filter(pk=adjustment.pk).delete()[0]:
        _log_and_queue_recompute(
            season,
            by,
            _("Took back %(name)s’s %(points)s in “%(season)s”.")
            % _adjustment_placeholders(adjustment),
        )


def lock_open_season(season: Season) -> Season:
    locked = lock_season(season.pk)
    if locked is None or locked.is_closed:
        raise Refused("season_closed", _("This season is closed. Reopen it to change it."))
    return locked


def copy_season_membership(event: Event, copy: Event) -> None:
    """Add a copied event, or a series' new date, to the open seasons that chose the original."""
    for season in event.chosen_by.filter(closed_at=None):
        season.events.add(copy)
        Season.objects.filter(pk=season.pk, ends_on__lt=copy.local_start.date()).update(
            ends_on=copy.local_start.date()
        )


@transaction.atomic
def ensure_a_season(night: Night) -> None:
    """Open a season in the venue's house league, if no season counts this night."""
    league = lock_league(house_league(night.venue))
    is_counted = seasons_counting(night).exists() or night.event.finals_of.exists()
    if night.played_on and not is_counted:
        open_a_season(league, night.played_on, seasons_at(night.event.venue_id))


def open_a_season(league: League, day: date, others: QuerySet[Season]) -> Season:
    """Create a season for the day's year, cut short where one of `others` runs."""
    others = others.filter(by_events=False)
    before = others.filter(ends_on__lt=day).aggregate(day=Max("ends_on"))["day"]
    after = others.filter(starts_on__gt=day).aggregate(day=Min("starts_on"))["day"]
    return league.seasons.create(
        name=_("%(year)s season") % {"year": day.year},
        starts_on=max(date(day.year, 1, 1), before + DAY if before else date.min),
        ends_on=min(date(day.year, 12, 31), after - DAY if after else date.max),
    )


def queue_recompute(season: Season) -> None:
    enqueue("seasons.recompute", venue_id=season.league.venue_id, at=None, season_id=str(season.pk))


def _log_and_queue_recompute(season: Season, by: User | None, text: str) -> None:
    log_change(season.league, by, text)
    queue_recompute(season)


def _adjustment_placeholders(adjustment: Adjustment) -> dict[str, str]:
    return {
        "name": adjustment.player.name,
        "points": f"{adjustment.points:+}",
        "season": adjustment.season.name,
        "reason": adjustment.reason,
    }
