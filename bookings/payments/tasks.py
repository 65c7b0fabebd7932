"""Run the jobs that call Stripe and send emails about money."""

from uuid import UUID

from celery import shared_task
from django.db import close_old_connections
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from bookings.payments import emails, jobs, reconciling, refunding
from bookings.payments.models import UNDECIDED, Dispute, Payment, Refund
from core.outbox.jobs import job
from core.outbox.runner import LONGEST_WAIT, USUAL_WAITS
from core.venues.emails import email_managers

# Stripe repeats an error of its own under the same idempotency key for a day or more.
REFUND_WAITS = [*USUAL_WAITS, *[LONGEST_WAIT] * 52]


@shared_task(name="payments.sweep")
def sweep() -> None:
    """Queue reconciling for each venue that needs it. This runs on a timer."""
    close_old_connections()
    reconciling.queue_reconciling()


@job(jobs.RECONCILE, _("Asking Stripe about payments"), calls_out=True)
def reconcile(venue: str) -> None:
    reconciling.reconcile(UUID(venue))


@job(jobs.CLOSE, _("Closing a checkout at Stripe"), urgent=True, calls_out=True)
def expire_session(payment_id: str) -> None:
    if payment := Payment.objects.filter(pk=payment_id, status__in=UNDECIDED).first():
        reconciling.follow_up(payment)


@job(jobs.SEND_REFUND, _("Sending a refund"), calls_out=True, waits=REFUND_WAITS)
def send_refund(refund_id: str) -> None:
    refunding.send_refund(UUID(refund_id))


@job(jobs.MAIL_RECEIPT, _("Sending a receipt"))
def mail_receipt(payment_id: str) -> None:
    if payment := Payment.objects.filter(pk=payment_id).exclude(email="").first():
        emails.receipt_letter(payment).send(payment.email, payment.event, payment.site)


@job(jobs.MAIL_OF_REFUND, _("Sending mail about a refund"))
def mail_refund_notice(refund_id: str) -> None:
    if refund := Refund.objects.filter(pk=refund_id).exclude(payment__email="").first():
        payment = refund.payment
        emails.refund_letter(refund).send(payment.email, payment.event, payment.site)


@job(jobs.MAIL_STAFF, _("Telling staff of a refund"))
def mail_staff(refund_id: str) -> None:
    if refund := Refund.objects.filter(pk=refund_id).first():
        _tell_managers(refund.payment, *emails.note_for_staff(refund))


@job(jobs.MAIL_OF_DISPUTE, _("Telling staff of a dispute"))
def mail_of_dispute(dispute_id: str) -> None:
    if dispute := Dispute.objects.filter(pk=dispute_id).first():
        _tell_managers(dispute.payment, *emails.note_of_dispute(dispute))


def _tell_managers(payment: Payment, subject: str, text: str) -> None:
    ledger = reverse("ledger", args=[payment.event.pk])
    email_managers(payment.venue, subject, text, payment.site, ledger)
