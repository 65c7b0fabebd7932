"""The cut-off for refunds, in words."""

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from bookings.payments.models import Payment


def terms_of(payment: Payment) -> str:
    """An unsaved payment gives the terms that she would get."""
    if (cut_off := payment.cut_off) is None:
        return _("Seats are refunded only if the night is cancelled.")
    when = date_format(payment.venue.wall(cut_off), "l, F j, g:i A")
    if payment.is_refundable:
        return _("Cancel by %(when)s for a full refund.") % {"when": when}
    return _("Refunds ended on %(when)s, unless the night is cancelled.") % {"when": when}
