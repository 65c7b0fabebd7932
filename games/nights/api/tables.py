from collections.abc import Mapping
from dataclasses import replace
from typing import Any, cast

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from core.api.parsing import checked
from core.refusal import Invalid
from core.venues.access import is_staff
from games.nights.api.shapes import EntrySerializer, TableSerializer, TapSerializer
from games.nights.describing import whole_table
from games.nights.facts import UNDO
from games.nights.finding import in_play, keyed_table
from games.nights.refusals import by_the_rules
from games.nights.room import TableInPlay
from games.nights.scoring import Tap, Undo, enter
from games.rules.entries import TableEntry, read_entry


def answer(request: Request, table: TableInPlay) -> Response:
    if is_staff(request, table.room.night.venue):
        (table,) = replace(table.room, full_names=True).tables
    return Response(whole_table(request, table))


def read_tap(request: Request) -> Tap:
    fields = checked(TapSerializer, request)
    action: TableEntry | Undo
    if fields["type"] != UNDO:
        with by_the_rules():
            action = cast(TableEntry, read_entry(cast(Mapping[str, Any], request.data)))
    elif "undoes" in fields:
        action = Undo(fields["undoes"])
    else:
        raise Invalid("undoes", _("Give the id of the entry to undo."))
    return Tap(fields["id"], fields["round"], action, fields.get("round_id"))


class OneTable(APIView):
    permission_classes = [AllowAny]

    @extend_schema(summary="A table, for whoever holds its key", responses=TableSerializer)
    def get(self, request: Request, key: str) -> Response:
        return answer(request, in_play(keyed_table(key)))


class Entries(APIView):
    permission_classes = [AllowAny]

    @extend_schema(summary="Make an entry", request=EntrySerializer, responses=TableSerializer)
    def post(self, request: Request, key: str) -> Response:
        """409 if the rules forbid it. 409 `round_closed` keeps the entry for the host."""
        return answer(request, enter(keyed_table(key), read_tap(request)))
