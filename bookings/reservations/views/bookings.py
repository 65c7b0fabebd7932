"""Serve an event's bookings and waitlist, for staff."""

from contextlib import suppress
from urllib.parse import urlencode
from uuid import UUID

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from bookings.events.access import staff_event
from bookings.events.capacity import occupancy_of
from bookings.events.models import Event
from bookings.reservations import floods
from bookings.reservations.booking import book, cancel, reinstate, seat_for_free, seat_now
from bookings.reservations.checkin import give_free
from bookings.reservations.exporting import guest_rows
from bookings.reservations.finding import PARTIES_ON_A_PAGE, parties_called, whole_parties
from bookings.reservations.forms import BookingForm
from bookings.reservations.late_cancellations import booking_to_get_back
from bookings.reservations.leaving_guests import guests_seated_elsewhere
from bookings.reservations.log_actions import GUEST_LIST_DOWNLOADED
from bookings.reservations.models import Booking, Status
from bookings.reservations.party_changes import correct_party
from bookings.reservations.views.booking_messages import free_words, return_words, status_message
from bookings.reservations.views.going_back import (
    booking_to_correct,
    corrected_already,
    just_booked,
    remember_form,
)
from bookings.reservations.waitlist import empty_seats, lock_booking
from core.accounts.models import user_of
from core.audit.recording import record
from core.mail.refusals import refused_among
from core.refusal import Refused
from core.sheets.writing import MEDIA_TYPES, download
from core.ui.forms import bind_form, refusals_flashed, refusals_shown_on
from core.ui.paging import page_of, searched_for
from core.venues.access import get_for_staff_or_404
from core.venues.models import Role

TO_GROUP_THEM = ("event", "status", "seats", "place", "unasked", "vouched_for", "vouched_at")


@never_cache
@login_required
def bookings(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """List an event's bookings, grouped by status."""
    event = staff_event(request, event_id)
    everyone = list(event.bookings.only(*TO_GROUP_THEM).order_by("-created_at"))
    typed = searched_for(request)
    found = parties_called(event, typed, by_email_too=True) if typed else None
    in_order = [each.pk for _title, group in _groups(everyone) for each in group]
    listed = [pk for pk in in_order if found is None or pk in found]
    page = page_of(request, listed, PARTIES_ON_A_PAGE)
    shown = list(whole_parties(event, list(page)).order_by("-created_at"))
    confirmed = [each for each in everyone if each.is_confirmed]
    vouched = [each for each in everyone if each.vouched_for and each.is_active]
    last_vouched_at = max((each.vouched_at for each in vouched if each.vouched_at), default=None)
    context = {
        "event": event,
        "venue": event.venue,
        "empty_seats": empty_seats(event),
        "kept": event.kept_seats.filter(until__gt=timezone.now()).order_by("until"),
        "booked": sum(each.seats for each in confirmed),
        "count": len(everyone),
        "suspects": floods.suspects(event),
        "vouched_for": sum(each.vouched_at == last_vouched_at for each in vouched),
        "last_vouched_at": last_vouched_at.isoformat() if last_vouched_at else "",
        "groups": _groups(shown),
        "page": page,
        "typed": typed,
        "is_searched_here": bool(typed) or len(everyone) > PARTIES_ON_A_PAGE,
        "refused": refused_among(each.email for each in shown),
    }
    return render(request, "reservations/bookings.html", context)


def _groups(everyone: list[Booking]) -> list[tuple[str, list[Booking]]]:
    in_line = [e for e in everyone if e.is_active and not (e.is_confirmed or e.awaits_payment)]
    return [
        (_("Waitlist"), sorted(in_line, key=lambda each: each.place or 0)),
        (_("Paying now"), [each for each in everyone if each.awaits_payment]),
        (_("Booked"), [each for each in everyone if each.is_confirmed]),
        (_("Supporters, with no seat"), [each for each in everyone if each.is_supporter]),
        (_("Canceled or expired"), [e for e in everyone if not e.has_open_bill]),
    ]


@login_required
@require_POST
def booking_step(request: HttpRequest, booking_id: UUID) -> HttpResponse:
    """Cancel a booking, restore it, seat it or make it free, as the posted button says.

    The button's value is the status that its page showed.
    """
    booking = get_for_staff_or_404(
        request, Booking.objects.select_related("event__venue"), Role.HOST, pk=booking_id
    )
    steps = {"cancel": cancel, "restore": reinstate, "seat": seat_now, "free": seat_for_free}
    with refusals_flashed(request), transaction.atomic():
        for step in steps.keys() & request.POST.keys():
            lock_booking(booking)
            if request.POST[step] in Status.values and request.POST[step] != booking.status:
                changed = _("Nothing was done, because that booking had changed.")
                raise Refused("stale", f"{changed} {status_message(request, booking)}")
            seats, was_canceled = booking.event.seats, booking.status == Status.CANCELLED
            leaving = guests_seated_elsewhere(booking) if step != "cancel" else []
            steps[step](booking, by=user_of(request))
            said = [status_message(request, booking, seats)]
            said += return_words(booking, leaving) if was_canceled and booking.is_active else []
            said += [free_words(booking)] if step == "free" else []
            messages.success(request, " ".join(said))
    if "at_the_door" in request.POST and booking.is_confirmed:
        door = reverse("manage_event", args=[booking.event_id])
        return redirect(f"{door}?{urlencode({'name': booking.name})}")
    where_she_was = f"?{request.GET.urlencode()}" if request.GET else ""
    return redirect(reverse("bookings", args=[booking.event_id]) + where_she_was)


@login_required
@require_POST
def clear_bookings(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """Cancel the checked suspects, or mark suspects as real, or undo that marking.

    Those that were shown and left unticked count as real, and are not shown again.
    """
    event, by = staff_event(request, event_id), user_of(request)
    ids = {str(pk): pk for pk in event.bookings.values_list("pk", flat=True)}
    shown, ticked = (
        {ids[each] for each in request.POST.getlist(name) if each in ids}
        for name in ("shown", "ticked")
    )
    with transaction.atomic(), suppress(forms.ValidationError):
        if "doubt" in request.POST:
            at = forms.DateTimeField(required=False).clean(request.POST["doubt"])
            floods.undo_vouching(event, at, by=by)
        elif "clear" in request.POST:
            done = _("Bookings canceled: %(count)s. You can restore any below.")
            count = floods.cancel_suspects(event, ticked, by=by)
            messages.success(request, done % {"count": count})
        floods.vouch_for(event, shown - ticked if "clear" in request.POST else shown, by=by)
    return redirect("bookings", event_id)


@login_required
def take_booking(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """Let staff book a party, as when someone telephones."""
    event = staff_event(request, event_id)
    form = bind_form(BookingForm, request, event=event, by_staff=True)
    earlier = paid = None
    if form.is_valid() and "another" not in request.POST:
        earlier = booking_to_correct(request, event, form) or just_booked(request, event, form)
        earlier = earlier or corrected_already(request, event, form)
        paid = None if earlier else booking_to_get_back(event, form.party.name)
    if form.is_valid() and not paid and (not earlier or "correct" in request.POST):
        with refusals_shown_on(form):
            booking = _correct(request, earlier, form) if earlier else _book(request, event, form)
            messages.success(request, status_message(request, booking))
            response = redirect("bookings", event_id)
            return response if earlier else remember_form(request, response, form)
    context = {"form": form, "event": event, "venue": event.venue, "occupancy": occupancy_of(event)}
    context |= {"earlier": earlier, "paid": paid}
    return render(request, "reservations/take_booking.html", context)


def _book(request: HttpRequest, event: Event, form: BookingForm) -> Booking:
    return book(
        event,
        form.party,
        request_id=form.request_id,
        form_id=form.cleaned_data["nonce"],
        by_staff=True,
        free=form.cleaned_data.get("free", False),
        waitlist=True,
        code=form.code,
        by=user_of(request),
    )


@transaction.atomic
def _correct(request: HttpRequest, booking: Booking, form: BookingForm) -> Booking:
    by = user_of(request)
    if booking.request_digest != form.party.digest:
        correct_party(booking, form.party, by_staff=True, by=by, code=form.code)
    if form.cleaned_data.get("free"):
        give_free(booking.tickets.all(), by=by)
    return booking


@never_cache
@login_required
def export(request: HttpRequest, event_id: UUID, kind: str) -> HttpResponse:
    """Return the guest list as a spreadsheet."""
    event = staff_event(request, event_id)
    if kind not in MEDIA_TYPES:
        raise Http404
    name = slugify(f"{event.title} {event.local_start:%Y-%m-%d}")
    record(user_of(request), GUEST_LIST_DOWNLOADED, event)
    return download(name, kind, guest_rows(event))
