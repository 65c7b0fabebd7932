"""Keep a payment that has lines, for a party whose bill is more than seats at one price."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from uuid import UUID

from django.db.models import F, Q, Sum
from django.utils.translation import gettext, ngettext

from bookings.payments.currencies import chargeable
from bookings.payments.models import CAN_BE_UNDONE, Payment, PaymentLine, Reason
from bookings.reservations.models import Booking, PaidBy, Purchase, Ticket


@dataclass(frozen=True, slots=True)
class Item:
    """An item is a payment's lines of one name, as Stripe's page and the receipt show them."""

    name: str
    kind: int | None  # A `Purchase.Kind`, or None for seats.
    quantity: int
    amount: int  # After any discount.
    discount: int

    @property
    def is_gift(self) -> bool:
        return self.kind == Purchase.Kind.GIFT

    @property
    def words(self) -> str:
        """Return the item with its quantity, such as "Table of four (4 seats)"."""
        if self.is_gift:
            return self.name
        if self.kind:
            return f"{self.quantity} × {self.name}"
        seats = ngettext("%(count)s seat", "%(count)s seats", self.quantity)
        seats %= {"count": self.quantity}
        return f"{self.name} ({seats})" if self.name else seats


def items_of(payment: Payment) -> list[Item]:
    grouped = defaultdict(list)
    for line in payment.lines.all():
        grouped[line.name or (gettext("Gift") if line.kind else ""), line.kind].append(line)
    return [
        Item(
            name,
            kind,
            sum(each.quantity for each in lines),
            sum(each.amount for each in lines),
            sum(each.discount for each in lines),
        )
        for (name, kind), lines in grouped.items()
    ]


@dataclass(frozen=True, slots=True)
class Itemized:
    """This is what a receipt shows of a payment with lines, with the gift apart from the rest."""

    bought: list[Item]
    for_purchases: int
    gift: int
    gift_kept: int  # After refunds. Money that was kept past the cut-off is not counted as a gift.


def itemized(payment: Payment) -> Itemized:
    items = items_of(payment)
    bought = [each for each in items if not each.is_gift]
    gifts = [e for e in payment.lines.all() if e.kind == Purchase.Kind.GIFT and e.purchase_id]
    return Itemized(
        bought,
        sum(each.amount for each in bought),
        sum(each.amount for each in items if each.is_gift),
        sum(each.used - each.refunded for each in gifts) if payment.booking.stands else 0,
    )


def needs_lines(booking: Booking) -> bool:
    """Return whether a party owes anything but whole seats at the event's one price."""
    unpaid = (each for each in booking.tickets.all() if each.due)
    return booking.event.has_price_list or any(e.price is not None or e.part_paid for e in unpaid)


def lines_due(booking: Booking) -> list[PaymentLine]:
    """Return an unsaved line for each thing that a party owes and may pay for by card."""
    event, lines = booking.event, []
    for each in booking.lines:
        amount = chargeable(each.due, event.currency)
        if isinstance(each, Ticket):
            name = each.kind.name if each.kind else ""
            line = PaymentLine(ticket=each, name=name, quantity=1, discount=each.discount)
        elif each.kind != Purchase.Kind.CHANCES or event.chances_by_card:
            line = PaymentLine(
                purchase=each, kind=each.kind, name=each.name, quantity=each.quantity
            )
        else:
            continue
        if amount:
            line.amount = amount
            lines.append(line)
    return lines


def due_by_card(booking: Booking) -> int:
    """Return what a checkout would charge a party now. Its raffle tickets may be left out."""
    return sum(each.amount for each in lines_due(booking))


def is_what_she_owes(payment: Payment) -> bool:
    """Return whether a payment's lines are still just what its booking owes."""
    charged = payment.lines.values_list("ticket", "purchase", "amount")
    return set(charged) == {
        (each.ticket_id, each.purchase_id, each.amount) for each in lines_due(payment.booking)
    }


def use_lines(payment: Payment) -> int:
    """Put a new payment's money on whichever of its lines are still owed, and return how much."""
    owed = {each.pk: each for each in payment.booking.lines}
    lines, seats = list(payment.lines.all()), []
    for line in lines:
        target = owed.get(line.ticket_id or line.purchase_id or payment.pk)
        line.used = min(line.amount, target.due) if target else 0
        if target and line.used:
            pay_toward(target, line.used)
            if isinstance(target, Ticket):
                seats.append(target)
    PaymentLine.objects.bulk_update(lines, ["used"])
    payment.tickets.set(seats)
    return sum(each.used for each in lines)


def pay_toward(target: Ticket | Purchase, amount: int) -> None:
    """Write on a seat or a purchase that a card has paid this much more of it."""
    if isinstance(target, Purchase):
        target.by_card += amount
        target.save(update_fields=["by_card"])
    else:
        target.price = target.cost
        target.paid, target.part_paid = target.by_card + amount, target.at_door
        target.paid_by = PaidBy.CARD
        target.save(update_fields=["price", "paid", "paid_by", "part_paid"])


def release_unneeded(payment: Payment) -> bool:
    """Take a payment's money off purchases that have shrunk, and return whether there was any."""
    shrunk = payment.lines.filter(
        used__gt=0, purchase__by_card__gt=F("purchase__quantity") * F("purchase__price")
    )
    for line in (lines := list(shrunk.select_related("purchase"))):
        assert line.purchase
        _release(line, min(line.used, line.purchase.by_card - line.purchase.cost))
    return bool(lines)


def spent_lines(payment: Payment) -> list[PaymentLine]:
    """Return its lines for raffle tickets that have been in a draw, unless the night is off."""
    if not payment.is_itemized or payment.event.is_cancelled:
        return []
    return list(payment.lines.filter(purchase__drawn_at__isnull=False))


def refunds_for_drawn_tickets(payment: Payment) -> Counter[PaymentLine]:
    """Return what was refunded of each line whose raffle tickets a draw has settled.

    The pot and the odds left that money out, so it never counts toward another refund.
    """
    if not payment.is_itemized:
        return Counter()
    is_settled = Q(purchase__drawn_at__isnull=False) | Q(purchase__raffle__is_closed=True)
    lines = payment.lines.filter(is_settled, refunded__gt=0)
    return Counter({each: min(each.refunded, each.used) for each in lines})


def release_all(payment: Payment, keeping: Collection[PaymentLine] = ()) -> None:
    """Take a payment's money off all that it paid for but `keeping`. That is then owed again.

    A gift whose payer has handed the booking on leaves the bill, since nobody else promised it.
    So does any part of a gift that staff had refunded.
    """
    forgiven = _refunded_by_staff(payment)
    for line in payment.lines.filter(used__gt=0).select_related("ticket", "purchase"):
        if line not in keeping:
            if (gift := line.purchase) and line.kind == Purchase.Kind.GIFT:
                less = min(forgiven, line.used) if payment.is_the_bookers else gift.cost
                forgiven -= min(forgiven, less)
                _lower_gift(gift, less, line)
            _release(line, line.used)
    payment.tickets.clear()


def _refunded_by_staff(payment: Payment) -> int:
    """Return what staff refunded of a payment, though it still paid for something."""
    refunds = [each for each in payment.refunds.all() if each.is_promised]
    by_staff = sum(each.amount for each in refunds if each.reason == Reason.BY_STAFF)
    earlier = sum(each.amount for each in refunds if each.reason not in CAN_BE_UNDONE)
    beyond_what_was_spare = min(by_staff, earlier - (payment.amount - payment.in_use))
    return max(beyond_what_was_spare - refunds_for_drawn_tickets(payment).total(), 0)


def _lower_gift(gift: Purchase, less: int, line: PaymentLine) -> None:
    """Take a gift off its bill, and add a smaller one if any of it is left.

    The smaller one gets an empty line, which shows that this payment once paid for it.
    """
    if less > 0:
        if (rest := gift.cost - less) > 0:
            smaller = gift.copy_gift(gift.booking, rest)
            same = {"payment": line.payment, "kind": line.kind, "name": line.name}
            smaller.card_lines.create(quantity=0, amount=0, **same)
        Purchase.objects.filter(pk=gift.pk).update(quantity=0)


def _release(line: PaymentLine, amount: int) -> None:
    line.used -= amount
    line.save(update_fields=["used"])
    if purchase := line.purchase:
        purchase.by_card -= amount
        purchase.save(update_fields=["by_card"])
    elif ticket := line.ticket:
        ticket.paid = ticket.by_card - amount or None
        ticket.paid_by = PaidBy.CARD if ticket.paid else PaidBy.DOOR
        ticket.save(update_fields=["paid", "paid_by"])


def spread_goodwill(payment: Payment, amount: int) -> None:
    """Set a refund that freed nothing against a payment's lines, starting with the gift.

    That is the reverse of a part payment's order, and chances that were refunded leave the draw.
    Spent ones come last, except for what had been refunded of them already.
    """
    lines = sorted(payment.lines.all(), key=lambda each: each.kind or 0)[::-1]
    spent = spent_lines(payment)
    others = [e for e in lines if (e.ticket_id or e.purchase_id) and e not in spent]
    shares = Counter[PaymentLine]()
    for line, most in (
        *refunds_for_drawn_tickets(payment).items(),
        *((each, each.used) for each in others if payment.booking.stands),
        *((each, each.used) for each in spent),
    ):
        shares[line] += (more := min(most - shares[line], amount))
        amount -= more
    for line in lines:
        if (share := shares[line]) != line.refunded:
            line.refunded = share
            line.save(update_fields=["refunded"])
            if purchase := line.purchase:
                purchase.refunded = purchase.card_lines.aggregate(all=Sum("refunded"))["all"]
                purchase.save(update_fields=["refunded"])


def paid_by_earlier_bookers(booking: Booking) -> set[UUID]:
    """Return the purchases that someone paid for by card before she handed the booking on."""
    lines = PaymentLine.objects.filter(payment__booking=booking, used__gt=0).exclude(purchase=None)
    theirs = lines.exclude(payment__ticket_key=booking.own_ticket.key)
    return set(theirs.values_list("purchase", flat=True))
