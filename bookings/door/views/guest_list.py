"""Serve a volunteer's guest list and her own takings."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from bookings.door.cash_boxes import Contents, takings_of
from bookings.door.models import Volunteer
from bookings.reservations.desks import Desk
from bookings.reservations.views.door import guest_list_context


def volunteer_door(request: HttpRequest, desk: Desk) -> HttpResponse:
    return render(request, "door/volunteer_door.html", guest_list_context(request, desk))


def her_takings(request: HttpRequest, desk: Desk) -> HttpResponse:
    """List what a volunteer has taken, so that she can check it and find one to undo."""
    box = Volunteer.objects.get(user=desk.user).box
    held = Contents(box, takings_of(desk.event, desk.user))
    context = {"desk": desk, "event": desk.event, "venue": desk.event.venue, "held": held}
    return render(request, "door/her_takings.html", context)
