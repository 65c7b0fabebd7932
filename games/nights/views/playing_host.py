"""Serves a host who plays: the step above her pad, and the choice of whose pad that is."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from games.nights.access import staff_night
from games.nights.display.next_step import next_step, without_a_winner
from games.nights.hosting.late_entries import waiting_entries
from games.nights.hosting.latecomers import someone_is_waiting
from games.nights.storage.overview import Overview
from games.nights.storage.room import Room
from games.nights.views import this_phone
from games.nights.views.seen import break_mark
from games.rules.house import Ringer

TABLES_NAMED = 3


@never_cache
@login_required
@require_GET
def host_step(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """Describe the host's next step in a few words, with the form that takes it, for `host.js`."""
    night = staff_night(request, event_id)
    if not night.is_playing:
        return JsonResponse({"round_id": None})
    step = {"news": "", "button": "", "fields": {}, "is_due": False} | _step(Overview.of(night))
    if waiting_entries(night).exists():
        step["news"] = _("Late taps to look at")
    elif someone_is_waiting(night):
        step["news"] = _("Someone has arrived")
    url = reverse("night_step", args=[night.round.pk])
    form = {"round_id": night.round.pk, "url": url, "csrf_token": get_token(request)}
    return JsonResponse(step | form)


def _step(room: Room) -> dict[str, Any]:
    match next_step(room):
        case "end_break":
            fields = {"step": "break", "minutes": 0, "seen": break_mark(room.night)}
            return {"news": _("On a break"), "button": _("End the break"), "fields": fields}
        case "start_round":
            news, button = _("Finding seats"), _("Ring the starting bell")
            return {"news": news, "button": button, "fields": {"step": "start"}, "is_due": True}
        case "ring_bell" if room.house.rules.bell is Ringer.HOST:
            return {"button": _("End the round now"), "fields": {"step": "bell"}, "is_due": True}
        case "ring_bell":
            return {"news": _("The bell rings at %(goal)s") % {"goal": room.house.rules.goal}}
    return _waiting(room) if without_a_winner(room) else _closing(room)


def _waiting(room: Room) -> dict[str, Any]:
    waiting = without_a_winner(room)
    if len(waiting) > TABLES_NAMED:
        news = _("Waiting for %(count)s tables") % {"count": len(waiting)}
    else:
        text = ngettext("Waiting for table %(which)s", "Waiting for tables %(which)s", len(waiting))
        news = text % {"which": ", ".join(map(str, waiting))}
    link = {"text": _("Enter winners"), "url": reverse("room_scores", args=[room.night.pk])}
    return {"news": news, "link": link}


def _closing(room: Room) -> dict[str, Any]:
    counts = {"done": sum(each.state.is_done for each in room.tables), "tables": len(room.tables)}
    news = _("%(done)s of %(tables)s confirmed") % counts if len(room.tables) > 1 else ""
    if room.is_last_round:
        button, step = _("End the night and give prizes"), "finish"
    else:
        button, step = _("Start round %(round)s") % {"round": room.round.number + 1}, "next"
    is_due = counts["done"] == counts["tables"]
    return {
        "news": news,
        "button": button,
        "fields": {"step": step},
        "is_due": is_due,
        "closes": True,
    }


@never_cache
@login_required
def host_seat(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """Ask the host which player she is, and open the pad that follows that player."""
    night = staff_night(request, event_id)
    if not night.is_playing:
        return redirect("console", event_id)
    if request.method == "POST":
        if ticket := this_phone.ticket_of(night, request.POST.get("player", "")):
            to_her_pad = redirect("own_pad", ticket.key)
            return this_phone.remember(to_her_pad, night, this_phone.PLAYS_AS, ticket.player_id)
        messages.error(request, _("She is not playing, or has no ticket. Choose another name."))
        return redirect("host_seat", event_id)
    entrants = night.entrants.filter(playing=True).order_by("name")
    context = {"event": night.event, "venue": night.venue, "entrants": entrants}
    return render(request, "nights/host_seat.html", context)
