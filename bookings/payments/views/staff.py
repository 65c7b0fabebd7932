"""Serve the staff's pages for the Stripe account, promo codes, and a payment's refunds."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from bookings.payments import connecting, refunding
from bookings.payments.forms import KeyForm, PromoForm, RefundForm, TermsForm, WebhookForm
from bookings.payments.gateway import WEBHOOK_EVENTS
from bookings.payments.models import Account, Payment
from bookings.payments.promos import add_promo, end_promo, promos_of
from core.accounts.models import user_of
from core.ui.forms import bind_form_for_button, posted_id, refusals_flashed, refusals_shown_on
from core.ui.links import absolute, has_public_address
from core.ui.money import minor_units
from core.venues.access import get_for_staff_or_404, staff_venue
from core.venues.models import Role


def staff_payment(request: HttpRequest, payment_id: UUID) -> Payment:
    """Return a paid payment if the user manages its venue, or raise a 404."""
    paid = Payment.objects.filter(status=Payment.Status.PAID)
    return get_for_staff_or_404(
        request, paid.select_related("booking__event__venue"), Role.MANAGER, pk=payment_id
    )


@never_cache
@login_required
def card_payments(request: HttpRequest, slug: str) -> HttpResponse:
    """Let the owner connect Stripe, set the terms and the webhook, or disconnect it."""
    venue = staff_venue(request, slug, Role.OWNER)
    account, again = Account.objects.filter(venue=venue).first(), redirect("card_payments", slug)
    key, webhook = (
        bind_form_for_button("connect", KeyForm, request),
        bind_form_for_button("webhook", WebhookForm, request),
    )
    terms = bind_form_for_button("terms", TermsForm, request, initial=account and vars(account))
    if key.is_valid():
        with refusals_shown_on(key):
            connecting.connect(venue, key.cleaned_data["key"])
            messages.success(request, _("The key works, and Stripe is connected."))
            return again
    if account and webhook.is_valid():
        with refusals_shown_on(webhook):
            connecting.set_webhook_secret(account, webhook.cleaned_data["webhook_secret"])
            messages.success(request, _("The signing secret is saved."))
            return again
    if account and terms.is_valid():
        Account.objects.filter(pk=account.pk).update(**terms.cleaned_data)
        messages.success(request, _("Saved."))
        return again
    if account and "disconnect" in request.POST:
        with refusals_flashed(request):
            connecting.disconnect(venue)
            messages.success(request, _("Stripe is disconnected. Delete the key there too."))
        return again
    context = {
        "venue": venue,
        "account": account,
        "key": key,
        "webhook": webhook,
        "terms": terms,
        "webhook_url": account and absolute(request, reverse("stripe_webhook", args=[account.pk])),
        "webhook_events": WEBHOOK_EVENTS,
        "is_public": has_public_address(),
    }
    return render(request, "payments/card_payments.html", context)


@never_cache
@login_required
def promo_codes(request: HttpRequest, slug: str) -> HttpResponse:
    venue = staff_venue(request, slug, Role.MANAGER)
    form = bind_form_for_button("add", PromoForm, request, venue=venue)
    if form.is_valid():
        with refusals_shown_on(form):
            add_promo(venue, **form.values)
            return redirect("promo_codes", slug)
    if "end" in request.POST:
        with refusals_flashed(request):
            end_promo(get_object_or_404(venue.promos, pk=posted_id(request, "end")))
        return redirect("promo_codes", slug)
    context = {"venue": venue, "form": form, "promos": promos_of(venue)}
    return render(request, "payments/promo_codes.html", context)


@never_cache
@login_required
def one_payment(request: HttpRequest, payment_id: UUID) -> HttpResponse:
    """Show a payment, refund it, and deal with its failed refunds."""
    payment, by = staff_payment(request, payment_id), user_of(request)
    form = bind_form_for_button("refund", RefundForm, request, payment=payment)
    if form.is_valid():
        with refusals_shown_on(form):
            amount = minor_units(form.cleaned_data["amount"], payment.currency)
            refunding.refund(payment, amount, id=form.cleaned_data["id"], by=by)
            messages.success(request, _("The refund is on its way."))
            return redirect("payment", payment_id)
    for step in {"again", "by_hand"} & request.POST.keys():
        with refusals_flashed(request):
            failed = get_object_or_404(payment.refunds, pk=posted_id(request, step))
            if step == "again":
                refunding.try_again(failed, by=by)
            else:
                refunding.paid_by_hand(failed)
        return redirect("payment", payment_id)
    context = {"payment": payment, "event": payment.event, "venue": payment.venue, "form": form}
    return render(request, "payments/payment.html", context)
