"""Receive Stripe's webhooks."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from bookings.payments.checkout.outcomes import apply_session
from bookings.payments.gateway import Session, read_webhook
from bookings.payments.models import Account, Payment
from bookings.payments.refunding import apply_refunds
from core.crypto import decrypt


@csrf_exempt
@require_POST
def webhook(request: HttpRequest, account_id: UUID) -> HttpResponse:
    """Record the session or refund that a signed webhook reports.

    A venue's signature counts only for its own payments.
    """
    account = get_object_or_404(Account, pk=account_id)
    secret = decrypt(account.sealed_webhook_secret) or ""
    try:
        reported = read_webhook(request.body, request.headers.get("Stripe-Signature", ""), secret)
    except ValueError:
        reason = "This is not a fresh event that is signed with this venue's secret."
        return HttpResponse(reason, "text/plain", status=400)
    Account.objects.filter(pk=account_id).update(heard_at=timezone.now())
    if isinstance(reported, Session):
        payments = Payment.objects.filter(
            booking__event__venue=account.venue_id, session_id=reported.id
        )
        if payment := payments.first():
            apply_session(payment, reported)
    elif reported:
        apply_refunds(account.venue_id, [reported])
    return HttpResponse()
