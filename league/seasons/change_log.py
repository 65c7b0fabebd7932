"""Gather a league's record: its own changes, and corrections to the nights that it counts."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import F

from core.audit.models import LogEntry, ready_to_read
from core.ui.dates import short_date
from games.prizes.log_actions import GIVEN, ORDER_SET
from league.leagues.models import League
from league.seasons.counted_nights import nights_counted_by

MOST_SHOWN = 500


@dataclass(frozen=True, slots=True)
class Item:
    at: datetime
    by: str
    text: str


def record_of(league: League) -> list[Item]:
    """Return the league's record of changes, the latest first."""
    own = ready_to_read(league.changes.order_by("-pk")[:MOST_SHOWN])
    items = [Item(each.at, each.by.label if each.by else "", each.text) for each in own]
    later = LogEntry.objects.filter(
        night__in=nights_counted_by(league), at__gt=F("night__finished_at")
    )
    # The site gives the prizes just after every night, and that is no correction.
    later = later.exclude(code__in=[GIVEN.code, ORDER_SET.code])
    later = later.select_related("night__event__venue").order_by("-pk")
    for each in ready_to_read(later[:MOST_SHOWN]):
        assert each.night
        venue = each.night.venue
        night = f"{venue.name}, {short_date(each.night.event.starts_at, venue)}"
        items.append(Item(each.at, each.by.label if each.by else "", f"{night}. {each.text}"))
    return sorted(items, key=lambda each: each.at, reverse=True)[:MOST_SHOWN]
