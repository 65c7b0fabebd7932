"""Serves a practice round on the real pad, under the night's own rules.

The round is kept in the session.
"""

from typing import Any
from uuid import UUID, uuid4

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from bookings.reservations.models import Ticket
from core.refusal import Refused
from games.nights.api.tables import read_tap
from games.nights.display.state import full_table_state
from games.nights.display.types import PracticeExtras
from games.nights.house import House
from games.nights.models import Night, Round, Table
from games.nights.play.taps import TableCommand, Tap, read_action
from games.nights.storage.room import Chair, Room, TableInPlay
from games.nights.views.pad import pad_page, wants_json
from games.rules import round as rules_round
from games.rules.entries import Bell
from games.rules.house import Ringer
from games.rules.log import Line, Log

SESSION_KEY = "practice"
MAX_TAPS = 300
TABLES = 3


def _practice_table(ticket: Ticket, kept: dict[str, Any]) -> TableInPlay:
    """Replay the session's taps at the head table of a night that is never saved."""
    event = ticket.booking.event
    house = House.of(event)
    log = Log.of(rules_round.Round.begin(house.rules, 1, [1]))
    for uid, data in kept["taps"]:
        if data is None:  # It was undone before it was sent, or is that undo.
            continue
        log = Tap(UUID(uid), 1, read_action(data)).applied_to(log, 1)
        if house.rules.bell is Ringer.HOST and max(log.round.table(1).score) >= house.rules.goal:
            log = log.add(Line(Bell()))  # There is no host here to ring.
    round_ = Round(pk=kept["round_id"], number=1, table_count=TABLES, started_at=timezone.now())
    count = len(kept["taps"])
    night = Night(event=event, status=Night.Status.PLAYING, current=round_, version=count)
    row = Table(number=1, key="practice", code="", version=count)
    names = [ticket.player.public_name, _("Bea"), _("Cleo"), _("Dot")]
    chairs: list[Chair | None] = [Chair(name, name) for name in names]
    room = Room(night, round_, house, log, [row])
    room.may_reshuffle = False
    return TableInPlay(room, row, log.round.table(1), chairs, log.at(1))


def _practice_state(request: HttpRequest, ticket: Ticket) -> PracticeExtras:
    entries = request.build_absolute_uri(reverse("practice_entries", args=[ticket.key]))
    where = _("Make up some rolls and tap them in. Nothing here counts.")
    return {"entries_url": entries, "stream_url": None, "where": where, "seat": 1}


@never_cache
def practice(request: HttpRequest, key: str) -> HttpResponse:
    """Show the practice pad. Each visit starts a new round."""
    ticket = get_object_or_404(Ticket.objects.with_related(), key=key)
    if not wants_json(request) or SESSION_KEY not in request.session:
        request.session[SESSION_KEY] = {"round_id": str(uuid4()), "taps": []}
    table = _practice_table(ticket, request.session[SESSION_KEY])
    return pad_page(request, table, _practice_state(request, ticket), ticket=ticket, practice=True)


def _to_keep(tap: Tap) -> list[tuple[str, dict[str, Any] | None]]:
    """Return the ids and data that the session keeps for a tap."""
    if tap.undone_by:
        return [(str(tap.id), None), (str(tap.undone_by), None)]
    return [(str(tap.id), tap.data)]


class PracticeEntries(APIView):
    permission_classes = [AllowAny]
    schema = None

    def post(self, request: Request, key: str) -> Response:
        ticket, tap = get_object_or_404(Ticket.objects.with_related(), key=key), read_tap(request)
        kept = request.session.get(SESSION_KEY)
        if not kept or kept["round_id"] != str(tap.round_id) or len(kept["taps"]) >= MAX_TAPS:
            raise Refused(
                "round_closed", _("That practice round is over. Reload to start another.")
            )
        if not isinstance(tap.action, TableCommand) and str(tap.id) not in dict(kept["taps"]):
            kept = {**kept, "taps": [*kept["taps"], *_to_keep(tap)]}
        table = _practice_table(
            ticket, kept
        )  # Refuses a tap that breaks a rule, before it is kept.
        request.session[SESSION_KEY] = kept
        return Response({**full_table_state(request, table), **_practice_state(request, ticket)})
