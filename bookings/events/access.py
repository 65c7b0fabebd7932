"""Find an event for a request, and check who may see it."""

from uuid import UUID

from django.db.models import QuerySet
from django.http import Http404, HttpRequest

from bookings.events.models import Event, Invitation
from core.compiled import compiled
from core.venues.access import get_for_staff_or_404, is_staff
from core.venues.models import Role


def public_event(request: HttpRequest, event_id: UUID) -> Event:
    """Return the event if this visitor may see it, or raise a 404.

    Only staff see a draft. An event that is by invitation also opens with `?invitation=KEY`.
    """
    if (event := _event.first(event_id)) is None:
        raise Http404
    hidden = event.is_draft or (event.needs_invitation and not invitation_of(request, event))
    if hidden and not is_staff(request, event):
        raise Http404
    return event


@compiled
def _event(event_id: UUID) -> QuerySet[Event]:
    return Event.objects.select_related("venue").filter(pk=event_id)


def invitation_of(request: HttpRequest, event: Event) -> Invitation | None:
    """Return the event's invitation whose key is in the query string, if any."""
    key = request.GET.get("invitation", "")
    return event.invitations.filter(key=key).first() if key.isalnum() else None


def staff_event(request: HttpRequest, event_id: UUID, role: Role = Role.HOST) -> Event:
    """Return the event if the user has this role at its venue, or raise a 404."""
    return get_for_staff_or_404(request, Event.objects.select_related("venue"), role, pk=event_id)
