from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from bookings.events.calendar import calendar_file
from bookings.events.finding import public_event
from core.accounts.owner import has_owner
from core.ui.links import shareable


def home(request: HttpRequest) -> HttpResponse:
    return render(request, "events/home.html", {"has_owner": has_owner()})


def calendar(request: HttpRequest, event_id: UUID) -> HttpResponse:
    event = public_event(request, event_id)
    return HttpResponse(
        calendar_file(event, shareable(request, event.get_absolute_url())),
        "text/calendar; charset=utf-8",
        headers={"Content-Disposition": 'attachment; filename="bunco.ics"'},
    )
