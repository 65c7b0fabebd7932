"""Serve a ticket's link, and what its holder can do there. Opening it changes nothing."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.core.exceptions import NON_FIELD_ERRORS
from django.db import transaction
from django.db.models import prefetch_related_objects
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from bookings.events import calendar
from bookings.events.models import MAX_SEATS, Admission
from bookings.reservations import log_actions
from bookings.reservations.access import (
    check_may_refund,
    is_kept_from_card_money,
    refund_words,
    staff_member,
)
from bookings.reservations.answers import lacks_answers
from bookings.reservations.bills import (
    Bill,
    bill_of,
    owed_back,
    ran_out,
)
from bookings.reservations.booking import accept, cancel, decline
from bookings.reservations.coming_back import come_back
from bookings.reservations.forms import NamesForm, PayForm
from bookings.reservations.gifts import kept_gifts
from bookings.reservations.going import show_as_going
from bookings.reservations.lookups import party_of, ticket_by_key
from bookings.reservations.models import Booking, Ticket
from bookings.reservations.party_changes import (
    rename_guests,
)
from bookings.reservations.payment_hooks import payment_provider
from bookings.reservations.waitlist import lock_booking
from core.accounts.models import User
from core.audit.recording import record
from core.limits.networks import network_of
from core.offline.caching import render_for_offline
from core.refusal import Invalid, Refused
from core.ui.forms import bind_form_for_button, posted_number, refusals_flashed, refusals_shown_on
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
    money = _money_context(ticket, party)
    context = {
        "ticket": ticket,
        "booking": booking,
        "event": event,
        "venue": event.venue,
        "form": form,
        "guests": guests,
        "shows_guest_links": bool(guests) and ticket.is_valid,
        **money,
        "owed_back": "" if ticket.position else owed_back(booking),
        "about_card_money": _about_card_money(request, ticket, owes=bool(money["owes"])),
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
        "owes": owes,
        "amount_due": due,
        "pays_by_link": due and event.entry == Admission.LINK and not booking.imported,
        "guest_owes": is_guest and event.has_price_list and due and not booking.imported,
        "ran_out": ran_out(booking) if bill else [],
        "has_door_receipt": bill and any(each.door_money for each in bill.lines),
        "may_change_order": event.has_price_list and booking.stands and event.is_ahead,
    }


def _about_card_money(request: HttpRequest, ticket: Ticket, *, owes: bool) -> list[str]:
    """Return what a booker's own receipts leave unsaid.

    That is why she must pay again, or what became of an earlier booker's money.
    """
    booking = ticket.booking
    if ticket.position or not ticket.venue.takes_card_payments:
        return []
    if not booking.stands:
        return refund_words(request, booking) if ticket.former_key else []
    may_be_told = owes and not is_kept_from_card_money(request, booking)
    return payment_provider().why_she_owes(booking) if may_be_told else []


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
    """Take the booker's answer: accept or decline seats, pay, back out, cancel or come back."""
    if ticket.position:
        raise Http404
    if "pay" in request.POST or ("yes" in request.POST and ticket.event.is_paid_first):
        return start_paying(request, ticket)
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
    elif "come_back" in request.POST:
        with refusals_flashed(request):
            seats = posted_number(request, "come_back", 1, MAX_SEATS)
            for name in come_back(booking, seats, by=by):
                said = _(
                    "%(name)s has booked her own seat, so she has left your party. If she has yet "
                    "to pay, ask the host to count what you paid for her."
                )
                messages.info(request, said % {"name": name})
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


def start_paying(request: HttpRequest, ticket: Ticket) -> HttpResponse:
    """Send the booker to a checkout for what she owes, or for the posted extra seats."""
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
