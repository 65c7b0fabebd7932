"""Open and change seasons."""

import json
from collections.abc import Sequence
from datetime import date, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Max, Min, QuerySet
from django.utils.translation import gettext as _

from bookings.events.models import Event, Status
from core.accounts.models import User
from core.audit.actions import Action
from core.audit.recording import record
from core.outbox.jobs import enqueue
from core.players.models import Player
from core.refusal import Invalid, Refused
from core.ui.links import site_url
from games.nights.models import Night
from games.nights.storage.locks import lock_night
from league.leagues.administration import house_league, lock_league
from league.leagues.models import League
from league.seasons import log_actions
from league.seasons.counted_nights import seasons_at, seasons_counting, seasons_with_finals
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

    They include any nights that were already played. A new season publishes its league's rankings,
    unless someone has said otherwise.
    """
    check_season(season, events)
    events = list(dict.fromkeys(events)) if season.by_events else []
    if season._state.adding:
        League.objects.filter(pk=season.league_id, is_public=None).update(is_public=True)
        season.save()
        record(by, log_actions.STARTED, season.league, **_settings_for_the_log(season, events))
        prizes_before = {}
    else:
        stored = lock_open_season(season)
        season.save(update_fields=PLANNED)
        if stored.name != season.name or counts_differently(stored, season, events):
            record(by, log_actions.CHANGED, season.league, **_settings_for_the_log(season, events))
        prizes_before = stored.prizes
    if season.prizes != prizes_before:
        _record_prizes(season, by)
    season.events.set(Event.objects.filter(pk__in=events))
    queue_recompute(season)
    return season


def counts_differently(stored: Season, changed: Season, events: Sequence[UUID]) -> bool:
    """Return whether a change to a season is one to its dates, its nights or its scoring."""
    names = ("starts_on", "ends_on", "by_events", "scheme")
    if any(getattr(stored, name) != getattr(changed, name) for name in names):
        return True
    return stored.by_events and set(stored.events.values_list("pk", flat=True)) != set(events)


@transaction.atomic
def delete_season(season: Season, *, by: User) -> None:
    lock_open_season(season)
    record(by, log_actions.DELETED, season.league, name=season.name)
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
        _record_adjustment(by, log_actions.ADJUSTED, adjustment, reason=reason)
    return adjustment


@transaction.atomic
def remove_adjustment(adjustment: Adjustment, *, by: User) -> None:
    season = lock_open_season(adjustment.season)
    if season.adjustments.filter(pk=adjustment.pk).delete()[0]:
        _record_adjustment(by, log_actions.ADJUSTMENT_REMOVED, adjustment)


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


def follow_new_date(event: Event, day: date) -> None:
    """Count a night that has started on its event's new date. The event must be locked."""
    if not Night.objects.filter(pk=event.pk).exclude(played_on=None).exists():
        return
    night = lock_night(event.pk)
    if night.is_finished:
        for season in seasons_counting(night):  # It may be leaving these.
            queue_recompute(season)
        enqueue(
            "seasons.count_night", venue_id=event.venue_id, night_id=str(night.pk), site=site_url()
        )
    night.played_on = day
    night.save(update_fields=["played_on"])


@transaction.atomic
def ensure_a_season(night: Night) -> None:
    """Open a season in the venue's house league, if no season counts this night."""
    league = lock_league(house_league(night.venue))
    is_counted = seasons_counting(night).exists() or seasons_with_finals(night).exists()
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


def _settings_for_the_log(season: Season, events: Sequence[UUID]) -> dict[str, object]:
    covers = (
        log_actions.CHOSEN_NIGHTS.of(count=len(events))
        if season.by_events
        else log_actions.DATES.of(first=season.starts_on, last=season.ends_on)
    )
    scheme = log_actions.SCHEME.of(json=json.dumps(season.scheme.as_json()))
    return {"name": season.name, "covers": covers, "scheme": scheme}


def _record_prizes(season: Season, by: User | None) -> None:
    prizes = [log_actions.PRIZE.of(honor=key, reward=each) for key, each in season.prizes.items()]
    action = log_actions.PRIZES_SET if prizes else log_actions.PRIZES_REMOVED
    record(by, action, season.league, name=season.name, prizes=prizes)


def _record_adjustment(by: User, action: Action, adjustment: Adjustment, **more: str) -> None:
    """Record what was done with an adjustment, and queue an update of the standings."""
    season, points = adjustment.season, f"{adjustment.points:+}"
    record(by, action, season.league, name=adjustment, points=points, season=season.name, **more)
    queue_recompute(season)
