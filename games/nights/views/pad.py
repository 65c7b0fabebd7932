"""Serves the score pad, from a table card or a player's own link. It needs no account."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from bookings.reservations.models import Ticket
from core.offline.caching import render_for_offline
from games.nights.access import load_table_in_play, table_by_key_or_404
from games.nights.display.seat_card import seat_card_of
from games.nights.display.state import full_table_state
from games.nights.display.types import PadExtras, PadState
from games.nights.models import Round, Seat
from games.nights.storage.room import TableInPlay


@never_cache
def table_pad(request: HttpRequest, key: str) -> HttpResponse:
    """Show the pad of the table that has this key, or a waiting page if no round has begun."""
    row = table_by_key_or_404(key)
    if row.night.current:
        table = load_table_in_play(row)
        return pad_page(request, table, {"moves": _moves_from(table)})
    if wants_json(request):
        return JsonResponse({"go_to": row.get_absolute_url()})
    context = {"table": row, "night": row.night, "event": row.night.event, "venue": row.night.venue}
    return render_for_offline(request, "nights/table_waiting.html", context)


@never_cache
def own_pad(request: HttpRequest, key: str) -> HttpResponse:
    """Show the pad of whichever table the ticket's holder is at, so that it follows her."""
    ticket = get_object_or_404(Ticket.objects.with_related(), key=key)
    card = seat_card_of(ticket)
    if not card or not card.table or card.night.is_finished:
        leave = {"go_to": ticket.get_absolute_url()}
        return JsonResponse(leave) if wants_json(request) else redirect(ticket)
    where = _("You are at table %(table)s, and %(partner)s is your partner.")
    own_seat: PadExtras = {
        "where": where % {"table": card.table.row.number, "partner": card.partner},
        "seat": card.seat,
    }
    return pad_page(request, card.table, own_seat, ticket=ticket)


def pad_page(
    request: HttpRequest, table: TableInPlay, more: PadExtras, **context: object
) -> HttpResponse:
    """Return the pad's page, or its state if JSON was asked for. `more` is added to the state."""
    state: PadState = {**full_table_state(request, table), **more}
    if wants_json(request):
        return JsonResponse(state)
    event, customs = table.room.night.event, table.room.house.customs
    page = {"state": state, "event": event, "venue": event.venue, "customs": customs, **context}
    if context.get("practice"):
        return render(request, "nights/pad.html", {**page, "page_title": _("Practice round")})
    if context.get("ticket"):
        title = _("Score pad")
    else:
        title = _("Score pad for table %(number)s") % {"number": table.row.number}
    return render_for_offline(request, "nights/pad.html", {**page, "page_title": title})


def wants_json(request: HttpRequest) -> bool:
    return request.headers.get("Accept") == "application/json"


def _moves_from(table: TableInPlay) -> list[str]:
    """Return a line for each of last round's four at this table, saying where she is now."""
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
