"""Leads staff back to the page that they came from: the lobby's own, the door or the console."""

from django.http import HttpRequest
from django.urls import reverse

from bookings.events.models import Event

ROUTES = {"door": "manage_event", "console": "console"}


def way_back(request: HttpRequest, event: Event) -> str:
    """Return the page that the address's `from` names, or else the lobby's."""
    return reverse(ROUTES.get(request.GET.get("from", ""), "lobby"), args=[event.pk])


def with_way_back(request: HttpRequest, path: str) -> str:
    """Return the path with this request's `from` passed on."""
    came_from = request.GET.get("from", "")
    return f"{path}?from={came_from}" if came_from in ROUTES else path
