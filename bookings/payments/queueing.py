"""The jobs that payments queue. `tasks.py` runs them."""

from datetime import datetime

from django.utils import timezone

from bookings.payments.models import Payment, Refund
from core.outbox.jobs import enqueue

CLOSE = "payments.close"
SEND_REFUND = "payments.send_refund"
RECONCILE = "payments.reconcile"
MAIL_RECEIPT = "payments.mail_receipt"
MAIL_OF_REFUND = "payments.mail_of_refund"
TELL_STAFF = "payments.tell_staff"


def close(payment: Payment) -> None:
    enqueue(CLOSE, venue_id=payment.venue.pk, at=timezone.now(), payment_id=str(payment.pk))


def send_refund(refund: Refund, at: datetime) -> None:
    enqueue(SEND_REFUND, venue_id=refund.venue.pk, at=at, refund_id=str(refund.pk))


def mail_receipt(payment: Payment) -> None:
    enqueue(MAIL_RECEIPT, venue_id=payment.venue.pk, at=None, payment_id=str(payment.pk))


def mail_of_refund(refund: Refund) -> None:
    enqueue(MAIL_OF_REFUND, venue_id=refund.venue.pk, at=None, refund_id=str(refund.pk))


def tell_staff(refund: Refund) -> None:
    enqueue(TELL_STAFF, venue_id=refund.venue.pk, at=None, refund_id=str(refund.pk))
