"""Serve a volunteer's guest list and her own takings, and find a scanned ticket for any desk."""

import re

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from bookings.door.cash_boxes import Contents, takings_of
from bookings.door.models import Volunteer
from bookings.reservations.desks import Desk
from bookings.reservations.models import Ticket
from bookings.reservations.views.door import guest_list_context
from core.ui.dates import time_of_day

TICKET_LINK = re.compile(r"/ticket/([a-z0-9]{1,64})/")


def volunteer_door(request: HttpRequest, desk: Desk) -> HttpResponse:
    return render(request, "door/volunteer_door.html", guest_list_context(request, desk))


def her_takings(request: HttpRequest, desk: Desk) -> HttpResponse:
    """List what a volunteer has taken, so that she can check it and find one to undo."""
    box = Volunteer.objects.get(user=desk.user).box
    held = Contents(box, takings_of(desk.event, desk.user))
    context = {"desk": desk, "event": desk.event, "venue": desk.event.venue, "held": held}
    return render(request, "door/her_takings.html", context)


def scan(request: HttpRequest, desk: Desk) -> HttpResponse:
    """Say whose ticket the posted `code` is, and whether it is good. It changes nothing.

    The code is posted so that no ticket's key gets into an address, and the answer has none.
    """
    key = TICKET_LINK.search(request.POST.get("code", ""))
    tickets = Ticket.objects.with_related().filter(booking__event=desk.event)
    ticket = tickets.filter(key=key[1]).first() if key else None
    if ticket:
        return _verdict_on(ticket)
    if not key:
        return _verdict(_("That code is not a ticket."))
    if tickets.filter(former_key=key[1]).exists():
        return _verdict(_("That ticket was handed on to someone else."))
    return _verdict(_("That ticket is not for this night."))


def _verdict_on(ticket: Ticket) -> HttpResponse:
    booking = ticket.booking
    values = {"name": ticket.player.name, "status": booking.status_label}
    if not booking.stands:
        return _verdict(_("%(name)s has no seat. Her booking says: %(status)s.") % values)
    if booking.is_supporter:
        return _verdict(_("%(name)s is a supporter, with no seat.") % values, ticket)
    if ticket.checked_in_at:
        values["time"] = time_of_day(ticket.checked_in_at, ticket.venue)
        return _verdict(_("%(name)s was already checked in at %(time)s.") % values, ticket)
    return _verdict(_("This is %(name)s’s ticket.") % values, ticket, is_good=True)


def _verdict(words: str, ticket: Ticket | None = None, *, is_good: bool = False) -> HttpResponse:
    answer = {"words": words, "party": ticket and ticket.booking_id, "is_good": is_good}
    return JsonResponse(answer, json_dumps_params={"ensure_ascii": False})
