"""These pages book a player's next night, and look after her standing seat."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from bookings.events.next_dates import next_date_after
from bookings.reservations.booking import cancel
from bookings.reservations.floods import check_booking_rate
from bookings.reservations.models import Booking, Ticket
from bookings.reservations.views.ticket import with_ticket
from core.refusal import Refused
from core.ui.forms import posted_id, refusals_flashed
from league.regulars.models import StandingSeat
from league.regulars.rebooking import book_again
from league.regulars.standing_seats import (
    come_after_all,
    coming_bookings,
    end_standing_seat,
    take_standing_seat,
)


@require_POST
@with_ticket
def again(request: HttpRequest, ticket: Ticket) -> HttpResponse:
    """Book the next night, if that is still the one that her button named."""
    with refusals_flashed(request):
        event = next_date_after(ticket.event) if ticket.event.booking_closed else None
        if event is None or event.pk != posted_id(request, "event"):
            raise Refused("stale", _("Nothing was booked, because the next night has changed."))
        network = check_booking_rate(request, ticket.player.email)
        return redirect(book_again(ticket, event, network).get_absolute_url())
    return redirect(ticket)


@require_POST
@with_ticket
def ask_for_standing_seat(request: HttpRequest, ticket: Ticket) -> HttpResponse:
    with refusals_flashed(request):
        return redirect(take_standing_seat(ticket))
    return redirect(ticket)


@never_cache
def standing_seat(request: HttpRequest, key: str) -> HttpResponse:
    """List the dates of a standing seat, and let her skip one, take it back, or give it all up."""
    seat = get_object_or_404(
        StandingSeat.objects.select_related("series__venue", "player"), key=key
    )
    bookings = coming_bookings(seat)
    if "give_up" in request.POST:
        end_standing_seat(seat)
        messages.success(request, _("Your standing seat has ended, and its dates are canceled."))
        return redirect(seat.venue)
    if request.method == "POST":
        with refusals_flashed(request):
            step = "skip" if "skip" in request.POST else "come"
            for booking in bookings.filter(pk=posted_id(request, step)):
                if step == "skip":
                    cancel(booking, quietly=True)
                else:
                    come_after_all(booking)
        return redirect(seat)
    context = {"seat": seat, "venue": seat.venue, "bookings": _without_replaced(list(bookings))}
    return render(request, "regulars/standing_seat.html", context)


def _without_replaced(bookings: list[Booking]) -> list[Booking]:
    """Leave out a canceled date if the series has a night on that day again."""
    held = {each.event.local_start.date() for each in bookings if not each.event.is_cancelled}
    return [
        each
        for each in bookings
        if not (each.event.is_cancelled and each.event.local_start.date() in held)
    ]
