"""Render what other pages show of card payments."""

from collections import Counter, defaultdict
from uuid import UUID, uuid4

from django import template
from django.db.models import Q
from django.utils.translation import gettext as _

from bookings.events.models import Event
from bookings.payments import access, costs
from bookings.payments.checkout.orders import stripe_account_for
from bookings.payments.currencies import least_charge
from bookings.payments.lines import due_by_card, itemized, spent_lines
from bookings.payments.models import NO_FUNDS, UNDECIDED, Account, Dispute, Payment, Refund
from bookings.payments.paying_again import has_yet_to_pay_again, is_a_sent_cancellation
from bookings.payments.seat_sync import count_paid
from bookings.payments.wording import advice_on, terms_of
from bookings.reservations.models import Booking, Ticket
from core.venues.access import is_staff
from core.venues.models import Role, Venue

register = template.Library()
register.filter(due_by_card)
register.filter(itemized)
register.filter(advice_on)
Context = dict[str, object]


@register.simple_tag
def refund_terms(event: Event) -> str:
    """Return the refund terms that someone who paid now would get."""
    if not (account := stripe_account_for(event)):
        return ""
    hours, starts_at = account.refund_hours, event.starts_at
    terms = terms_of(Payment(booking=Booking(event=event), refund_hours=hours, starts_at=starts_at))
    test_mode = _("This venue is in test mode: no money moves.")
    return f"{terms} {test_mode}" if account.is_test else terms


@register.simple_tag(takes_context=True)
def may_see_payments(context: template.RequestContext, booking: Booking) -> bool:
    return access.may_see_payments(context.request, booking)


@register.inclusion_tag("payments/panel.html", takes_context=True)
def payments_panel(context: template.RequestContext, ticket: Ticket) -> Context:
    """Render a ticket's open checkout or its button to pay, and its receipts."""
    booking, event = ticket.booking, ticket.event
    payments = list(booking.payments.filter(ticket_key=ticket.key).order_by("created_at"))
    may_pay = (
        booking.stands and event.is_ahead and not booking.imported and stripe_account_for(event)
    )
    owed = due_by_card(booking) if may_pay else 0
    return {
        "csrf_token": context.get("csrf_token"),
        "ticket": ticket,
        "event": event,
        "paid": [each for each in payments if each.is_paid and each.amount],
        "open": booking.stands and next((each for each in payments if each.url), None),
        "owed": owed if owed >= least_charge(event.currency) else 0,
        "takes_a_code": not event.has_price_list or any(e.due for e in booking.tickets.all()),
        "new_id": uuid4(),
    }


@register.inclusion_tag("payments/what_comes_back.html")
def what_comes_back(booking: Booking) -> Context:
    """Render what would be refunded if this booking gave up seats."""
    paid = booking.payments.filter(status=Payment.Status.PAID).with_money()
    holding = [each for each in paid if each.in_use and each.unclaimed > each.kept]
    return {
        "terms": list(dict.fromkeys(map(terms_of, holding))),
        "is_partly_spent": any(each.is_refundable and spent_lines(each) for each in holding),
        "less": any(each.unclaimed < each.in_use for each in holding),
        "handed_on": any(each.is_an_earlier_bookers for each in holding),
    }


@register.filter
def may_have_paid(booking: Booking) -> bool:
    """Return whether the booking has a checkout whose outcome Stripe has yet to report."""
    return booking.payments.filter(status__in=UNDECIDED).exclude(session_id="").exists()


@register.simple_tag
def payments_by_booking(event: Event) -> dict[UUID, list[Payment]]:
    """Return an event's paid payments, by the id of their booking."""
    by_booking = defaultdict(list)
    paid = Payment.objects.filter(booking__event=event, status=Payment.Status.PAID)
    paid = paid.select_related("promo", "booking__event__venue")
    for payment in paid.prefetch_related("refunds").order_by("paid_at"):
        by_booking[payment.booking_id].append(payment)
    return dict(by_booking)


@register.simple_tag(takes_context=True)
def payments_by_booking_once(
    context: template.RequestContext, event: Event
) -> dict[UUID, list[Payment]]:
    """Return `payments_by_booking`, kept on the request so that every row's slot can ask for it.

    It is empty for a host.
    """
    kept = vars(context.request)
    by_event: dict[UUID, dict[UUID, list[Payment]]] = kept.setdefault("payments_by_event", {})
    if event.pk not in by_event:
        is_manager = is_staff(context.request, event, Role.MANAGER)
        by_event[event.pk] = payments_by_booking(event) if is_manager else {}
    return by_event[event.pk]


@register.inclusion_tag("payments/money_of.html")
def money_of(booking: Booking, card_money: dict[UUID, list[Payment]]) -> Context:
    """Render a line for each of a booking's payments. `card_money` is `payments_by_booking`."""
    payments = card_money.get(booking.pk, [])
    was_refunded = any(is_a_sent_cancellation(e) for each in payments for e in each.refunds.all())
    again = was_refunded and not booking.event.is_cancelled and has_yet_to_pay_again(booking)
    return {"payments": payments, "booking": booking, "must_pay_again": again}


@register.inclusion_tag("payments/alerts.html")
def payment_alerts(venue: Venue) -> Context:
    """Render warnings for staff: errors from Stripe, test mode, stuck refunds and disputes."""
    account = Account.objects.filter(venue=venue).first()
    stuck = Q(status=Refund.Status.FAILED) | Q(status=Refund.Status.PENDING, problem=NO_FUNDS)
    hers = {"payment__booking__event__venue": venue}
    refunds = Refund.objects.filter(stuck, **hers).select_related("payment__booking__event__venue")
    refunds = refunds.prefetch_related("payment__disputes").order_by("created_at")
    disputes = Dispute.objects.filter(status__in=costs.UNDECIDED, **hers).exclude(stripe_id="")
    return {
        "account": account,
        "failed": Counter(each.event for each in refunds if each.is_owed).items(),
        "waiting": Counter(each.event for each in refunds if each.awaits_funds).items(),
        "disputes": disputes.select_related("payment") if account else [],
    }


@register.inclusion_tag("payments/if_cancelled.html")
def refunds_if_cancelled(event: Event) -> Context:
    """Render how much would be refunded if the event were cancelled."""
    amount = count_paid([event]).to_refund[event.currency]
    return {"amount": amount, "event": event, "venue": event.venue}
