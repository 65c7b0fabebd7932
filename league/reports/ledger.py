"""List every sum that came in or went out for one event.

The totals are sums of these lines alone.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import gettext, ngettext

from bookings.events.models import Event
from bookings.payments.models import Payment, Reason
from bookings.reservations.models import PaidBy, Ticket
from core.ui.money import format_money
from league.reports.lines import Kind, Line
from league.reports.prize_lines import pot_and_prize_lines


@dataclass(frozen=True, slots=True)
class Ledger:
    lines: list[Line]

    @property
    def totals(self) -> dict[Kind, int]:
        return {kind: sum(each.amount for each in self.lines if each.kind is kind) for kind in Kind}

    @property
    def net(self) -> int:
        return sum(each.amount for each in self.lines)

    @property
    def owed(self) -> int:
        return sum(each.owed for each in self.lines)


def ledger_of(event: Event) -> Ledger:
    return Ledger([*_card_payment_lines(event), *_door_lines(event), *pot_and_prize_lines(event)])


def _seats_in_words(count: int) -> str:
    return ngettext("%(count)s seat", "%(count)s seats", count) % {"count": count}


def _join_notes(*notes: object) -> str:
    return " · ".join(map(str, filter(None, notes)))


def _card_payment_lines(event: Event) -> Iterator[Line]:
    paid = Payment.objects.filter(booking__event=event, status=Payment.Status.PAID)
    whole = paid.select_related("promo", "booking__event__venue").prefetch_related("refunds")
    for payment in whole.order_by("paid_at"):
        name, kept = payment.name, {"amount": format_money(payment.kept, payment)}
        what = _join_notes(
            _seats_in_words(payment.seats),
            payment.promo and payment.promo.code,
            payment.kept and gettext("%(amount)s kept after the cut-off") % kept,
            payment.is_test and gettext("Test"),
        )
        yield Line(Kind.CARD, name, what, payment.amount, payment.paid_at, payment.pk)
        for refund in (each for each in payment.refunds.all() if each.is_promised):
            stands = refund.reason == Reason.IN_STRIPE and payment.booking.is_confirmed
            what = _join_notes(
                refund.get_reason_display(),
                refund.status != refund.Status.SUCCEEDED and refund.get_status_display(),
                stands and gettext("Her booking stands"),
            )
            out, owed = (0, refund.amount) if refund.has_failed else (refund.amount, 0)
            yield Line(Kind.REFUND, name, what, -out, refund.created_at, payment.pk, owed)


def _door_lines(event: Event) -> Iterator[Line]:
    tickets = Ticket.objects.filter(booking__event=event, paid__isnull=False)
    parties = defaultdict(list)
    for ticket in tickets.exclude(paid_by=PaidBy.CARD).select_related("booking"):
        parties[ticket.booking].append(ticket)
    for booking in sorted(parties, key=lambda each: each.created_at):
        ways = Counter(each.paid_by for each in parties[booking])
        what = _join_notes(
            _seats_in_words(ways.total()),
            ways[PaidBy.GIFT] and gettext("%(count)s free") % {"count": ways[PaidBy.GIFT]},
            (event.is_cancelled or not booking.is_confirmed)
            and gettext("Cancelled, and not given back"),
        )
        yield Line(Kind.DOOR, booking.name, what, sum(each.paid or 0 for each in parties[booking]))
