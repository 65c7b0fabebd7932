"""Word the emails about money. Receipts and refund notices go to whoever paid."""

from dataclasses import replace

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bookings.events.emails import Letter
from bookings.payments.lines import itemized
from bookings.payments.models import Dispute, Payment, Reason, Refund
from bookings.payments.wording import advice_on, terms_of
from core.ui.dates import short_day
from core.ui.money import format_money


def receipt_letter(payment: Payment) -> Letter:
    values = {
        **_title_and_amount(payment, payment.amount),
        "seats": payment.seats,
        "price": format_money(payment.seat_price, payment),
        "number": payment.number,
        "venue": payment.venue.name,
    }
    bought = ngettext(
        "%(seats)s seat at %(price)s.", "%(seats)s seats at %(price)s.", payment.seats
    )
    lines = [_("Receipt %(number)s, from %(venue)s.") % values, terms_of(payment)]
    subject, heading = _("Your receipt for %(title)s"), _("You paid %(amount)s by card")
    if not payment.is_itemized:
        return _letter(payment, subject % values, heading % values, [bought % values, *lines])
    letter = _letter(payment, subject % values, heading % values, lines)
    return replace(letter, bill=[(w, format_money(n, payment)) for w, n in _rows_of(payment)])


def _rows_of(payment: Payment) -> list[tuple[str, int]]:
    paid = itemized(payment)
    rows = [(each.words, each.amount) for each in paid.bought]
    if paid.gift:
        rows += [(_("Tickets and extras"), paid.for_purchases)] * bool(paid.bought)
        rows.append((_("Your gift"), paid.gift))
    return [*rows, (_("Paid by card"), payment.amount)]


def refund_letter(refund: Refund) -> Letter:
    payment, values = refund.payment, _title_and_amount(refund.payment, refund.amount)
    why = f"{refund.get_reason_display()}."
    if refund.reason == Reason.IN_STRIPE:
        why = f"{Reason.BY_STAFF.label}."
    elif refund.reason == Reason.NO_SEAT and payment.seats and not payment.tickets.exists():
        why = _(
            "Sorry: when your payment reached us, the seats that it was for were not to be had."
        )
        if payment.booking.is_confirmed:
            why += " " + _("The rest of your booking stands.")
    elif refund.reason == Reason.CANCELLED and payment.is_an_earlier_bookers:
        why = _("You had handed this booking to a substitute, and it has now been canceled.")
    lines = [
        why,
        *([_("The refund includes your gift.")] if _returns_the_gift(refund) else []),
        _("It goes to the card that you paid with, and takes 5 to 10 working days to show."),
        *[_("It has not left yet, so it may take longer.")] * refund.awaits_funds,
    ]
    subject, heading = _("Your refund for %(title)s"), _("%(amount)s is on its way back to you")
    if refund.awaits_funds:
        heading = _("%(amount)s is to be refunded to you")
    return _letter(payment, subject % values, heading % values, lines)


def _returns_the_gift(refund: Refund) -> bool:
    """Return whether a refund is all that was left of a payment whose gift was still whole."""
    payment = refund.payment
    others = [each for each in payment.refunds.all() if each.is_promised and each != refund]
    were_for_seats = all(each.reason == Reason.FEWER_SEATS for each in others)
    return were_for_seats and not payment.unclaimed and bool(itemized(payment).gift)


def note_for_staff(refund: Refund) -> tuple[str, str]:
    """Return the subject and text that tell staff a refund is stuck or was made in Stripe."""
    values = {**_title_and_amount(refund.payment, refund.amount), "name": refund.payment.name}
    if refund.awaits_funds:
        text = _(
            "%(name)s is waiting for %(amount)s, because your Stripe balance is too low. Add money "
            "to it in Stripe’s dashboard, or the refund fails after 45 days."
        )
        return _("A refund for %(title)s is waiting for money") % values, text % values
    if refund.is_in_dispute:
        text = _(
            "%(amount)s could not be refunded, because %(name)s has disputed the payment. Her bank "
            "has taken the money, so do not pay her another way."
        )
        return _("A payment for %(title)s is disputed") % values, text % values
    if refund.has_failed:
        text = _("%(name)s is still owed %(amount)s. Try again, or pay her back another way.")
        return _("A refund for %(title)s has failed") % values, text % values
    text = _("%(name)s was refunded %(amount)s in Stripe’s dashboard. That cancels no seat here.")
    return _("A refund for %(title)s was made in Stripe") % values, text % values


def note_of_dispute(dispute: Dispute) -> tuple[str, str]:
    """Return the subject and text that tell staff how a dispute stands."""
    values = {**_title_and_amount(dispute.payment, dispute.amount), "name": dispute.payment.name}
    about = _("This is about %(amount)s that %(name)s paid by card.") % values
    subject = _("News of a disputed payment for %(title)s") % values
    return subject, f"{about} {advice_on(dispute)}"


def _title_and_amount(payment: Payment, amount: int) -> dict[str, object]:
    title = f"{payment.event.title} ({short_day(payment.event.starts_at, payment.event.venue)})"
    return {"title": title, "amount": format_money(amount, payment)}


def _letter(payment: Payment, subject: str, heading: str, lines: list[str]) -> Letter:
    test = [_("This was a test. No money moved.")] * payment.is_test
    return Letter(
        subject=subject,
        heading=heading,
        lines=lines + test,
        button=_("See my receipt"),
        path=reverse("receipt", args=[payment.receipt_key]),
    )
