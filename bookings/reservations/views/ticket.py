"""Serve a ticket's link, and what its holder can do there. Opening it changes nothing."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from uuid import UUID, uuid4

from django import forms
from django.contrib import messages
from django.core.exceptions import NON_FIELD_ERRORS
from django.db import transaction
from django.db.models import prefetch_related_objects
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from bookings.events import calendar
from bookings.events.capacity import occupancy_of
from bookings.events.models import Admission
from bookings.reservations import log_actions
from bookings.reservations.access import (
    check_may_refund,
    is_kept_from_card_money,
    refund_words,
    refund_words_since,
    staff_member,
)
from bookings.reservations.answers import lacks_answers
from bookings.reservations.bills import (
    Bill,
    bill_of,
    is_an_earlier_bookers_gift,
    owed_back,
    ran_out,
)
from bookings.reservations.booking import accept, cancel, decline
from bookings.reservations.floods import check_booking_rate
from bookings.reservations.forms import CodeForm, NamesForm, PayForm, SubstituteForm
from bookings.reservations.gifts import gifts_she_keeps, kept_gifts
from bookings.reservations.going import show_as_going
from bookings.reservations.lookups import party_of, ticket_by_key
from bookings.reservations.models import Booking, Status, Ticket
from bookings.reservations.orders import Seats, check_whole_tickets, more_seats
from bookings.reservations.party_changes import (
    add_seats,
    drop_guests,
    hand_over,
    rename_guests,
    use_code,
)
from bookings.reservations.payment_hooks import payment_provider
from bookings.reservations.waitlist import lock_booking
from core.accounts.models import User
from core.audit.recording import record
from core.limits.networks import network_of
from core.offline.caching import render_for_offline
from core.refusal import Invalid, Refused
from core.ui.forms import bind_form_for_button, posted_id, refusals_flashed, refusals_shown_on
from core.ui.money import format_money
from core.venues.access import is_staff


def with_ticket(view: Callable[[HttpRequest, Ticket], HttpResponse]) -> Callable[..., HttpResponse]:
    """Wrap a view so that it gets the ticket whose key is in the URL.

    A link that was handed on, or that is no ticket, gets a page that says so.
    """

    @wraps(view)
    def with_ticket(request: HttpRequest, key: str) -> HttpResponse:
        if ticket := ticket_by_key.first(key):
            return view(request, ticket)
        if handed := Ticket.objects.with_related().filter(former_key=key).first():
            context = {
                "ticket": handed,
                "event": handed.event,
                "venue": handed.venue,
                "gifts": kept_gifts(handed.booking, key),
            }
            return render(request, "reservations/handed_over.html", context)
        return render(request, "reservations/no_ticket.html", status=404)

    return never_cache(with_ticket)


@with_ticket
def ticket_page(request: HttpRequest, ticket: Ticket) -> HttpResponse:
    booking, event = ticket.booking, ticket.event
    form = bind_form_for_button("name_me", NamesForm, request, tickets=[ticket])
    if form.is_valid() and ticket.unnamed:
        with refusals_shown_on(form):
            rename_guests(booking, form.names, by=staff_member(request, event))
            return redirect(ticket)
    if form.has_error(NON_FIELD_ERRORS, "stale"):
        messages.error(request, _("Someone else has put a name on this ticket, so it was kept."))
    party = party_of(booking.pk)
    guests = party[1:] if ticket.position == 0 else []
    for each in party:
        each.booking = booking
    context = {
        "ticket": ticket,
        "booking": booking,
        "event": event,
        "venue": event.venue,
        "form": form,
        "guests": guests,
        "shows_guest_links": bool(guests) and ticket.is_valid,
        **_money_context(ticket, party),
        "owed_back": "" if ticket.position else owed_back(booking),
        "why_she_owes": _why_she_owes(request, ticket),
        "may_answer": booking.is_active and event.is_ahead and _has_questions(ticket),
        "lacks_answers": lacks_answers(booking, [ticket, *guests], as_booker=not ticket.position),
        "lacks_her_own": lacks_answers(booking, [ticket], as_booker=not ticket.position),
        "at_the_door": is_staff(request, event),
        "another_day": event.local_start.date() != event.venue.today()
        and not event.starts_at < timezone.now() < event.ends_at,
    }
    # The door's phone opens everyone's ticket, and must not keep them.
    show = render if context["at_the_door"] else render_for_offline
    return show(request, "reservations/ticket.html", context)


@require_POST
@with_ticket
def going(request: HttpRequest, ticket: Ticket) -> HttpResponse:
    """Name her on the event's page, or take her name off it."""
    with refusals_flashed(request):
        show_as_going(ticket, "show" in request.POST)
    return redirect(f"{ticket.get_absolute_url()}#going")


def _bill_for(ticket: Ticket, party: list[Ticket]) -> Bill | None:
    """Return the bill for a booker's ticket, unless it is only seats at the night's one price."""
    booking, event = ticket.booking, ticket.event
    is_on = booking.has_open_bill and not event.is_cancelled
    is_itemized = event.has_price_list or any(each.discount for each in party)
    if ticket.position or booking.imported or not (is_on and is_itemized):
        return None
    prefetch_related_objects([booking], "tickets__kind", "purchases")
    return Bill(event, bill_of(booking))


def _money_context(ticket: Ticket, party: list[Ticket]) -> dict[str, object]:
    """Return what a ticket shows of money. A guest sees only what her own seat owes."""
    booking, event, bill = ticket.booking, ticket.event, _bill_for(ticket, party)
    is_guest, owes = bool(ticket.position), bill.due if bill else sum(e.due for e in party)
    if is_guest:
        owes = ticket.due
    has_paid_alone = ticket.paid is not None and not bill and (is_guest or len(party) == 1)
    due = owes - bill.due_for_chances if bill else owes
    return {
        "bill": bill,
        "is_paid_up": has_paid_alone or (event.has_prices and not owes),
        "amount_due": due,
        "pays_by_link": due and event.entry == Admission.LINK and not booking.imported,
        "guest_owes": is_guest and event.has_price_list and due and not booking.imported,
        "ran_out": ran_out(booking) if bill else [],
        "has_door_receipt": bill and any(each.door_money for each in bill.lines),
        "may_change_order": event.has_price_list and booking.stands and event.is_ahead,
    }


def _why_she_owes(request: HttpRequest, ticket: Ticket) -> list[str]:
    """Return what became of the card payments, if the booker's own seat is to be paid for."""
    booking = ticket.booking
    is_due = not ticket.position and booking.is_confirmed and booking.stands and ticket.due
    return refund_words(request, booking) if is_due and ticket.venue.takes_card_payments else []


def _has_questions(ticket: Ticket) -> bool:
    """Return whether a ticket leads to its answers. Plain questions are asked only at booking."""
    event = ticket.event
    if ticket.position:
        return any(each.each_guest for each in event.asked)
    return bool(event.question_options or (event.questions and event.has_price_list))


@with_ticket
def ticket_calendar(request: HttpRequest, ticket: Ticket) -> HttpResponse:
    return calendar.download(request, ticket.event)


@require_POST
@with_ticket
def answer(request: HttpRequest, ticket: Ticket) -> HttpResponse:
    """Take the booker's answer: accept or decline seats, pay, back out of paying, or cancel."""
    if ticket.position:
        raise Http404
    if "pay" in request.POST or ("yes" in request.POST and ticket.event.is_paid_first):
        return _pay(request, ticket)
    booking, by = ticket.booking, staff_member(request, ticket.event)
    if "yes" in request.POST and not booking.awaits_payment:
        accept(booking, by=by)
    elif "back_out" in request.POST:
        _back_out(booking, by)
    elif ticket.event.booking_closed:
        messages.error(request, _("The game has started. Ask the host to change this."))
    elif "decline" in request.POST:
        if decline(booking, by=by).is_confirmed:
            messages.info(request, _("You had said yes already. To cancel, use Change or cancel."))
    elif "no" in request.POST:
        with refusals_flashed(request):
            _cancel(request, booking, by)
    return redirect(ticket)


@transaction.atomic
def _cancel(request: HttpRequest, booking: Booking, by: User | None) -> None:
    """Cancel a booking from its ticket. The button's value is the seats that it showed."""
    lock_booking(booking)
    if not booking.is_active:
        return
    if booking.tickets.exclude(checked_in_at=None).exists():
        reason = _("Someone in your party is checked in. Ask the host to change this.")
        raise Refused("ticket_in_use", reason)
    if (saw := request.POST["no"]).isdecimal() and saw != str(booking.seats):
        reason = _("Nothing was canceled, because your party has changed since that page opened.")
        raise Refused("stale", reason)
    if booking.has_card_money:
        check_may_refund(request, booking)
    cancel(booking, by=by)


def _back_out(booking: Booking, by: User | None) -> None:
    """End a checkout. That calls Stripe, so it cannot share a transaction with its record."""
    was_paying = booking.awaits_payment or booking.extra_seats
    payment_provider().back_out(booking)
    if was_paying:
        record(by, log_actions.BACKED_OUT, booking, name=booking)


def _pay(request: HttpRequest, ticket: Ticket) -> HttpResponse:
    form, booking = PayForm(request.POST), ticket.booking
    with refusals_flashed(request):
        for name, errors in form.errors.items():
            raise Invalid(name, " ".join(map(str, errors)))
        code, extra = form.cleaned_data["code"], form.cleaned_data["extra"] or 0
        payment_provider().check_code(ticket.event, code, network_of(request), 0)
        checkout = payment_provider().check_out(
            booking, code=code, extra=extra, id=form.cleaned_data["id"]
        )
        if checkout:
            by = staff_member(request, ticket.event)
            record(by, log_actions.CHECKOUT_OPENED, booking, name=booking)
        return redirect(checkout or ticket)
    return redirect(ticket)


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
    left = occupancy_of(event).left + booking.extra_seats
    context = {
        "ticket": ticket,
        "booking": booking,
        "event": event,
        "venue": event.venue,
        "pays_to_grow": event.is_paid_first and booking.is_confirmed and not by_staff,
        "extras": range(1, min(left, event.largest_party - booking.seats) + 1),
        "names": names,
        "substitute": substitute,
        "may_grow": may_grow,
        "promo": promo if promo.is_bound or _could_use_a_code(booking, tickets) else None,
        "next_seat": _next_seat(booking, by_staff) if may_grow else None,
        "has_room": booking.status == Status.WAITING or left > 0,
        "new_id": uuid4(),
        "is_wanted": event.bookings.filter(status=Status.WAITING).exclude(pk=booking.pk).exists(),
        "needs_a_manager": booking.has_card_money and is_kept_from_card_money(request, booking),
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
        return _pay(request, ticket)
    if not {"add", "drop", "drop_ticked"} & request.POST.keys():
        messages.success(request, _("The names are saved."))
        return redirect(ticket)
    with refusals_flashed(request):
        if "add" in request.POST:
            add_seats(booking, [posted_id(request, "add")], by_staff=by is not None, by=by)
            messages.success(request, _("A seat is added."))
        else:
            messages.success(request, _give_up_seats(request, booking, by))
    return redirect("change_booking", ticket.key)


@transaction.atomic
def _give_up_seats(request: HttpRequest, booking: Booking, by: User | None) -> str:
    """Give up the posted seats at once, and return what came of it in words."""
    lock_booking(booking)
    ids = _posted_ids(request, "ticked" if "drop_ticked" in request.POST else "drop")
    before = []
    if any(each.has_card_money for each in booking.tickets.filter(pk__in=ids)):
        check_may_refund(request, booking)
        before = refund_words(request, booking)
    count = drop_guests(booking, ids, even_if_paid=by is not None, by=by) or len(ids)
    done = ngettext("That seat is given up.", "Those %(count)s seats are given up.", count)
    said = [done % {"count": count}, *refund_words_since(request, booking, before)]
    if by and booking.to_give_back:
        amount = format_money(booking.to_give_back, booking.event)
        said.append(_("The door has %(amount)s to give back.") % {"amount": amount})
    return " ".join(said)


def _posted_ids(request: HttpRequest, name: str) -> list[UUID]:
    try:
        return [forms.UUIDField().clean(each) for each in request.POST.getlist(name) or [""]]
    except forms.ValidationError as error:
        raise Invalid(name, _("Check each seat that you want to give up.")) from error
