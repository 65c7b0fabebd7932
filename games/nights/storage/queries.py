"""The queries that find a night, its rounds and its tables. None of them takes a lock."""

from uuid import UUID

from django.db.models import QuerySet

from core.compiled import compiled
from games.nights.models import Night, Round, Table


def played_rounds(night: Night) -> list[Round]:
    return list(night.rounds.filter(status=Round.Status.CLOSED).order_by("number"))


def nights() -> QuerySet[Night]:
    return Night.objects.select_related("current", "rules", "event__venue")


def started_nights() -> QuerySet[Night]:
    return nights().exclude(status=Night.Status.PLANNED)


@compiled
def whole_night(night_id: UUID) -> QuerySet[Night]:
    return nights().filter(pk=night_id)


@compiled
def table_with_its_night(key: str) -> QuerySet[Table]:
    return tables_with_nights().filter(key=key)


def tables_with_nights() -> QuerySet[Table]:
    return Table.objects.select_related("night__current", "night__rules")
