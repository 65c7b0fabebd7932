"""The score pad, which needs no account: from a table's card, its code, or a player's own link."""

import re

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache

from bookings.reservations.models import Ticket
from core.limits.networks import network_of
from core.limits.rates import WRONG_TABLE_CODES
from core.offline.keeping import render_kept
from core.refusal import Refused
from core.ui.forms import bound
from games.nights.describing import Json, whole_table
from games.nights.finding import in_play, keyed_table
from games.nights.models import CODE_LENGTH, Night, Round, Seat, Table
from games.nights.room import TableInPlay
from games.nights.seat_card import seat_card_of


class CodeForm(forms.Form):
    code = forms.CharField(
        label=gettext_lazy("The code on your table’s card"),
        max_length=3 * CODE_LENGTH,
        widget=forms.TextInput(
            {"autocapitalize": "characters", "autocomplete": "off", "spellcheck": "false"}
        ),
    )

    def clean_code(self) -> Table:
        code = re.sub(r"[^A-Z0-9]", "", self.cleaned_data["code"].upper())
        table = Table.objects.exclude(night__status=Night.Status.FINISHED).filter(code=code).first()
        if table is None:
            raise forms.ValidationError(
                _("No table in play has this code. Check the card and try again.")
            )
        return table


def join(request: HttpRequest) -> HttpResponse:
    form = bound(CodeForm, request)
    try:
        if form.is_bound:
            WRONG_TABLE_CODES.check(network_of(request))
        if form.is_valid():
            return redirect(form.cleaned_data["code"])
        if form.is_bound:
            WRONG_TABLE_CODES.spend(network_of(request))
    except Refused as refusal:
        messages.error(request, f"{refusal.reason} {_('Or scan the card’s QR code.')}")
        return render(request, "nights/join.html", {"form": CodeForm()}, status=refusal.status)
    return render(request, "nights/join.html", {"form": form})


@never_cache
def table_pad(request: HttpRequest, key: str) -> HttpResponse:
    row = keyed_table(key)
    if row.night.current:
        table = in_play(row)
        return pad_page(request, table, {"moves": _moves_from(table)})
    if wants_json(request):
        return JsonResponse({"go_to": row.get_absolute_url()})
    context = {"table": row, "night": row.night, "event": row.night.event, "venue": row.night.venue}
    return render_kept(request, "nights/table_waiting.html", context)


@never_cache
def own_pad(request: HttpRequest, key: str) -> HttpResponse:
    """The pad of whichever table she is at, so it follows her round the room."""
    ticket = get_object_or_404(Ticket.objects.whole(), key=key)
    card = seat_card_of(ticket)
    if not card or not card.table or card.night.is_finished:
        leave = {"go_to": ticket.get_absolute_url()}
        return JsonResponse(leave) if wants_json(request) else redirect(ticket)
    where = _("You are at table %(table)s, and %(partner)s is your partner.")
    hers = {
        "where": where % {"table": card.table.row.number, "partner": card.partner},
        "seat": card.seat,
    }
    return pad_page(request, card.table, hers, ticket=ticket)


def pad_page(
    request: HttpRequest, table: TableInPlay, more: Json, **context: object
) -> HttpResponse:
    state = {**whole_table(request, table), **more}
    if wants_json(request):
        return JsonResponse(state)
    event, customs = table.room.night.event, table.room.house.customs
    page = {"state": state, "event": event, "venue": event.venue, "customs": customs, **context}
    return (render if context.get("practice") else render_kept)(request, "nights/pad.html", page)


def wants_json(request: HttpRequest) -> bool:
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
