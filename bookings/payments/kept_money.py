"""Put money that was kept after the cut-off toward whatever else of its kind a party owes.

Money for a seat goes toward a seat, and the same holds for extras, raffle tickets and gifts. So
her receipt stays true, and nobody pays twice because she changed her mind twice.
"""

from django.db.models import F, QuerySet

from bookings.payments.lines import lines_due, pay_toward
from bookings.payments.models import Payment, Reason
from bookings.reservations.models import Booking, PaidBy, Purchase, Ticket

# The reason of the refunds that are known to have come off a kind of line. None is a seat.
REFUNDED_FIRST = {None: Reason.FEWER_SEATS, int(Purchase.Kind.GIFT): Reason.BY_STAFF}


def with_kept_money(bookings: QuerySet[Booking]) -> QuerySet[Booking]:
    """Return those of these bookings that have kept money which could pay for something."""
    enough = Payment.objects.filter(kept__gt=0, kept__gte=F("seat_price"))
    return bookings.filter(pk__in=enough.values("booking"))


def kept_for(booking: Booking, kind: int | None = None) -> int:
    """Return the kept money that would go toward a new purchase of this kind, or else a seat."""
    return sum(_kept_in(each, kind) for each in _payments_with_kept_money(booking))


def seats_kept(booking: Booking) -> int:
    """Return how many seats a party gave up without a refund, and has not added again."""
    return sum(map(_seats_kept_in, _payments_with_kept_money(booking)))


def use_kept_money(payment: Payment) -> None:
    """Put a payment's kept money toward its booking's bill, and lower `kept` without saving it.

    Call it with the event locked. Whatever the money does not cover stays on the bill.
    """
    if payment.is_itemized:
        _add_lines(payment)
    else:
        _pay_for_seats(payment)


def _payments_with_kept_money(booking: Booking) -> QuerySet[Payment]:
    if not booking.venue.takes_card_payments:
        return Payment.objects.none()
    return booking.payments.filter(kept__gt=0)


def _kept_in(payment: Payment, kind: int | None) -> int:
    if not payment.is_itemized:
        return _seats_kept_in(payment) * payment.seat_price if kind is None else 0
    if kind == Purchase.Kind.GIFT and not payment.is_the_bookers:
        return 0  # A substitute's gift is her own.
    lines = [each for each in payment.lines.all() if each.kind == kind]
    in_use = sum(each.used for each in lines if each.ticket_id or each.purchase_id)
    refunds = payment.refunds.filter(reason=REFUNDED_FIRST.get(kind, ""))
    gone = sum(each.amount for each in refunds if each.is_promised)
    return max(min(payment.kept, sum(each.amount for each in lines) - in_use - gone), 0)


def _seats_kept_in(payment: Payment) -> int:
    if not payment.is_itemized:
        return payment.kept // payment.seat_price
    charged = [each.amount for each in payment.lines.all() if each.kind is None and each.amount]
    return -(-_kept_in(payment, None) // max(charged)) if charged else 0


def _pay_for_seats(payment: Payment) -> None:
    """Mark the newest unpaid seats as paid, at the one price that this payment charged for each."""
    unpaid = payment.booking.tickets.filter(paid=None, part_paid=0).order_by("-position")
    seats = [each for each in unpaid if each.due][: _seats_kept_in(payment)]
    payment.tickets.add(*seats)
    payment.kept -= len(seats) * payment.seat_price
    tickets = Ticket.objects.filter(pk__in=[each.pk for each in seats])
    tickets.update(paid=payment.seat_price, paid_by=PaidBy.CARD)
    tickets.exclude(price=None).update(price=payment.seat_price)


def _add_lines(payment: Payment) -> None:
    """Give a payment a line for each new use. It charges nothing, so the receipt is the same.

    A payment never has two lines for one thing, so each can be released without the others.
    """
    for due in lines_due(Booking.objects.get(pk=payment.booking_id)):  # Never a prefetched bill.
        target = due.ticket or due.purchase
        if target and (used := min(due.amount, _kept_in(payment, due.kind))):
            name = payment.lines.filter(kind=due.kind).values_list("name", flat=True)[0]
            new = {"kind": due.kind, "name": name, "quantity": 0, "amount": 0}
            line, _is_new = payment.lines.get_or_create(
                ticket=due.ticket, purchase=due.purchase, defaults=new
            )
            line.used += used
            line.save(update_fields=["used"])
            pay_toward(target, used)
            payment.kept -= used
            if due.ticket:
                payment.tickets.add(due.ticket)
