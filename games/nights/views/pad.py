"""Serves the score pad, from a table card or a player's own link. It needs no account."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from bookings.reservations.models import Ticket
from core.live.stream import stream_path
from core.offline.caching import render_for_offline
from core.ui.links import absolute
from core.venues.access import is_staff
from games.nights.access import load_table_in_play, table_by_key_or_404
from games.nights.display.moves import moves_from
from games.nights.display.seat_card import seat_card_of
from games.nights.display.seat_state import where_she_sits
from games.nights.display.state import full_table_state
from games.nights.display.types import OwnPadExtras, PadExtras, PadState
from games.nights.house import House
from games.nights.house.counts import count_columns, in_groups
from games.nights.models import Night
from games.nights.storage.cards import night_cards
from games.nights.storage.queries import next_game
from games.nights.storage.room import TableInPlay


@never_cache
def table_pad(request: HttpRequest, key: str) -> HttpResponse:
    """Show the pad of the table that has this key, or a waiting page if no round has begun."""
    row = table_by_key_or_404(key)
    if row.night.current:
        table = load_table_in_play(row)
        extras: PadExtras = {
            "moves": moves_from(row.night, [row.number])[row.number],
            "prizes_url": reverse("table_prizes", args=[key]),
        }
        if console_url := _console_url(request, row.night):
            extras["console_url"] = console_url
        return pad_page(request, table, extras)
    if wants_json(request):
        return JsonResponse({"go_to": row.get_absolute_url()})
    context = {"table": row, "night": row.night, "event": row.night.event, "venue": row.night.venue}
    return render_for_offline(request, "nights/table_waiting.html", context)


@never_cache
def own_pad(request: HttpRequest, key: str) -> HttpResponse:
    """Show the pad of whichever table the ticket's holder is at, so that it follows her."""
    ticket = get_object_or_404(Ticket.objects.with_related(), key=key)
    card = seat_card_of(ticket)
    console_url = _console_url(request, card.night) if card else None
    if not card or not card.table or card.night.is_finished or not ticket.booking.is_active:
        elsewhere = console_url or ticket.get_absolute_url()
        return JsonResponse({"go_to": elsewhere}) if wants_json(request) else redirect(elsewhere)
    own_seat: OwnPadExtras = {
        "where": where_she_sits(card, card.table),
        "seat": card.seat,
        "ticket_url": ticket.get_absolute_url(),
        "stream_url": absolute(request, f"{stream_path('ticket', ticket.key)}?pad=1"),
    }
    if console_url:
        own_seat["console_url"] = console_url
    return pad_page(request, card.table, own_seat, ticket=ticket)


def _console_url(request: HttpRequest, night: Night) -> str | None:
    """Return the console's address to the night's staff, whose pad also has their next step."""
    is_host = request.user.is_authenticated and is_staff(request, night)
    return reverse("console", args=[night.pk]) if is_host else None


@never_cache
def table_prizes(request: HttpRequest, key: str) -> HttpResponse:
    """Show a table the night's results, as the big screen does. The host gets her own page."""
    row = table_by_key_or_404(key)
    night = row.night
    if not night.is_finished:
        return redirect(row)
    if console_url := _console_url(request, night):
        return redirect(console_url)
    context = {
        "table": row,
        "night": night,
        "event": night.event,
        "venue": night.venue,
        "house": House.stored(night.rules),
        "cards": night_cards(night),
        "plays_again": next_game(night) is not None,
    }
    return render(request, "nights/table_prizes.html", context)


def pad_page(
    request: HttpRequest, table: TableInPlay, more: PadExtras, **context: object
) -> HttpResponse:
    """Return the pad's page, or its state if JSON was asked for. `more` is added to the state."""
    state: PadState = {**full_table_state(request, table), **more}
    if wants_json(request):
        return JsonResponse(state)
    event, customs = table.room.night.event, table.room.house.customs
    page = {"state": state, "event": event, "venue": event.venue, "customs": customs, **context}
    page["column_groups"] = in_groups(count_columns(table.room.house))
    if context.get("practice"):
        return render(request, "nights/pad.html", {**page, "page_title": _("Practice round")})
    if context.get("ticket"):
        title = _("Score pad")
    else:
        title = _("Score pad for table %(number)s") % {"number": table.row.number}
    return render_for_offline(request, "nights/pad.html", {**page, "page_title": title})


def wants_json(request: HttpRequest) -> bool:
    return request.headers.get("Accept") == "application/json"
