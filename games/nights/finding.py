"""Finding a night or a table for a request."""

from uuid import UUID

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from core.venues.access import find
from core.venues.models import Role
from games.nights.locks import nights
from games.nights.models import Night, Table
from games.nights.room import Room, TableInPlay


def staff_night(request: HttpRequest, event_id: UUID) -> Night:
    return find(request, nights(), Role.HOST, pk=event_id)


def keyed_table(key: str) -> Table:
    """Holding a table's key is all it takes to score there."""
    tables = Table.objects.select_related("night__current", "night__rules", "night__event__venue")
    return get_object_or_404(tables, key=key)


def in_play(table: Table) -> TableInPlay:
    return Room.load(table.night, table).tables[0]
