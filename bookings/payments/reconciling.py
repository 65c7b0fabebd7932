"""Ask Stripe for whatever its webhooks did not bring."""

from contextlib import suppress
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from bookings.payments.checkout.outcomes import abandon_payment
from bookings.payments.checkout.sessions import recording_stripe_errors, refresh_from_stripe
from bookings.payments.costs import look_back, read_costs
from bookings.payments.gateway import Gateway, GatewayError, Rejected
from bookings.payments.jobs import RECONCILE
from bookings.payments.locks import lock_payment
from bookings.payments.models import UNDECIDED, Account, Payment, Refund
from bookings.payments.refunding import apply_refunds
from bookings.payments.seat_sync import sync_payments_with_seats
from core.outbox.jobs import enqueue
from core.outbox.models import Job

BETWEEN_READING_REFUNDS = timedelta(minutes=15)
# Stripe says that one can be pending for 45 days, and can fail up to 30 days after it has left.
REFUND_CAN_FAIL_FOR = timedelta(days=80)
WATCHED_FOR = timedelta(days=365)  # After a venue's last payment.


def queue_reconciling() -> None:
    """Queue a job for each venue that has an undecided payment, or refunds due to be read."""
    now = timezone.now()
    paying = Payment.objects.filter(status__in=UNDECIDED).values("booking__event__venue")
    paid = Payment.objects.filter(paid_at__gt=now - WATCHED_FOR).values("booking__event__venue")
    stale = Q(venue__in=paid, refunds_read_at__lte=now - BETWEEN_READING_REFUNDS)
    queued = set(Job.objects.filter(name=RECONCILE).values_list("venue_id", flat=True))
    due = Account.objects.filter(Q(venue__in=paying) | stale).values_list("venue", flat=True)
    for venue_id in set(due) - queued:
        enqueue(RECONCILE, venue_id=venue_id, at=None, venue=str(venue_id))


def reconcile(venue_id: UUID) -> None:
    """Bring a venue's undecided payments and its refunds up to date with Stripe.

    After an error it is tried again in the next sweep, not with the outbox's growing waits.
    """
    with suppress(GatewayError), recording_stripe_errors(venue_id):
        for payment in undecided_at(venue_id):
            follow_up(payment)
        _read_refunds(venue_id)


def follow_up(payment: Payment) -> None:
    """Ask Stripe about an undecided payment, and close it if it is no longer wanted."""
    with transaction.atomic():
        sync_payments_with_seats(lock_payment(payment))  # She may have paid at the door.
        payment.refresh_from_db(fields=["status"])
    try:
        if payment.is_undecided:
            refresh_from_stripe(payment)
    except Rejected as rejection:
        if rejection.code != "resource_missing":
            raise
        abandon_payment(payment, has_expired=True)


def undecided_at(venue_id: UUID) -> QuerySet[Payment]:
    """Return a venue's undecided payments, oldest first."""
    payments = Payment.objects.filter(booking__event__venue=venue_id, status__in=UNDECIDED)
    return payments.select_related("booking__event__venue").order_by("created_at")


def _read_refunds(venue_id: UUID) -> None:
    now = timezone.now()
    due = Account.objects.filter(venue=venue_id, refunds_read_at__lte=now - BETWEEN_READING_REFUNDS)
    if account := due.first():
        since = look_back(account, REFUND_CAN_FAIL_FOR, Q(refunds__status=Refund.Status.PENDING))
        apply_refunds(venue_id, Gateway.of(venue_id).refunds_since(since))
        read_costs(account)
        due.update(refunds_read_at=now)
