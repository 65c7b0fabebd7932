"""Connect a venue's Stripe account, and disconnect it."""

import re
from contextlib import suppress
from uuid import uuid4

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from bookings.events.locks import lock_event
from bookings.events.models import USUAL_LENGTH, Admission, Event
from bookings.payments.checkout.orders import SESSION_LIFE
from bookings.payments.currencies import least_charge
from bookings.payments.gateway import BadKey, Gateway, GatewayError, Order, Rejected
from bookings.payments.models import UNDECIDED, Account, Payment, Refund
from bookings.payments.refunding import UNSENT
from bookings.reservations.models import PaidBy, Ticket
from core.crypto import encrypt
from core.outbox.runner import retry_failing
from core.refusal import Invalid, Refused
from core.ui.links import site_url
from core.venues.models import Venue

KEY_LENGTH = 300
RESTRICTED_KEY = re.compile(r"rk_(test|live)_[0-9A-Za-z]{8,}")
WEBHOOK_SECRET = re.compile(r"whsec_[0-9A-Za-z+/=]{8,}")


def connect(venue: Venue, key: str) -> Account:
    """Check a restricted key with Stripe, and save it for the venue.

    A new key for the same account changes nothing else. A key for another account starts afresh.
    """
    if venue.is_sample:
        raise Refused("sample", _("The sample venue takes no cards. Open a venue of your own."))
    _check_key_format(key)
    is_test, before = key.startswith("rk_test_"), Account.objects.filter(venue=venue).first()
    try:
        _test_permissions(gateway := Gateway(key), venue)
        is_another = not _sees_latest_payment(gateway, venue)
    except (BadKey, Rejected) as no:
        raise Invalid("key", _("Stripe refused this key: %(why)s") % {"why": no}) from no
    except GatewayError as trouble:
        reason = _("Stripe did not answer, so the key is not saved. Try again in a moment.")
        raise Refused("stripe_unreachable", reason, status=503) from trouble
    with transaction.atomic():
        values = {"sealed_key": encrypt(key), "is_test": is_test, "trouble": ""}
        if is_another or (before and before.is_test != is_test):
            _leave_account(venue)
            values["sealed_webhook_secret"] = ""
        venue.least_charge = least_charge(venue.currency)
        venue.save(update_fields=["least_charge"])
        retry_failing(venue.pk)
        return Account.objects.update_or_create(venue=venue, defaults=values)[0]


def set_webhook_secret(account: Account, secret: str) -> None:
    if not WEBHOOK_SECRET.fullmatch(secret):
        raise Invalid("webhook_secret", _("A signing secret starts with whsec_."))
    account.sealed_webhook_secret, account.heard_at = encrypt(secret), None
    account.save(update_fields=["sealed_webhook_secret", "heard_at"])


@transaction.atomic
def disconnect(venue: Venue) -> None:
    """Delete a venue's Stripe key. Coming nights that took card payments are paid at the door."""
    _leave_account(venue)
    for event in venue.events.coming().filter(entry=Admission.CARD):
        Event.objects.filter(pk=lock_event(event.pk).pk).update(entry=Admission.DOOR)
    Account.objects.filter(venue=venue).delete()
    venue.least_charge = None
    venue.save(update_fields=["least_charge"])


def _check_key_format(key: str) -> None:
    if key.startswith("sk_"):
        reason = _("That is a secret key, which can do anything. Make a restricted key: rk_…")
    elif key.startswith("pk_"):
        reason = _("That is a publishable key, which cannot charge. Make a restricted key: rk_…")
    else:
        reason = _("A restricted key starts with rk_live_ or rk_test_. Copy all of it.")
    if not RESTRICTED_KEY.fullmatch(key):
        raise Invalid("key", reason)


def _test_permissions(gateway: Gateway, venue: Venue) -> None:
    """Make every kind of call once, to see that the key may.

    The trial session's address is never shown, so nobody can pay it.
    """
    now, site, price = timezone.now(), site_url(), 40 * least_charge(venue.currency)
    title = _("A check of the key")
    trial = Order(uuid4(), title, 1, price, venue.currency, "", site, site, now + SESSION_LIFE)
    try:
        gateway.expire(gateway.open_session(trial).id)
    except Rejected as rejection:
        if rejection.code != "amount_too_small":
            raise
    gateway.refunds_since(now)
    gateway.check_may_refund()


def _sees_latest_payment(gateway: Gateway, venue: Venue) -> bool:
    sent = Payment.objects.filter(booking__event__venue=venue).exclude(session_id="")
    if latest := sent.order_by("created_at").last():
        with suppress(Rejected):
            return bool(gateway.session(latest.session_id))
    return latest is None


def _leave_account(venue: Venue) -> None:
    """Forget the test payments of the account that the venue is leaving.

    Refuse while real money may yet have to be refunded, since that needs its account.
    """
    events = venue.events.filter(Q(starts_at__gt=timezone.now() - USUAL_LENGTH))
    for event in events.order_by("pk"):
        lock_event(event.pk)
    payments = Payment.objects.filter(booking__event__venue=venue)
    real = payments.filter(is_test=False, seat_price__gt=0)
    coming = real.filter(status=Payment.Status.PAID, booking__event__in=events)
    if (
        real.filter(status__in=UNDECIDED).exists()
        or Refund.objects.filter(
            payment__in=real, status__in=[*UNSENT, Refund.Status.FAILED]
        ).exists()
        or any(each.unclaimed > 0 for each in coming.prefetch_related("refunds"))
    ):
        reason = _(
            "The connected account holds money for a night to come, or a payment or refund is "
            "under way or has failed. Until then, only another key for that account will do."
        )
        raise Refused("money_outstanding", reason)
    tests = payments.filter(is_test=True, seat_price__gt=0)
    unpaid = Ticket.objects.filter(payments__in=tests.filter(status=Payment.Status.PAID))
    unpaid.update(paid=None, paid_by=PaidBy.DOOR)
    tests.delete()
