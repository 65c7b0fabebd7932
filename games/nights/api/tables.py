"""Serves the API with which anyone who holds a table's key reads it and scores there."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any, cast

from django.http import Http404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from core.api.parsing import validated_body
from core.refusal import Invalid
from games.nights.access import load_table_in_play, staff_user_at, table_by_key_or_404
from games.nights.api.serializers import (
    EntrySerializer,
    SeenSerializer,
    TableSerializer,
    TapSerializer,
)
from games.nights.display.state import full_table_state
from games.nights.hosting.only_table import Seen, go_back, go_on
from games.nights.models import Night, Table
from games.nights.play.scoring import enter_tap
from games.nights.play.taps import TableCommand, Tap, Undo, read_action, rolled_on_screen
from games.nights.storage.entries import UNDO
from games.nights.storage.room import TableInPlay
from games.rules.entries import TableEntry


def table_response(request: Request, table: TableInPlay, *, to_staff: bool) -> Response:
    """Return the response that describes a table. Only staff get full names."""
    if to_staff:
        (table,) = replace(table.room, full_names=True).tables
    return Response(full_table_state(request, table))


def read_tap(request: Request) -> Tap:
    """Check a request's body and return its tap. Dice on screen are rolled here."""
    fields = validated_body(TapSerializer, request)
    type_, on_screen = fields["type"], fields["on_screen"]
    action: TableEntry | Undo | TableCommand
    if on_screen and (type_ not in ("roll", "roll_off") or {"dice", "winner"} & set(request.data)):
        raise Invalid("on_screen", _("This is only for a roll or a roll-off that gives no dice."))
    if type_ == UNDO and "undoes" not in fields:
        raise Invalid("undoes", _("Give the id of the entry to undo."))
    if on_screen:
        action = rolled_on_screen(type_)
    elif type_ in list(TableCommand):
        action = TableCommand(type_)
    else:
        action = read_action({**cast(Mapping[str, Any], request.data), **fields})
    undone_by = fields.get("undone_by")
    if undone_by and (on_screen or isinstance(action, Undo | TableCommand)):
        raise Invalid("undone_by", _("This is only for an entry that a table can undo."))
    if undone_by == fields["id"]:
        raise Invalid("undone_by", _("An undo needs an id of its own."))
    return Tap(
        fields["id"],
        fields["round"],
        action,
        round_id=fields.get("round_id"),
        on_screen=on_screen,
        phone=fields.get("phone"),
        phone_seat=fields.get("phone_seat"),
        waited=fields["waited"],
        undone_by=undone_by,
    )


class OneTable(APIView):
    permission_classes = [AllowAny]

    @extend_schema(summary="A table, for whoever holds its key", responses=TableSerializer)
    def get(self, request: Request, key: str) -> Response:
        return _as_it_stands(request, key)


class Entries(APIView):
    permission_classes = [AllowAny]

    @extend_schema(summary="Make an entry", request=EntrySerializer, responses=TableSerializer)
    def post(self, request: Request, key: str) -> Response:
        """409 if the rules forbid it. 409 `round_closed` keeps the entry for the host."""
        table = _table_to_lock(key)
        try:
            host = staff_user_at(request, table)
            entered = enter_tap(table, read_tap(request), host=host, from_a_pad=True)
        except (Night.DoesNotExist, Table.DoesNotExist) as error:
            raise Http404 from error
        return table_response(request, entered, to_staff=bool(host))


class GoOn(APIView):
    permission_classes = [AllowAny]

    @extend_schema(
        summary="Go on from a night's only table", request=SeenSerializer, responses=TableSerializer
    )
    def post(self, request: Request, key: str) -> Response:
        """Closes `round`, and begins the next or ends the night. A repeat changes nothing."""
        go_on(table_by_key_or_404(key), Seen(**validated_body(SeenSerializer, request)))
        return _as_it_stands(request, key)


class GoBack(APIView):
    permission_classes = [AllowAny]

    @extend_schema(
        summary="Go back a round at a night's only table",
        request=SeenSerializer,
        responses=TableSerializer,
    )
    def post(self, request: Request, key: str) -> Response:
        """Takes back `round`, if it has not started. A repeat changes nothing."""
        go_back(table_by_key_or_404(key), Seen(**validated_body(SeenSerializer, request)))
        return _as_it_stands(request, key)


def _as_it_stands(request: Request, key: str) -> Response:
    table = table_by_key_or_404(key)
    return table_response(
        request, load_table_in_play(table), to_staff=bool(staff_user_at(request, table))
    )


@lru_cache(maxsize=2000)
def _table_to_lock(key: str) -> Table:
    """Return a table to learn its night from, which never changes. The lock reads the rest."""
    return table_by_key_or_404(key, with_its_night=False)
