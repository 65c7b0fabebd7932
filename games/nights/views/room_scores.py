"""Serves the page on which one phone runs a room that keeps score on paper."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache

from core.accounts.models import user_of
from core.refusal import Refused
from core.ui.confirming import Confirmation
from core.ui.forms import refusals_flashed
from games.nights.access import staff_night
from games.nights.display.props import props_on_show
from games.nights.display.read_out import read_out
from games.nights.hosting.late_entries import waiting_entries
from games.nights.hosting.latecomers import someone_is_waiting
from games.nights.hosting.whole_room import close_with_results
from games.nights.models import Night
from games.nights.storage.locks import lock_night
from games.nights.storage.room import Room
from games.nights.views import this_phone
from games.nights.views.holder_forms import props_on_the_console
from games.nights.views.room_form import RoomTableForm
from games.nights.views.seen import check_seats_seen, seats_mark

MOST_TABLES = 100
MOST_DOUBTS = 10


@never_cache
@login_required
def room_scores(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """Show where everyone sits, take every table's result, and close the round."""
    night = staff_night(request, event_id)
    if not night.is_playing:
        return redirect("console", event_id)
    if night.round.table_count > MOST_TABLES:
        reason = _("One page takes up to %(most)s tables. Enter each table from the console.")
        messages.error(request, reason % {"most": MOST_TABLES})
        return redirect("console", event_id)
    if request.method != "POST":
        room = Room.load(night)
        return _page(request, room, RoomTableForm.for_room(room, None))
    with refusals_flashed(request), transaction.atomic():
        # The forms are merged with what the pads have, so nothing may change until they are saved.
        return _close_round(request, lock_night(night.pk))
    return redirect("room_scores", event_id)


def redirect_to_her_page(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """Return to the room's page if a button on it was pressed, and otherwise to the console."""
    is_hers = request.POST.get("then") == "room_scores"
    return redirect("room_scores" if is_hers else "console", event_id)


def _close_round(request: HttpRequest, night: Night) -> HttpResponse:
    if not night.is_playing or request.POST.get("round") != str(night.round.pk):
        reason = _("That page was for a round that is no longer in play, so nothing was changed.")
        raise Refused("round_closed", reason)
    check_seats_seen(request, night)
    room = Room.load(night)
    forms = RoomTableForm.for_room(room, request.POST)
    if faulty := [each.table.row.number for each in forms if not each.is_valid()]:
        text = ngettext(
            "Nothing is saved yet. Check table %(numbers)s.",
            "Nothing is saved yet. Check tables %(numbers)s.",
            len(faulty),
        )
        fault = text % {"numbers": ", ".join(map(str, faulty))}
        return _page(request, room, forms, fault=fault, first_faulty=faulty[0])
    if doubts := [doubt for each in forms for doubt in each.doubts()][:MOST_DOUBTS]:
        question = Confirmation(_("Are these figures right?"), doubts, _("Save them as they are"))
        if not question.is_given(request):
            return _page(request, room, forms, confirmation=question)
    results = {each.table.row.number: each.result for each in forms if each.changes}
    night = close_with_results(night.round, results, by=user_of(request))
    onward = redirect("room_scores" if night.is_playing else "console", night.pk)
    return this_phone.remember(onward, night, this_phone.ON_PAPER, "yes") if results else onward


def _page(
    request: HttpRequest, room: Room, forms: list[RoomTableForm], **asking: object
) -> HttpResponse:
    night, on_pads = room.night, any(each.has_entries for each in room.tables)
    unfinished = any(each.has_entries and not each.state.winner for each in room.tables)
    props = props_on_the_console(room.house, props_on_show(night))
    context = {
        "night": night,
        "event": night.event,
        "venue": night.venue,
        "room": room,
        "forms": forms,
        "seen": seats_mark(night),
        "calls": read_out(room),
        "calls_are_due": not (on_pads or room.bell or asking),
        "props": [each for each in props if each.choices],
        "console_has_news": waiting_entries(night).exists() or someone_is_waiting(night),
        "timer_awaits": night.round_seconds and not room.started,
        "pads_await": unfinished and not room.bell,
    }
    return render(request, "nights/room_scores.html", context | asking)
