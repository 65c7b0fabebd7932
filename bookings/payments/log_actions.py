"""Declare what the log records of a venue's Stripe account, promo codes and refunds."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from core.audit.actions import Action

CONNECTED = Action("stripe.connected", _("Connected Stripe with a new live key."))
CONNECTED_FOR_TESTS = Action("stripe.connected_test", _("Connected Stripe with a new test key."))
TESTS_FORGOTTEN = Action(
    "stripe.tests_forgotten",
    ngettext_lazy("Deleted %(count)s test payment.", "Deleted %(count)s test payments.", "count"),
)
SECRET_SAVED = Action("stripe.secret_saved", _("Saved a new signing secret for Stripe."))
DISCONNECTED = Action(
    "stripe.disconnected",
    ngettext_lazy(
        "Disconnected Stripe, so %(count)s night is now paid at the door.",
        "Disconnected Stripe, so %(count)s nights are now paid at the door.",
        "count",
    ),
)
TERMS_CHANGED = Action("stripe.terms_changed", _("Changed the card terms: %(changes)s."))
REFUNDS_UNTIL = Action(
    "stripe.refunds_until",
    ngettext_lazy(
        "refunds until %(count)s hour before the start",
        "refunds until %(count)s hours before the start",
        "count",
    ),
)
NO_REFUNDS = Action("stripe.no_refunds", _("no refunds"))
PAYING_AHEAD = Action("stripe.paying_ahead", _("nights paid at the door can be paid ahead"))
NO_PAYING_AHEAD = Action("stripe.no_paying_ahead", _("nights paid at the door take no cards"))

PERCENT_PROMO_ADDED = Action(
    "promo.percent_added", _("Added the promo code %(code)s, for %(percent)s%% off.")
)
AMOUNT_PROMO_ADDED = Action(
    "promo.amount_added", _("Added the promo code %(code)s, for %(amount)s off each seat.")
)
PROMO_ENDED = Action("promo.ended", _("Ended the promo code %(code)s."))

REFUNDED = Action("refund.made", _("Refunded %(amount)s of the card payment for %(name)s."))
SENT_AGAIN = Action(
    "refund.sent_again", _("Sent the failed refund of %(amount)s for %(name)s again.")
)
PAID_BY_HAND = Action(
    "refund.paid_by_hand",
    _("Marked the failed refund of %(amount)s for %(name)s as paid back another way."),
)
