"""Serve the pages where a buyer leaves for Stripe, comes back, and finds her receipt."""

from contextlib import suppress

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from bookings.payments.checkout.sessions import back_out, refresh_from_stripe
from bookings.payments.gateway import GatewayError
from bookings.payments.models import Payment
from bookings.payments.wording import terms_of
from bookings.reservations.deadlines import TIME_TO_PAY
from bookings.reservations.payment_hooks import HOLD_COOKIE


def _payment_or_404(**lookup: str) -> Payment:
    return get_object_or_404(Payment.objects.select_related("booking__event__venue"), **lookup)


def _to_her_ticket(payment: Payment) -> HttpResponse:
    return redirect("ticket", payment.ticket_key)


@never_cache
def checkout(request: HttpRequest, key: str) -> HttpResponse:
    """Show a page that sends the buyer on to Stripe.

    A redirect will not do: a form may lead only to this site, even by redirects, and Checkout can
    be on any domain.
    """
    payment = _payment_or_404(key=key)
    if not payment.url:
        return _to_her_ticket(payment)
    page = render(request, "payments/checkout.html", {"payment": payment, "venue": payment.venue})
    page["Refresh"] = f"0; url={payment.url}"
    if payment.booking.awaits_payment:
        page.set_cookie(
            HOLD_COOKIE,
            payment.ticket_key,
            max_age=TIME_TO_PAY,
            path=payment.event.get_absolute_url(),
            secure=request.is_secure(),
            httponly=True,
            samesite="Lax",
        )
    return page


@never_cache
def paid(request: HttpRequest, key: str) -> HttpResponse:
    """Ask Stripe about the payment, and send the buyer to her ticket.

    Anyone can open this address, so opening it proves nothing.
    """
    payment = _payment_or_404(key=key)
    if payment.is_undecided:
        with suppress(GatewayError):
            refresh_from_stripe(payment)
    return _to_her_ticket(payment)


@never_cache
def backed_out(request: HttpRequest, key: str) -> HttpResponse:
    """End the checkout of a buyer who has left Stripe without paying.

    Checkout's way back is a plain link, so this acts on a GET. The link is in no email, so no
    scanner opens it.
    """
    payment = _payment_or_404(key=key)
    if payment.is_undecided and request.method != "HEAD":
        back_out(payment.booking)
    payment = _payment_or_404(key=key)
    if payment.is_paid:
        return _to_her_ticket(payment)
    if not payment.booking.was_never_paid:
        messages.info(request, _("You did not pay, so nothing was charged."))
        return _to_her_ticket(payment)
    messages.info(request, _("You did not pay, so nothing is booked."))
    return _to_her_ticket(payment) if payment.event.needs_invitation else redirect(payment.event)


@never_cache
def receipt(request: HttpRequest, key: str) -> HttpResponse:
    payment = _payment_or_404(receipt_key=key, status=Payment.Status.PAID)
    context = {
        "payment": payment,
        "event": payment.event,
        "venue": payment.venue,
        "refunds": [each for each in payment.refunds.all() if each.is_promised],
        "balance": payment.amount - payment.refunded,
        "terms": terms_of(payment),
    }
    return render(request, "payments/receipt.html", context)
