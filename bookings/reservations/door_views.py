"""An event's page for staff: its link, its guest list and its door."""

from collections import Counter
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from bookings.events.finding import staff_event
from bookings.reservations.booking import cancel, reinstate
from bookings.reservations.checkin import arrived, check_in, guest_list, undo_check_in
from bookings.reservations.models import Booking, Ticket
from core.ui.forms import refusals_flashed
from core.venues.access import find
from core.venues.models import Role


@never_cache
@login_required
def manage_event(request: HttpRequest, event_id: UUID) -> HttpResponse:
    event = staff_event(request, event_id)
    tickets = sorted(guest_list(event), key=lambda ticket: ticket.player.name_key)
    bookers = Counter((each.player.name_key, each.booking.email) for each in tickets)
    context = {
        "event": event,
        "venue": event.venue,
        "tickets": [
            (each, bookers[each.player.name_key, each.booking.email] > 1) for each in tickets
        ],
        "booked": len(tickets),
        "here": sum(bool(ticket.checked_in_at) for ticket in tickets),
        "bookings": event.bookings.order_by("-created_at"),
    }
    return render(request, "reservations/door.html", context)


@login_required
@require_POST
def check_in_ticket(request: HttpRequest, ticket_id: UUID) -> HttpResponse:
    ticket = find(request, Ticket.objects.whole(), Role.HOST, pk=ticket_id)
    act = undo_check_in if "undo" in request.POST else check_in
    act(Ticket.objects.live().filter(pk=ticket.pk))
    event = ticket.booking.event
    if not request.headers.get("HX-Request"):
        return redirect("manage_event", event.pk)
    ticket.refresh_from_db(fields=["checked_in_at"])
    counts = {"here": arrived(event).count(), "booked": guest_list(event).count()}
    return render(
        request, "reservations/door_update.html", {"ticket": ticket, "event": event, **counts}
    )


@login_required
@require_POST
def check_in_everyone(request: HttpRequest, event_id: UUID) -> HttpResponse:
    check_in(guest_list(staff_event(request, event_id)))
    return redirect("manage_event", event_id)


@login_required
@require_POST
def cancel_booking(request: HttpRequest, booking_id: UUID) -> HttpResponse:
    booking = find(
        request, Booking.objects.select_related("event__venue"), Role.HOST, pk=booking_id
    )
    with refusals_flashed(request):
        if "undo" in request.POST:
            reinstate(booking)
            done = _("%(name)s is booked again.")
        else:
            cancel(booking)
            done = _("%(name)s’s booking is cancelled. You can restore it under Bookings.")
        messages.success(request, done % {"name": booking.name})
    return redirect("manage_event", booking.event_id)
