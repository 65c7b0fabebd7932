"""Connect a venue's Stripe account, set its terms, and disconnect it."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any
from uuid import uuid4

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from bookings.events.locks import lock_event
from bookings.events.models import USUAL_LENGTH, Admission, Event, EventQuerySet
from bookings.payments import log_actions as log
from bookings.payments.checkout.orders import SESSION_LIFE
from bookings.payments.currencies import least_charge
from bookings.payments.gateway import BadKey, Gateway, GatewayError, Order, Rejected
from bookings.payments.models import UNDECIDED, Account, Payment, Refund
from bookings.payments.refunding import UNSENT
from bookings.payments.seat_sync import mark_as_owed_again
from core.accounts.models import User
from core.audit.actions import Phrase
from core.audit.recording import record
from core.crypto import decrypt, encrypt
from core.outbox.runner import retry_failing
from core.refusal import Invalid, Refused
from core.ui.links import site_url
from core.venues.locks import lock_venue
from core.venues.models import Venue

KEY_LENGTH = 300
RESTRICTED_KEY = re.compile(r"rk_(test|live)_[0-9A-Za-z]{8,}")
WEBHOOK_SECRET = re.compile(r"whsec_[0-9A-Za-z+/=]{8,}")


def connect(venue: Venue, key: str, *, by: User | None = None) -> Account:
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
        currency = lock_venue(venue.pk).currency
        if not (before and decrypt(before.sealed_key) == key):
            record(by, log.CONNECTED_FOR_TESTS if is_test else log.CONNECTED, venue)
        values = {"sealed_key": encrypt(key), "is_test": is_test, "trouble": ""}
        if is_another or (before and before.is_test != is_test):
            _leave_account(venue, by)
            values["sealed_webhook_secret"] = ""
        venue.least_charge = least_charge(currency)
        venue.save(update_fields=["least_charge"])
        retry_failing(venue.pk)
        return Account.objects.update_or_create(venue=venue, defaults=values)[0]


@transaction.atomic
def set_webhook_secret(account: Account, secret: str, *, by: User | None = None) -> None:
    if not WEBHOOK_SECRET.fullmatch(secret):
        raise Invalid("webhook_secret", _("A signing secret starts with whsec_."))
    if decrypt(_lock_account(account).sealed_webhook_secret) != secret:
        account.sealed_webhook_secret, account.heard_at = encrypt(secret), None
        account.save(update_fields=["sealed_webhook_secret", "heard_at"])
        record(by, log.SECRET_SAVED, account.venue)


@transaction.atomic
def set_terms(account: Account, terms: Mapping[str, Any], *, by: User | None = None) -> None:
    """Change `refund_hours` or `for_door_nights`, whichever of them `terms` has."""
    now = _lock_account(account)
    if changes := {name: value for name, value in terms.items() if value != getattr(now, name)}:
        Account.objects.filter(pk=account.pk).update(**changes)
        phrases = [_term_phrase(name, value) for name, value in changes.items()]
        record(by, log.TERMS_CHANGED, account.venue, changes=phrases)


@transaction.atomic
def disconnect(venue: Venue, *, by: User | None = None) -> None:
    """Delete a venue's Stripe key. Coming nights that took card payments are paid at the door."""
    lock_venue(venue.pk)
    _leave_account(venue, by)
    events = list(card_nights(venue))
    for event in events:
        Event.objects.filter(pk=lock_event(event.pk).pk).update(entry=Admission.DOOR)
    if Account.objects.filter(venue=venue).delete()[0]:
        record(by, log.DISCONNECTED, venue, count=len(events))
    venue.least_charge = None
    venue.save(update_fields=["least_charge"])


def card_nights(venue: Venue) -> EventQuerySet:
    """Return the coming events that are paid by card when booking."""
    return Event.objects.filter(venue=venue, entry=Admission.CARD).coming()


def _lock_account(account: Account) -> Account:
    if locked := Account.objects.select_for_update().filter(pk=account.pk).first():
        return locked
    raise Refused("no_cards", _("Connect Stripe first."))


def _term_phrase(name: str, value: int | None) -> Phrase:
    if name == "for_door_nights":
        return (log.PAYING_AHEAD if value else log.NO_PAYING_AHEAD).of()
    return log.NO_REFUNDS.of() if value is None else log.REFUNDS_UNTIL.of(count=value)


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


def _leave_account(venue: Venue, by: User | None) -> None:
    """Forget the test payments of the account that the venue is leaving.

    Refuse while real money may yet have to be refunded, since that needs its account.
    """
    events = venue.events.filter(Q(starts_at__gt=timezone.now() - USUAL_LENGTH))
    for event in events.order_by("pk"):
        lock_event(event.pk)
    payments = Payment.objects.filter(booking__event__venue=venue)
    real = payments.filter(is_test=False).with_money()
    coming = real.filter(status=Payment.Status.PAID, booking__event__in=events)
    unsettled = Refund.objects.filter(payment__in=real).exclude(status=Refund.Status.SUCCEEDED)
    if (
        real.filter(status__in=UNDECIDED).exists()
        or any(each.awaits_funds or each.is_owed or each.status in UNSENT for each in unsettled)
        or any(each.unclaimed > 0 for each in coming.prefetch_related("refunds"))
    ):
        reason = _(
            "The connected account holds money for a night to come, or a payment or refund is "
            "under way or has failed. Until then, only another key for that account will do."
        )
        raise Refused("money_outstanding", reason)
    tests = payments.filter(is_test=True).with_money()
    for payment in tests.filter(status=Payment.Status.PAID):
        mark_as_owed_again(payment)
    if count := tests.filter(status=Payment.Status.PAID).count():
        record(by, log.TESTS_FORGOTTEN, venue, count=count)
    tests.delete()
