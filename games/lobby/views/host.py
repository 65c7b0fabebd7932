"""Serves the host's page of a lobby."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from bookings.events.access import staff_event
from games.lobby.models import Lobby


@never_cache
@login_required
def lobby_page(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """Show the host the lobby's code."""
    event = staff_event(request, event_id)
    lobby = Lobby.objects.filter(event=event).first()
    return render(
        request, "lobby/host.html", {"event": event, "venue": event.venue, "lobby": lobby}
    )
