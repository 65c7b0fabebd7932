"""The pages that players see."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from bookings.events.capacity import filling
from bookings.events.finding import public_event
from bookings.events.models import Event
from bookings.reservations.booking import book, booking_of, earlier_booking, mail_ticket
from bookings.reservations.forms import BookingForm
from bookings.reservations.models import Ticket
from core.ui.forms import bound, refusals_shown_on


def event_page(request: HttpRequest, event_id: UUID) -> HttpResponse:
    event = public_event(request, event_id)
    form = bound(BookingForm, request)
    booked_before = form.is_valid() and "another" not in request.POST and _remind(event, form)
    if form.is_valid() and not booked_before:
        with refusals_shown_on(form):
            booking = book(event, form.party, request_id=form.request_id)
            return redirect(booking.tickets.get(position=0))
    context = {"event": event, "venue": event.venue, "filling": filling(event)}
    return render(
        request,
        "reservations/event.html",
        {**context, "form": form, "booked_before": booked_before},
    )


def _remind(event: Event, form: BookingForm) -> bool:
    """Someone who fills in the form again has most likely lost her ticket, so send it."""
    booking = booking_of(event, form.party)
    if booking is None or earlier_booking(event, form.request_id):
        return False
    mail_ticket(booking)
    return True


@never_cache
def ticket_page(request: HttpRequest, key: str) -> HttpResponse:
    ticket = get_object_or_404(Ticket.objects.whole(), key=key)
    party = ticket.booking.tickets.select_related("player")
    context = {"ticket": ticket, "event": ticket.booking.event, "venue": ticket.venue}
    guests = party.exclude(pk=ticket.pk) if ticket.position == 0 else []
    return render(request, "reservations/ticket.html", {**context, "guests": guests})
