"""Serves the pages where someone adds herself by a lobby's code, and waits to be let in."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from core.limits.networks import network_of
from core.ui.forms import bind_form, refusals_shown_on
from games.lobby.forms import JoinForm
from games.lobby.joining import ask_to_join, standing_arrivals
from games.lobby.lookups import current_lobbies, live_lobbies, ticket_of
from games.lobby.models import Arrival
from games.lobby.views.browsers import browser_of, remembering
from games.nights.models import Night


@never_cache
def join_page(request: HttpRequest, key: str) -> HttpResponse:
    """Ask for her name. A browser that has joined already is offered its own link first.

    The cookie comes with the form, so that a tap whose answer is lost is still known as hers.
    """
    if not (lobby := live_lobbies().filter(key=key).first()):
        return render(request, "lobby/gone.html", status=404)
    browser, form = browser_of(request), bind_form(JoinForm, request)
    if form.is_valid():
        with refusals_shown_on(form):
            arrival = ask_to_join(lobby, form.cleaned_data["name"], browser, network_of(request))
            return remembering(redirect(ticket_of(arrival) or arrival), browser)
    context = {
        "lobby": lobby,
        "event": lobby.event,
        "venue": lobby.event.venue,
        "form": form,
        "hers": standing_arrivals(lobby, browser),
    }
    return remembering(render(request, "lobby/join.html", context), browser)


@never_cache
def wait_page(request: HttpRequest, key: str) -> HttpResponse:
    """Say how her request stands, or go to her ticket once she has one."""
    arrival = Arrival.objects.select_related("lobby__event__venue").filter(key=key).first()
    if arrival and (ticket := ticket_of(arrival)):
        return redirect(ticket)
    if not arrival or arrival.ticket_key:
        return render(request, "lobby/gone.html", status=404)
    event, is_in = arrival.lobby.event, arrival.status == Arrival.Status.ADMITTED
    context = {
        "arrival": arrival,
        "event": event,
        "venue": event.venue,
        "is_over": not current_lobbies().filter(pk=event.pk).exists(),
        "night": Night.objects.filter(event=event).first() if is_in else None,
    }
    return render(request, "lobby/wait.html", context)
