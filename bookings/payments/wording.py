"""Put into words the cut-off for refunds, and what has been refunded or kept."""

from collections import Counter
from collections.abc import Sequence

from django.utils.translation import gettext as _

from bookings.payments.models import Dispute, Payment, Refund
from bookings.payments.seat_sync import CAN_BE_UNDONE, refunded_and_owing
from bookings.reservations.models import Booking
from core.ui.dates import full_moment, short_day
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

    A cancellation's refund that has been sent is told apart, since she may have paid again since.
    """
    payments = list(booking.payments.filter(status=Payment.Status.PAID))
    going = [one for each in payments for one in each.refunds.all() if one.is_going]
    refunds = [each for each in going if each.status != Refund.Status.BY_HAND]
    for_canceling = [each for each in refunds if each.reason in CAN_BE_UNDONE]
    sent = [each for each in for_canceling if each.status != Refund.Status.PLANNED]
    said = _about_coming_refunds(payments, [each for each in refunds if each not in sent])
    if len(sent) < len(for_canceling):
        said.append(_("If the cancellation is undone within five minutes, its refund is not sent."))
    return said + (_about_sent_refunds(booking, sent) if sent else [])


def _about_coming_refunds(payments: Sequence[Payment], coming: Sequence[Refund]) -> list[str]:
    sentences = {
        _("%(amount)s is refunded to the card that paid."): sum(
            each.amount for each in coming if not _is_an_earlier_bookers(each)
        ),
        _("%(amount)s is refunded to an earlier booker’s card."): sum(
            each.amount for each in coming if _is_an_earlier_bookers(each)
        ),
        _("%(amount)s is not refunded, as it was past the cut-off."): sum(
            each.kept for each in payments
        ),
    }
    return [
        sentence % {"amount": format_money(amount, payments[0])}
        for sentence, amount in sentences.items()
        if amount
    ]


def _about_sent_refunds(booking: Booking, sent: Sequence[Refund]) -> list[str]:
    """Return when earlier cancellations were refunded, unless she is back and has paid again."""
    must_pay_again = refunded_and_owing(*CAN_BE_UNDONE).contains(booking)
    if booking.is_confirmed and booking.stands and not must_pay_again:
        return []
    to_her = _("After a cancellation on %(day)s, %(amount)s was refunded to the card that paid.")
    to_another = _(
        "After a cancellation on %(day)s, %(amount)s was refunded to an earlier booker’s card."
    )
    sums = Counter[tuple[str, str]]()
    for each in sent:
        text = to_another if _is_an_earlier_bookers(each) else to_her
        sums[text, short_day(each.created_at, booking.venue)] += each.amount
    said = [
        text % {"day": day, "amount": format_money(amount, sent[0].payment)}
        for (text, day), amount in sums.items()
    ]
    return [*said, _("So the booking must be paid for again.")] if must_pay_again else said


def _is_an_earlier_bookers(refund: Refund) -> bool:
    own = refund.booking.own_ticket
    return bool(own.former_key) and refund.payment.ticket_key != own.key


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
