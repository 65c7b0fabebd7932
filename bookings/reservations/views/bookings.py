"""Serve an event's bookings and waitlist, for staff."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from bookings.events.access import staff_event
from bookings.events.capacity import occupancy_of
from bookings.reservations import floods
from bookings.reservations.booking import book, cancel, reinstate, seat_for_free, seat_now
from bookings.reservations.exporting import guest_rows
from bookings.reservations.forms import BookingForm
from bookings.reservations.models import Booking, Status
from bookings.reservations.payment_hooks import payment_provider
from core.sheets.writing import MEDIA_TYPES, download
from core.ui.forms import bind_form, refusals_flashed, refusals_shown_on
from core.venues.access import get_for_staff_or_404
from core.venues.models import Role


@never_cache
@login_required
def bookings(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """List an event's bookings, grouped by status."""
    event = staff_event(request, event_id)
    everyone = list(event.bookings.prefetch_related("tickets__player").order_by("-created_at"))
    confirmed = [each for each in everyone if each.is_confirmed]
    paying = [each for each in everyone if each.awaits_payment]
    in_line = [e for e in everyone if e.is_active and not (e.is_confirmed or e.awaits_payment)]
    context = {
        "event": event,
        "venue": event.venue,
        "occupancy": occupancy_of(event),
        "booked": sum(each.seats for each in confirmed),
        "count": len(everyone),
        "suspects": floods.suspects(event),
        "vouched_for": sum(each.vouched_for and each.is_active for each in everyone),
        "groups": [
            (_("Waitlist"), sorted(in_line, key=lambda each: each.place or 0)),
            (_("Paying now"), paying),
            (_("Booked"), confirmed),
            (_("Cancelled or expired"), [each for each in everyone if not each.is_active]),
        ],
    }
    return render(request, "reservations/bookings.html", context)


@login_required
@require_POST
def booking_step(request: HttpRequest, booking_id: UUID) -> HttpResponse:
    """Cancel a booking, restore it, seat it or make it free, as the posted button says."""
    booking = get_for_staff_or_404(
        request, Booking.objects.select_related("event__venue"), Role.HOST, pk=booking_id
    )
    steps = {"cancel": cancel, "restore": reinstate, "seat": seat_now, "free": seat_for_free}
    with refusals_flashed(request):
        for step in steps.keys() & request.POST.keys():
            messages.success(request, _status_message(steps[step](booking)))
    return redirect("bookings", booking.event_id)


@login_required
@require_POST
def clear_bookings(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """Cancel the ticked suspects, or mark suspects as real, or undo that marking.

    Those that were shown and left unticked count as real, and are not shown again.
    """
    event = staff_event(request, event_id)
    ids = {str(pk): pk for pk in event.bookings.values_list("pk", flat=True)}
    shown, ticked = (
        {ids[each] for each in request.POST.getlist(name) if each in ids}
        for name in ("shown", "ticked")
    )
    if "doubt" in request.POST:
        floods.undo_vouching(event)
    elif "clear" in request.POST:
        done = _("Bookings cancelled: %(count)s. You can restore any below.")
        messages.success(request, done % {"count": floods.cancel_suspects(event, ticked)})
    floods.vouch_for(event, shown - ticked if "clear" in request.POST else shown)
    return redirect("bookings", event_id)


@login_required
def take_booking(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """Let staff book a party, as when someone telephones."""
    event = staff_event(request, event_id)
    form = bind_form(BookingForm, request, event=event, by_staff=True)
    if form.is_valid():
        with refusals_shown_on(form):
            booking = book(
                event,
                form.party,
                request_id=form.request_id,
                by_staff=True,
                free=form.cleaned_data.get("free", False),
                waitlist=True,
            )
            messages.success(request, _status_message(booking))
            return redirect("bookings", event_id)
    context = {"form": form, "event": event, "venue": event.venue, "occupancy": occupancy_of(event)}
    return render(request, "reservations/take_booking.html", context)


@never_cache
@login_required
def export(request: HttpRequest, event_id: UUID, kind: str) -> HttpResponse:
    """Return the guest list as a spreadsheet."""
    event = staff_event(request, event_id)
    if kind not in MEDIA_TYPES:
        raise Http404
    name = slugify(f"{event.title} {event.local_start:%Y-%m-%d}")
    return download(name, kind, guest_rows(event))


def _status_message(booking: Booking) -> str:
    sentences: dict[str, str] = {
        Status.CONFIRMED: _("%(name)s is booked."),
        Status.WAITING: _("There is no room, so %(name)s is on the waitlist."),
        Status.OFFERED: _("%(name)s has an offer."),
        Status.HELD: _("A seat is kept for %(name)s."),
        Status.CANCELLED: _("%(name)s’s booking is cancelled. You can restore it below."),
        Status.EXPIRED: _("%(name)s’s offer has run out."),
    }
    money = payment_provider().money_words(booking)
    if money and not booking.is_active:
        money.append(_("Restoring it within five minutes stops any refund."))
    return " ".join([sentences[booking.status] % {"name": booking.name}, *money])
