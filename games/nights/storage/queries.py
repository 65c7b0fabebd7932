"""Finds a night, its rounds and its tables. None of these queries takes a lock."""

from uuid import UUID

from django.db.models import QuerySet

from core.compiled import compiled
from games.nights.models import Night, Round, Table


def played_rounds(night: Night) -> list[Round]:
    """Return the night's closed rounds, in order."""
    return list(night.rounds.filter(status=Round.Status.CLOSED).order_by("number"))


def nights() -> QuerySet[Night]:
    """Return all nights, each with its current round, rules, event and venue."""
    return Night.objects.select_related("current", "rules", "event__venue")


def started_nights() -> QuerySet[Night]:
    """Return the nights that are in play or finished."""
    return nights().exclude(status=Night.Status.PLANNED)


def next_game(night: Night) -> Night | None:
    """Return the night that a quick game's players have gone on to, until that one has ended."""
    if not (night.is_finished and night.venue.is_quick):
        return None
    later = nights().filter(event__venue=night.venue, event__starts_at__gt=night.event.starts_at)
    return later.exclude(status=Night.Status.FINISHED).order_by("event__starts_at").last()


@compiled
def night_by_id(night_id: UUID) -> QuerySet[Night]:
    """Find one night, with its current round, rules, event and venue."""
    return nights().filter(pk=night_id)


@compiled
def table_with_its_night(key: str) -> QuerySet[Table]:
    """Find the table that has this key, with its night."""
    return tables_with_nights().filter(key=key)


def tables_with_nights() -> QuerySet[Table]:
    """Return all tables, each with its night and that night's current round and rules."""
    return Table.objects.select_related("night__current", "night__rules")
