"""Finding an event for a request."""

from uuid import UUID

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from bookings.events.models import Event
from core.venues.access import find, is_staff
from core.venues.models import Role


def public_event(request: HttpRequest, event_id: UUID) -> Event:
    """Anyone may see a published event. Only its staff may see a draft."""
    event = get_object_or_404(Event.objects.select_related("venue"), pk=event_id)
    if not event.is_published and not is_staff(request, event.venue):
        raise Http404
    return event


def staff_event(request: HttpRequest, event_id: UUID, role: Role = Role.HOST) -> Event:
    return find(request, Event.objects.select_related("venue"), role, pk=event_id)
