"""Serve the page where a booker changes her party, or hands her seat to a substitute."""

from contextlib import suppress
from uuid import UUID, uuid4

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bookings.events.capacity import occupancy_of
from bookings.reservations.access import (
    check_may_refund,
    is_kept_from_card_money,
    refund_words_since,
    staff_member,
)
from bookings.reservations.bills import (
    bill_of,
    is_an_earlier_bookers_gift,
)
from bookings.reservations.floods import check_booking_rate
from bookings.reservations.forms import CodeForm, NamesForm, SubstituteForm
from bookings.reservations.gifts import gifts_she_keeps
from bookings.reservations.models import Booking, Status, Ticket
from bookings.reservations.orders import Seats, check_whole_tickets, more_seats
from bookings.reservations.party_changes import (
    add_seats,
    drop_guests,
    hand_over,
    pays_to_grow,
    rename_guests,
    use_code,
)
from bookings.reservations.payment_hooks import payment_provider
from bookings.reservations.views.ticket import start_paying, with_ticket
from bookings.reservations.waitlist import lock_booking
from core.accounts.models import User
from core.limits.networks import network_of
from core.refusal import Invalid, Refused
from core.ui.confirming import Confirmation
from core.ui.forms import bind_form_for_button, posted_id, refusals_flashed, refusals_shown_on
from core.ui.money import format_money


@with_ticket
def change(request: HttpRequest, ticket: Ticket) -> HttpResponse:
    """Let the booker rename, add or drop guests, or hand her seat to a substitute."""
    booking, event = ticket.booking, ticket.event
    if ticket.position:
        raise Http404
    if not booking.can_be_changed:
        return redirect(ticket)
    by = staff_member(request, event)
    tickets = list(booking.tickets.select_related("player", "kind"))
    by_staff = by is not None
    names = bind_form_for_button("party", NamesForm, request, tickets=tickets)
    substitute = bind_form_for_button("hand_over", SubstituteForm, request)
    promo = bind_form_for_button("use_code", CodeForm, request)
    if promo.is_valid():
        with refusals_shown_on(promo):
            payment_provider().check_code(event, promo.cleaned_data["code"], network_of(request), 0)
            use_code(booking, promo.cleaned_data["code"], by=by)
            messages.success(request, _("The promo code is on your bill."))
            return redirect(ticket)
    if names.is_valid():
        with refusals_shown_on(names):
            return _change_party(request, ticket, names, by)
    if substitute.is_valid():
        with refusals_shown_on(substitute):
            check_booking_rate(request, substitute.cleaned_data["email"])
            if booking.has_card_money and by and substitute.cleaned_data["email"] == by.email:
                check_may_refund(request, booking)  # The booking would be hers to cancel.
            hand_over(ticket, **substitute.cleaned_data, by=by)
            return redirect(ticket)
    may_grow = by_staff or (event.takes_bookings and booking.seats < event.largest_party)
    may_see_money = not is_kept_from_card_money(request, booking)
    left = occupancy_of(event).left + booking.extra_seats
    context = {
        "ticket": ticket,
        "booking": booking,
        "event": event,
        "venue": event.venue,
        "pays_to_grow": not by_staff and pays_to_grow(booking),
        "kept": payment_provider().kept_for(booking) if may_see_money else 0,
        "extras": range(1, min(left, event.largest_party - booking.seats) + 1),
        "names": names,
        "substitute": substitute,
        "may_grow": may_grow,
        "promo": promo if promo.is_bound or _could_use_a_code(booking, tickets) else None,
        "next_seat": _next_seat(booking, by_staff) if may_grow else None,
        "has_room": booking.status == Status.WAITING or left > 0,
        "new_id": uuid4(),
        "is_wanted": event.bookings.filter(status=Status.WAITING).exclude(pk=booking.pk).exists(),
        "needs_a_manager": booking.has_card_money and not may_see_money,
        **_ways_to_leave(booking, tickets),
        **_seats_to_give_up(booking, tickets[1:], by_staff),
    }
    return render(request, "reservations/change.html", context)


def _ways_to_leave(booking: Booking, tickets: list[Ticket]) -> dict[str, object]:
    """Return whether the booker may hand her seat on or cancel, and what goes with her seat."""
    kept = gifts_she_keeps(booking) if booking.event.has_price_list else []
    lines = [each for each in bill_of(booking) if each.purchase]
    by_card = [e.purchase for e in lines if e.purchase and e.is_gift and e.purchase not in kept]
    earlier = list(filter(is_an_earlier_bookers_gift, by_card))
    return {
        "keeps_a_gift": bool(kept),
        "gave_by_card": len(by_card) > len(earlier),
        "has_an_earlier_gift": bool(earlier),
        "goes_with_it": [each.words for each in lines if not each.is_gift],
        "may_hand_over": booking.is_confirmed and not tickets[0].checked_in_at,
        "has_arrived": any(each.checked_in_at for each in tickets),
    }


def _seats_to_give_up(booking: Booking, guests: list[Ticket], by_staff: bool) -> dict[str, object]:
    """Return the guests whose seats can be given up alone, and those whose can with others."""

    def can_go(seats: list[Ticket]) -> bool:
        with suppress(Refused):
            if not by_staff:
                check_whole_tickets(booking, seats)
            return True
        return False

    free = [e for e in guests if not e.checked_in_at and (by_staff or not e.is_paid_at_the_door)]
    alone, together = [], []
    for kind in dict.fromkeys(each.kind for each in free):
        seats = [each for each in free if each.kind == kind]
        alone += seats if can_go(seats[:1]) else []
        together += seats if can_go(seats[: kind.seats if kind else 1]) else []
    return {
        "may_go_alone": alone,
        "may_go_together": [each for each in free if each in together],
        "some_must_stay": not by_staff and len(alone) < len(guests),
    }


def _could_use_a_code(booking: Booking, tickets: list[Ticket]) -> bool:
    """Return whether to ask for a code here. A checkout asks for its own."""
    event = booking.event
    has_full_price = any(each.due and not each.discount for each in tickets)
    return has_full_price and not event.is_paid_first and payment_provider().has_codes(event)


def _next_seat(booking: Booking, by_staff: bool) -> Seats | None:
    """Return one more seat as it would be priced now, or None if none is on sale."""
    with suppress(Refused):
        return more_seats(booking, 1, by_staff=by_staff)
    return None


def _change_party(
    request: HttpRequest, ticket: Ticket, names: NamesForm, by: User | None
) -> HttpResponse:
    """Save the names, and then do what the posted button says.

    Every button saves the names, so that nothing typed is lost.
    """
    booking = ticket.booking
    rename_guests(booking, names.names, by=by)
    if "pay" in request.POST:
        return start_paying(request, ticket)
    if not {"add", "drop", "drop_ticked"} & request.POST.keys():
        messages.success(request, _("The names are saved."))
        return redirect(ticket)
    with refusals_flashed(request):
        if "add" in request.POST:
            add_seats(booking, [posted_id(request, "add")], by_staff=by is not None, by=by)
            messages.success(request, _seat_added(booking))
        elif question := _give_up_seats(request, booking, by):
            return question
    return redirect("change_booking", ticket.key)


def _seat_added(booking: Booking) -> str:
    if not (booking.event.is_paid_first and booking.is_confirmed and booking.owed):
        return _("A seat is added.")
    owed = {"amount": format_money(booking.owed, booking.event)}
    return _("A seat is added. %(amount)s is still to pay, as the ticket shows.") % owed


@transaction.atomic
def _give_up_seats(request: HttpRequest, booking: Booking, by: User | None) -> HttpResponse | None:
    """Give up the posted seats at once. If the venue would keep their money, first ask her."""
    lock_booking(booking)
    ids = _posted_ids(request, "ticked" if "drop_ticked" in request.POST else "drop")
    if by_card := any(each.has_card_money for each in booking.tickets.filter(pk__in=ids)):
        check_may_refund(request, booking)
    before, kept = payment_provider().refunds_so_far(booking), payment_provider().kept_for(booking)
    count = drop_guests(booking, ids, even_if_paid=by is not None, by=by) or len(ids)
    done = ngettext("That seat is given up.", "Those %(count)s seats are given up.", count)
    money = refund_words_since(booking, before) if by_card else []
    # A program that posts the form as 0.1.0 had it expects no question.
    if request.POST["party"] == "asks" and payment_provider().kept_for(booking) > kept:
        question = ngettext("Give up this seat?", "Give up these seats?", count)
        asking = Confirmation(
            question, money, ngettext("Yes, give it up", "Yes, give them up", count)
        )
        if page := asking.roll_back_and_ask(request, request.path, venue=booking.venue):
            return page
    said = [done % {"count": count}, *money]
    if by and booking.to_give_back:
        amount = format_money(booking.to_give_back, booking.event)
        said.append(_("The door has %(amount)s to give back.") % {"amount": amount})
    messages.success(request, " ".join(said))
    return None


def _posted_ids(request: HttpRequest, name: str) -> list[UUID]:
    try:
        return [forms.UUIDField().clean(each) for each in request.POST.getlist(name) or [""]]
    except forms.ValidationError as error:
        raise Invalid(name, _("Check each seat that you want to give up.")) from error
