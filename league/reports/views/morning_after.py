"""This page tells a manager how a night went."""

from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from bookings.events.access import staff_event
from core.venues.models import Role
from games.nights.models import Night
from games.nights.storage.queries import nights
from league.reports.morning_after import morning_after


@login_required
def summary(request: HttpRequest, event_id: UUID) -> HttpResponse:
    event = staff_event(request, event_id, Role.MANAGER)
    night = get_object_or_404(nights(), event=event, status=Night.Status.FINISHED)
    context = {"event": event, "venue": event.venue, "summary": morning_after(night)}
    return render(request, "reports/morning_after.html", context)
