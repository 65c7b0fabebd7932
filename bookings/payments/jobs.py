"""Queue the jobs of payments. `tasks.py` runs them."""

from datetime import datetime

from django.utils import timezone

from bookings.payments.models import Dispute, Payment, Refund
from core.outbox.jobs import enqueue

CLOSE = "payments.close"
SEND_REFUND = "payments.send_refund"
RECONCILE = "payments.reconcile"
MAIL_RECEIPT = "payments.mail_receipt"
MAIL_OF_REFUND = "payments.mail_of_refund"
MAIL_STAFF = "payments.tell_staff"
MAIL_OF_DISPUTE = "payments.mail_of_dispute"


def schedule_session_expiry(payment: Payment) -> None:
    enqueue(CLOSE, venue_id=payment.venue.pk, at=timezone.now(), payment_id=str(payment.pk))


def schedule_refund(refund: Refund, at: datetime) -> None:
    enqueue(SEND_REFUND, venue_id=refund.venue.pk, at=at, refund_id=str(refund.pk))


def email_receipt(payment: Payment) -> None:
    enqueue(MAIL_RECEIPT, venue_id=payment.venue.pk, at=None, payment_id=str(payment.pk))


def email_refund_notice(refund: Refund) -> None:
    enqueue(MAIL_OF_REFUND, venue_id=refund.venue.pk, at=None, refund_id=str(refund.pk))


def email_staff_about_refund(refund: Refund) -> None:
    enqueue(MAIL_STAFF, venue_id=refund.venue.pk, at=None, refund_id=str(refund.pk))


def email_staff_about_dispute(dispute: Dispute) -> None:
    venue_id = dispute.payment.venue.pk
    enqueue(MAIL_OF_DISPUTE, venue_id=venue_id, at=None, dispute_id=str(dispute.pk))
