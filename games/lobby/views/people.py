"""Serves the host's pages about one person: who she is, her name and link, and her nickname."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from bookings.events.access import staff_event
from bookings.reservations.models import Ticket
from bookings.reservations.walk_ins import returning_players
from core.accounts.models import user_of
from core.ui.forms import bind_form, bind_form_for_button, refusals_flashed, refusals_shown_on
from games.lobby import admitting
from games.lobby.forms import NicknameForm, RenameForm
from games.lobby.models import Arrival
from games.lobby.nicknames import set_nickname
from games.lobby.views.going_back import way_back, with_way_back
from games.nights.access import staff_night


@never_cache
@login_required
def arrival_page(request: HttpRequest, event_id: UUID, arrival_id: UUID) -> HttpResponse:
    """Ask whether someone who is waiting is on the list, has played here before, or is new."""
    event = staff_event(request, event_id)
    arrival = get_object_or_404(Arrival, lobby=event.pk, pk=arrival_id)
    if arrival.status == Arrival.Status.ADMITTED:
        return redirect(way_back(request, event))
    context = {
        "event": event,
        "venue": event.venue,
        "arrival": arrival,
        "listed": admitting.listed_as(event, arrival.name),
        "returning": returning_players(event, arrival.name),
        "back": way_back(request, event),
        "step_url": with_way_back(request, reverse("lobby_step", args=[event_id])),
    }
    return render(request, "lobby/arrival.html", context)


@never_cache
@login_required
def person_page(request: HttpRequest, event_id: UUID, ticket_id: UUID) -> HttpResponse:
    """Rename or remove one person, or show her link for her to scan."""
    event, by = staff_event(request, event_id), user_of(request)
    ticket = get_object_or_404(Ticket.objects.with_related(), booking__event=event, pk=ticket_id)
    back, name = way_back(request, event), ticket.player.name
    if "remove" in request.POST:
        with refusals_flashed(request):
            admitting.remove(ticket, by=by)
            messages.success(request, _("%(name)s is removed.") % {"name": name})
        return redirect(back)
    form = bind_form_for_button("rename", RenameForm, request, initial={"name": name})
    if form.is_valid():
        with refusals_shown_on(form):
            admitting.rename(ticket, form.cleaned_data["name"], by=by)
            messages.success(request, _("Her name is now %(name)s.") % form.cleaned_data)
            return redirect(back)
    context = {"event": event, "venue": event.venue, "ticket": ticket, "form": form, "back": back}
    return render(request, "lobby/person.html", context)


@never_cache
@login_required
def nickname_page(request: HttpRequest, event_id: UUID, player_id: UUID) -> HttpResponse:
    """Give one player a nickname, change it or take it away. The console's fields post here."""
    night = staff_night(request, event_id)
    entrant = get_object_or_404(night.entrants, player=player_id)
    form = bind_form(NicknameForm, request, initial={"nickname": entrant.nickname})
    if form.is_valid():
        with refusals_shown_on(form):
            entrant = set_nickname(entrant, form.cleaned_data["nickname"], by=user_of(request))
            names = {"name": entrant.name, "shown": entrant.shown_name}
            messages.success(request, _("The room sees %(name)s as “%(shown)s”.") % names)
            return redirect("console", event_id)
    context = {"event": night.event, "venue": night.venue, "entrant": entrant, "form": form}
    return render(request, "lobby/nickname.html", context)
