"""The host's console."""

from uuid import UUID, uuid4

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from bookings.events.finding import staff_event
from core.accounts.models import user_of
from core.refusal import Refused
from core.ui.forms import refusals_flashed
from games.nights.cards import night_cards
from games.nights.exporting import night_file
from games.nights.finding import staff_night
from games.nights.models import LateEntry, Night
from games.nights.room import Room
from games.nights.running import Players, finish_night, next_round, start_night
from games.nights.scoring import Tap, enter, ring_bell
from games.rules.entries import Result
from games.rules.seating import OddNumbers


def _posted(request: HttpRequest, name: str, most: int = 1000) -> int:
    """A number that one of our own buttons sent."""
    try:
        return int(forms.IntegerField(min_value=1, max_value=most).clean(request.POST.get(name)))
    except forms.ValidationError as error:
        raise Http404 from error


@login_required
@require_POST
def start(request: HttpRequest, event_id: UUID) -> HttpResponse:
    event = staff_event(request, event_id)
    who = Players.BOOKED if request.POST.get("players") == Players.BOOKED else Players.CHECKED_IN
    odd_numbers = next((each for each in OddNumbers if each == request.POST.get("odd")), None)
    try:
        start_night(event, who, odd_numbers)
    except Refused as refusal:
        if refusal.code != "already_started":
            messages.error(request, refusal.reason)
    return redirect("console", event_id)


@never_cache
@login_required
def console(request: HttpRequest, event_id: UUID) -> HttpResponse:
    if not Night.objects.filter(event=staff_event(request, event_id)).exists():
        return redirect("manage_event", event_id)
    night = staff_night(request, event_id)
    room = Room.load(night, full_names=True)
    late = LateEntry.objects.filter(round__night=night).exclude(data__type="confirm")
    context = {
        "room": room,
        "night": night,
        "event": night.event,
        "venue": night.venue,
        "waiting": [table.row.number for table in room.tables if not table.state.winner],
        "confirmed": sum(table.state.confirmed for table in room.tables),
        "late": late.values_list("round__number", "table__number").annotate(Count("pk")),
        "cards": night_cards(night),
    }
    return render(request, "nights/console.html", context)


@login_required
@require_POST
def step(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """The console's buttons. Each names the round that the host was looking at."""
    night, round_number = staff_night(request, event_id), _posted(request, "round")
    with refusals_flashed(request):
        match request.POST.get("step"):
            case "bell":
                ring_bell(night, round_number, by=user_of(request))
            case "next":
                next_round(night, round_number)
            case "finish":
                finish_night(night)
            case "result":
                table = get_object_or_404(night.tables, number=_posted(request, "table"))
                result = Result(_posted(request, "winner", most=2))
                enter(table, Tap(uuid4(), round_number, result), by=user_of(request))
    return redirect("console", event_id)


@login_required
def table_cards(request: HttpRequest, event_id: UUID) -> HttpResponse:
    night = staff_night(request, event_id)
    context = {
        "tables": night.tables.order_by("number"),
        "event": night.event,
        "venue": night.venue,
    }
    return render(request, "nights/table_cards.html", context)


@login_required
def download(request: HttpRequest, event_id: UUID) -> HttpResponse:
    night = staff_night(request, event_id)
    disposition = f'attachment; filename="night-{night.played_on}.json"'
    return JsonResponse(night_file(night), headers={"Content-Disposition": disposition})
