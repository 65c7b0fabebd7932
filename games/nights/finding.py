"""Finding a night, a round or a table for a request."""

from uuid import UUID

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from core.refusal import Refused
from core.venues.access import find
from core.venues.models import Role
from games.nights.locks import started_nights
from games.nights.models import Night, Round, Table
from games.nights.room import Room, TableInPlay


def staff_night(request: HttpRequest, event_id: UUID) -> Night:
    return find(request, started_nights(), Role.HOST, pk=event_id)


def staff_round(request: HttpRequest, round_id: UUID) -> Round:
    rounds = Round.objects.select_related("night__current", "night__rules", "night__event__venue")
    return find(request, rounds, Role.HOST, pk=round_id)


def keyed_table(key: str) -> Table:
    """Holding a table's key is all it takes to score there."""
    tables = Table.objects.select_related("night__current", "night__rules", "night__event__venue")
    return get_object_or_404(tables, key=key)


def in_play(table: Table) -> TableInPlay:
    if table.night.current is None:
        raise Refused("no_such_round", _("No round is in play."))
    return Room.load(table.night, table).tables[0]
