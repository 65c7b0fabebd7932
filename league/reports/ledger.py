"""List every sum that came in or went out for one event.

The totals are sums of these lines alone.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import gettext

from bookings.events.models import Event
from bookings.events.movements import Method
from bookings.payments.lines import items_of
from bookings.payments.models import Payment, Reason
from core.ui.money import format_money
from games.nights.storage.queries import nights
from games.prizes.pots import PotAccount, pot_account
from league.reports.benefit_lines import benefit_lines
from league.reports.door_lines import door_lines
from league.reports.lines import BY_CARD, OF_A_BENEFIT, Kind, Line, join_notes, seats_in_words
from league.reports.prize_lines import pot_and_prize_lines


@dataclass(frozen=True, slots=True)
class Ledger:
    lines: list[Line]
    pot: PotAccount | None = None  # Where the stakes went. It adds nothing to the totals.

    @property
    def totals(self) -> dict[Kind, int]:
        """Return the sum of each kind of line. A benefit's kinds are there only if it has some."""
        used = {each.kind for each in self.lines}
        kinds = (kind for kind in Kind if kind in used or kind not in OF_A_BENEFIT)
        return {kind: sum(e.amount for e in self.lines if e.kind is kind) for kind in kinds}

    @property
    def net(self) -> int:
        return sum(each.amount for each in self.lines)

    @property
    def owed(self) -> int:
        return sum(each.owed for each in self.lines)

    @property
    def fees(self) -> int:
        """Return Stripe's fees, as far as they are known. They are not taken off `net`."""
        return sum(each.fee or 0 for each in self.lines)

    @property
    def fees_unknown(self) -> int:
        """Return how many card payments have a fee that is not known yet."""
        return sum(each.fee is None for each in self.lines)

    @property
    def disputed(self) -> int:
        """Return what buyers' banks hold or have given back. It is not taken off `net`."""
        return sum(each.disputed for each in self.lines)

    @property
    def after_stripe(self) -> int:
        return self.net - self.fees - self.disputed

    @property
    def cash_box(self) -> int:
        """Return the cash that has come in, less the cash that has been handed out."""
        return sum(each.in_cash for each in self.lines)

    @property
    def cash_added(self) -> int:
        """Return how much more cash was handed out than came in."""
        return max(-self.cash_box, 0)


def ledger_of(event: Event) -> Ledger:
    lines = [*_card_payment_lines(event), *door_lines(event), *pot_and_prize_lines(event)]
    lines += benefit_lines(event)
    night = nights().filter(pk=event.pk).first()
    return Ledger(lines, pot_account(night, night.awards.all()) if night else None)


def _card_payment_lines(event: Event) -> Iterator[Line]:
    paid = Payment.objects.filter(booking__event=event, status=Payment.Status.PAID)
    whole = paid.select_related("promo", "booking__event__venue").prefetch_related(
        "refunds__by", "lines", "disputes"
    )
    for payment in whole.order_by("paid_at"):
        name, kept = payment.name, {"amount": format_money(payment.kept, payment)}
        what = join_notes(
            *([each.words for each in items_of(payment)] or [seats_in_words(payment.seats)]),
            payment.promo and payment.promo.code,
            payment.kept and gettext("%(amount)s kept after the cut-off") % kept,
            payment.is_test and gettext("Test"),
            *(each.get_status_display() for each in payment.disputes.all()),
        )
        yield Line(
            Kind.CARD,
            name,
            what,
            payment.amount,
            payment.paid_at,
            payment.pk,
            method=BY_CARD,
            fee=_fee_of(payment),
            disputed=payment.disputed,
        )
        for refund in (each for each in payment.refunds.all() if each.is_promised):
            stands = refund.reason == Reason.IN_STRIPE and payment.booking.is_confirmed
            what = join_notes(
                refund.get_reason_display(),
                refund.status != refund.Status.SUCCEEDED and refund.state,
                stands and gettext("Her booking stands"),
            )
            out, owed = refund.amount * refund.is_going, refund.amount * refund.is_owed
            by = refund.by.label if refund.by else ""
            method = Method.OTHER if refund.status == refund.Status.BY_HAND else BY_CARD
            yield Line(
                Kind.REFUND,
                name,
                what,
                -out,
                refund.created_at,
                payment.pk,
                owed,
                by=by,
                method=method,
            )


def _fee_of(payment: Payment) -> int | None:
    if payment.fee is None and payment.intent_id:
        return None
    return (payment.fee or 0) + sum(each.fee for each in payment.disputes.all())
