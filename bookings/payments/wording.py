"""Put into words the cut-off for refunds, and what has been refunded or kept."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime

from django.utils.translation import gettext as _

from bookings.payments.models import CAN_BE_UNDONE, Dispute, Payment, Refund
from bookings.payments.paying_again import has_yet_to_pay_again, is_a_sent_cancellation
from bookings.payments.seat_sync import TIME_TO_UNDO
from bookings.reservations.models import Booking
from core.ui.dates import full_moment, short_day, short_moment
from core.ui.money import format_money


def terms_of(payment: Payment) -> str:
    """Return a payment's refund terms as a sentence.

    An unsaved payment gives the terms that she would get.
    """
    if (cut_off := payment.cut_off) is None:
        return _("Seats are refunded only if the night is canceled.")
    when = full_moment(cut_off, payment.venue)
    if payment.is_refundable:
        return _("Cancel by %(when)s for a full refund.") % {"when": when}
    return _("Refunds ended on %(when)s, unless the night is canceled.") % {"when": when}


def money_words(booking: Booking) -> list[str]:
    """Return sentences on how much of a booking's card payments is refunded, and how much kept.

    Refunds that have been sent are never added to a new one. Each has had an email of its own, so
    a booking that stands mentions one only if it must be paid for again.
    """
    payments, refunds = _payments_and_refunds(booking)
    sent = list(filter(is_a_sent_cancellation, refunds))
    coming = [each for each in refunds if each.status == Refund.Status.PLANNED]
    said = [
        sentence % {"amount": format_money(amount, payments[0])}
        for sentence, amount in _sums(payments, coming).items()
    ]
    if any(each.reason in CAN_BE_UNDONE for each in coming):
        said.append(_("If the cancellation is undone within five minutes, its refund is not sent."))
    if booking.stands:
        return said + _why_she_owes(booking, sent)
    return said + _about_sent(sent) + _about_others([e for e in refunds if e not in coming + sent])


def why_she_owes(booking: Booking) -> list[str]:
    """Return sentences that say why a party must pay again, or none if it need not."""
    sent = filter(is_a_sent_cancellation, _payments_and_refunds(booking)[1])
    return _why_she_owes(booking, list(sent)) if booking.stands else []


def refunds_so_far(booking: Booking) -> Counter[str]:
    """Return all that is refunded or kept, each sum under a sentence that lacks its `amount`."""
    return _sums(*_payments_and_refunds(booking))


def _payments_and_refunds(booking: Booking) -> tuple[list[Payment], list[Refund]]:
    """Return a booking's paid payments, and their refunds that go to a card."""
    payments = list(booking.payments.filter(status=Payment.Status.PAID))
    going = [one for each in payments for one in each.refunds.all() if one.is_going]
    return payments, [each for each in going if each.status != Refund.Status.BY_HAND]


def _sums(payments: Sequence[Payment], refunds: Sequence[Refund]) -> Counter[str]:
    to_her = _("%(amount)s is refunded to the card that paid.")
    to_another = _("%(amount)s is refunded to an earlier booker’s card.")
    kept = _("%(amount)s is not refunded, as it was past the cut-off.")
    sums = _by_card(refunds, to_her, to_another)
    sums[kept] = sum(each.kept for each in payments)
    return +sums


def _by_card(refunds: Sequence[Refund], to_her: str, to_another: str) -> Counter[str]:
    """Add up refunds under one sentence for the booker's card, and one for earlier bookers'."""
    sums = Counter({to_her: 0, to_another: 0})
    for each in refunds:
        sums[to_another if each.payment.is_an_earlier_bookers else to_her] += each.amount
    return +sums


def _why_she_owes(booking: Booking, sent: Sequence[Refund]) -> list[str]:
    if not (sent and has_yet_to_pay_again(booking)):
        return []
    if booking.is_supporter:
        again = _(
            "So your order is no longer paid for. You can pay again, or take it off your bill."
        )
    else:
        again = _("So the booking must be paid for again.")
    return [*_about_sent(sent), again]


def _about_sent(sent: Sequence[Refund]) -> list[str]:
    """Return when each cancellation was refunded, and to whom. Several are told apart by time."""
    to_her = _("After a cancellation on %(day)s, %(amount)s was refunded to the card that paid.")
    to_another = _(
        "After a cancellation on %(day)s, %(amount)s was refunded to an earlier booker’s card."
    )
    sums, moments = Counter[tuple[str, datetime]](), list[datetime]()
    for each in sorted(sent, key=lambda each: each.created_at):
        if not moments or each.created_at - moments[-1] >= TIME_TO_UNDO:
            moments.append(each.created_at)
        text = to_another if each.payment.is_an_earlier_bookers else to_her
        sums[text, moments[-1]] += each.amount
    when = short_moment if len(moments) > 1 else short_day
    return [
        text % {"day": when(moment, sent[0].venue), "amount": format_money(amount, sent[0].payment)}
        for (text, moment), amount in sums.items()
    ]


def _about_others(refunds: Sequence[Refund]) -> list[str]:
    """Return how much has gone back for reasons other than a cancellation, and to whom."""
    to_her = _("%(amount)s was refunded separately to the card that paid.")
    to_another = _("%(amount)s was refunded separately to an earlier booker’s card.")
    sums = _by_card(refunds, to_her, to_another)
    return [text % {"amount": format_money(n, refunds[0].payment)} for text, n in sums.items()]


def advice_on(dispute: Dispute) -> str:
    """Return what a dispute means for staff, and what they should do."""
    advice: dict[str, str] = {
        Dispute.Status.INQUIRY: _("Her bank has a question. Answer it in Stripe’s dashboard."),
        Dispute.Status.OPEN: _(
            "She has disputed it, and her bank holds the money until it decides. Answer in "
            "Stripe’s dashboard. Do not pay her another way, or she may be paid twice."
        ),
        Dispute.Status.LOST: _("Her bank has given her the money, so do not pay her again."),
        Dispute.Status.WON: _(
            "The dispute is over, and the money is yours. If a refund failed because of it, send "
            "that again."
        ),
    }
    return advice[dispute.status]
