"""The pages that need no account: a table's pad, a player's own pad, and the big screen."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from bookings.reservations.models import Ticket
from games.nights.cards import night_cards
from games.nights.describing import Json, whole_table
from games.nights.finding import in_play, keyed_table
from games.nights.locks import nights
from games.nights.models import Round, Seat
from games.nights.room import Room, TableInPlay
from games.nights.seat_card import seat_card_of


@never_cache
def table_pad(request: HttpRequest, key: str) -> HttpResponse:
    table = in_play(keyed_table(key))
    return _pad(request, table, {"moves": _moves_from(table)})


@never_cache
def own_pad(request: HttpRequest, key: str) -> HttpResponse:
    """The pad of whichever table she is at, so it follows her round the room."""
    ticket = get_object_or_404(Ticket.objects.whole(), key=key)
    card = seat_card_of(ticket)
    if not card or not card.table or card.night.is_finished:
        leave = {"go_to": ticket.get_absolute_url()}
        return JsonResponse(leave) if _wants_json(request) else redirect(ticket)
    where = _("You are at table %(table)s, across from %(partner)s.")
    moves = [where % {"table": card.table.row.number, "partner": card.partner}]
    return _pad(request, card.table, {"moves": moves}, ticket=ticket)


def _pad(request: HttpRequest, table: TableInPlay, more: Json, **context: object) -> HttpResponse:
    state = {**whole_table(request, table), **more}
    if _wants_json(request):
        return JsonResponse(state)
    venue = table.room.night.venue
    return render(request, "nights/pad.html", {"state": state, "venue": venue, **context})


def _wants_json(request: HttpRequest) -> bool:
    return request.headers.get("Accept") == "application/json"


def _moves_from(table: TableInPlay) -> list[str]:
    """Where the four who were here last round are now."""
    night, number = table.room.night, table.row.number
    were_here = Seat.objects.filter(
        round__night=night,
        round__number=night.round.number - 1,
        round__status=Round.Status.CLOSED,
        table=number,
    )
    seats = night.round.seats.filter(entrant__in=were_here.values("entrant"))
    moves = []
    for to, name in seats.order_by("table", "number").values_list("table", "entrant__public_name"):
        if to is None:
            text = _("%(name)s sits out")
        else:
            text = _("%(name)s stays") if to == number else _("%(name)s to table %(table)s")
        moves.append(text % {"name": name, "table": to})
    return moves


@never_cache
def screen(request: HttpRequest, key: str) -> HttpResponse:
    night = get_object_or_404(nights(), screen_key=key)
    context = {"room": Room.load(night), "night": night, "event": night.event, "venue": night.venue}
    return render(request, "nights/screen.html", {**context, "cards": night_cards(night)[:8]})
