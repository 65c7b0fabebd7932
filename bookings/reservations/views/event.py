"""Serve an event's page, where people book."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from bookings.events.access import invitation_of, public_event
from bookings.events.capacity import occupancy_of
from bookings.events.models import Event, Invitation
from bookings.reservations.access import staff_member
from bookings.reservations.booking import book
from bookings.reservations.earlier_bookings import booking_of, earlier_booking, unpaid_hold
from bookings.reservations.emails.notices import resend, resend_all
from bookings.reservations.floods import check_booking_rate
from bookings.reservations.forms import AddressForm, BookingForm
from bookings.reservations.late_cancellations import booking_to_get_back
from bookings.reservations.lookups import party_of, ticket_by_key
from bookings.reservations.models import ACTIVE, Booking, Ticket
from bookings.reservations.party_changes import correct_party
from bookings.reservations.payment_hooks import HOLD_COOKIE, payment_provider
from bookings.reservations.previews import preview_bill
from bookings.reservations.refilling import fields_of
from bookings.reservations.views.going_back import (
    booking_to_correct,
    corrected_already,
    just_booked,
    remember_form,
)
from bookings.reservations.views.page_cache import crowd
from core.double_taps.middleware import handles_repeats
from core.limits.networks import network_of
from core.ui.forms import bind_form, refusals_shown_on


@handles_repeats
def event_page(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """Show an event and take a booking. Strangers in a crowd share one rendering of the page."""

    def for_anyone(csrf_token: str, nonce: str) -> HttpResponse:
        event = public_event(request, event_id)
        form = BookingForm(event=event, initial={"nonce": nonce})
        return _render_event_page(request, event, form, csrf_token=csrf_token)

    return crowd.page(request, for_anyone) or _page_for_one_visitor(request, event_id)


def _page_for_one_visitor(request: HttpRequest, event_id: UUID) -> HttpResponse:
    event = public_event(request, event_id)
    invitation = invitation_of(request, event)
    if invitation and (used := invitation.bookings.filter(status__in=ACTIVE).first()):
        return redirect(used)
    initial = _known_already(request, event, invitation)
    form = bind_form(BookingForm, request, event=event, initial=initial)
    if form.is_valid() and (page := _check_first(request, event, form)):
        return page
    is_new = form.is_valid() and "another" not in request.POST
    gone_back = is_new and booking_to_correct(request, event, form)
    if is_new and "correct" in request.POST:
        with refusals_shown_on(form):
            if corrected := _correct(request, event, form, gone_back or None):
                return redirect(corrected)
    booked_before = is_new and not gone_back and _resend_existing_ticket(event, form)
    if form.is_valid() and not (booked_before or gone_back):
        with refusals_shown_on(form):
            return _book(request, event, form, invitation)
    did_not_fit = any(form.has_error(name, "sold_out") for name in form.errors)
    return _render_event_page(
        request,
        event,
        form,
        booked_before=booked_before,
        gone_back=gone_back,
        would_book_twice=bool(booked_before or gone_back),
        did_not_fit=did_not_fit,
        held=_held_ticket(request, event),
    )


def _known_already(
    request: HttpRequest, event: Event, invitation: Invitation | None
) -> dict[str, object]:
    """Return what the form starts with: an order that she left at Stripe, or whom it invites."""
    last = _ticket_taken_to_stripe(request, event) if event.has_price_list else None
    if last and last.booking.was_never_paid:
        return fields_of(last.booking)
    return {"name": invitation.name, "email": invitation.email} if invitation else {}


def _check_first(request: HttpRequest, event: Event, form: BookingForm) -> HttpResponse | None:
    """Check a valid form's code and order, and return a page if there is more for her to see.

    Without JavaScript, that is how she gets her total, and the questions for her guests.
    """
    has_more = event.is_paid_first or form.code or form.goods or form.has_unseen_questions
    if not has_more or earlier_booking(event, form.request_id):
        return None
    if event.is_paid_first:
        _replace_unpaid_hold(request, event, form)
    with refusals_shown_on(form):
        seats = form.party.seats if event.is_paid_first else 0
        payment_provider().check_code(event, form.code, network_of(request), seats)
        bill = preview_bill(event, form.party, form.code) if form.goods else None
        is_unseen = bill and (bill.total != form.cleaned_data["total"] or "review" in request.POST)
        if is_unseen or form.has_unseen_questions:
            more = {"bill": bill, "reviewing": True, "waits": "waitlist" in request.POST}
            return _render_event_page(request, event, form, False, **more)
    return None


def _book(
    request: HttpRequest, event: Event, form: BookingForm, invitation: Invitation | None
) -> HttpResponse:
    """Book the form's party, and send her on to her ticket or to pay."""
    booking = book(
        event,
        form.party,
        request_id=form.request_id,
        form_id=form.cleaned_data["nonce"],
        network=check_booking_rate(request, form.party.email),
        waitlist="waitlist" in request.POST,
        invitation=invitation,
        by=staff_member(request, event),
        code=form.code,
        total=form.total_seen,
    )
    checkout = booking.awaits_payment and payment_provider().check_out(booking, code=form.code)
    return remember_form(request, redirect(checkout or party_of(booking.pk)[0]), form)


def _correct(
    request: HttpRequest, event: Event, form: BookingForm, booking: Booking | None
) -> Booking | None:
    """Correct her booking and return it. A second tap finds it corrected already."""
    if booking is None:
        return corrected_already(request, event, form)
    check_booking_rate(request, form.party.email)
    by = staff_member(request, event)
    return correct_party(booking, form.party, by=by, code=form.code, total=form.total_seen)


def _ticket_taken_to_stripe(request: HttpRequest, event: Event) -> Ticket | None:
    key = request.COOKIES.get(HOLD_COOKIE, "")
    ticket = ticket_by_key.first(key) if key.isalnum() else None
    return ticket if ticket and ticket.event == event else None


def _held_ticket(request: HttpRequest, event: Event) -> Ticket | None:
    ticket = _ticket_taken_to_stripe(request, event)
    return ticket if ticket and ticket.booking.awaits_payment else None


def _replace_unpaid_hold(request: HttpRequest, event: Event, form: BookingForm) -> None:
    """End her earlier unpaid hold.

    Someone who comes back from Stripe and changes the form means this booking to replace that one.
    """
    hold = unpaid_hold(event, form.cleaned_data["nonce"], form.party)
    if (hold := hold or just_booked(request, event, form)) and hold.awaits_payment:
        payment_provider().back_out(hold)


def _render_event_page(
    request: HttpRequest, event: Event, form: BookingForm, did_not_fit: bool = False, **more: object
) -> HttpResponse:
    occupancy = occupancy_of(event)
    if form.goods:
        form.goods.would_wait = occupancy.is_full
    pays_on_an_offer = event.is_paid_first and occupancy.is_full
    context = {
        "event": event,
        "venue": event.venue,
        "occupancy": occupancy,
        "form": form,
        "did_not_fit": did_not_fit,
        "missed_the_last_seat": did_not_fit and occupancy.is_full,
        "could_book_fewer": did_not_fit and not occupancy.is_full,
        "asks_for_promo_code": "code" in form.fields and not pays_on_an_offer,
    }
    return render(request, "reservations/event.html", {**context, **more})


def _resend_existing_ticket(event: Event, form: BookingForm) -> Booking | None:
    """Resend and return the booking that she already has, if any.

    Someone who fills in the form again has most likely lost her ticket. One who canceled too late
    for a refund would pay twice.
    """
    party = form.party
    booking = booking_of(event, party) or booking_to_get_back(event, party.name, party.email)
    if booking is None or earlier_booking(event, form.request_id):
        return None
    resend(booking)
    return booking


def lost_ticket(request: HttpRequest) -> HttpResponse:
    """Email an address its tickets again.

    The answer is the same for any address, so it tells nobody who has booked.
    """
    form = bind_form(AddressForm, request)
    if form.is_valid():
        resend_all(form.cleaned_data["email"])
    return render(request, "reservations/lost_ticket.html", {"form": form})
