"""Find a club, a member or a club's night for a request, and check who may see it."""

from uuid import UUID

from django.http import HttpRequest

from bookings.clubs.models import Member
from bookings.events.models import Event
from core.venues.access import get_for_staff_or_404
from core.venues.models import Role, Venue


def managed_club(request: HttpRequest, slug: str) -> Venue:
    """Return the club if the user manages it, or raise a 404."""
    return get_for_staff_or_404(
        request, Venue.objects.all(), Role.MANAGER, slug=slug, is_private=True
    )


def managed_member(request: HttpRequest, member_id: UUID) -> Member:
    """Return the member if the user manages her club, or raise a 404."""
    rows = Member.objects.select_related("venue", "player")
    return get_for_staff_or_404(request, rows, Role.MANAGER, pk=member_id, venue__is_private=True)


def club_event(request: HttpRequest, event_id: UUID, role: Role = Role.HOST) -> Event:
    """Return a club's event if the user has this role there, or raise a 404."""
    rows = Event.objects.select_related("venue")
    return get_for_staff_or_404(request, rows, role, pk=event_id, venue__is_private=True)
