"""Serve the staff's pages for the Stripe account, promo codes, and a payment's refunds."""

from collections.abc import Iterator
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, ngettext_lazy
from django.views.decorators.cache import never_cache

from bookings.events.effects import counted
from bookings.payments import connecting, refunding
from bookings.payments.forms import KeyForm, PromoForm, RefundForm, TermsForm, WebhookForm
from bookings.payments.gateway import WEBHOOK_EVENTS
from bookings.payments.lines import itemized, spent_lines
from bookings.payments.models import Account, Payment, Promo, Refund
from bookings.payments.promos import add_promo, end_promo, promos_of
from bookings.reservations.models import Purchase
from core.accounts.models import user_of
from core.ui.confirming import Confirmation
from core.ui.forms import bind_form_for_button, posted_id, refusals_flashed, refusals_shown_on
from core.ui.links import absolute, has_public_address
from core.ui.money import format_money, minor_units
from core.ui.previews import Effect, hold_back, what_was_done
from core.venues.access import get_for_staff_or_404, staff_venue
from core.venues.models import Role, Venue

# Each has its words for before Stripe is disconnected, and for after.
TO_THE_DOOR = 2 * (
    ngettext_lazy(
        "%(count)s coming night is paid at the door instead.",
        "%(count)s coming nights are paid at the door instead.",
        "count",
    ),
)
TESTS_DELETED = 2 * (
    ngettext_lazy(
        "%(count)s test payment is deleted, and its booking stays, unpaid.",
        "%(count)s test payments are deleted, and their bookings stay, unpaid.",
        "count",
    ),
)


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
            connecting.connect(venue, key.cleaned_data["key"], by=user_of(request))
            messages.success(request, _("The key works, and Stripe is connected."))
            return again
    if account and webhook.is_valid():
        with refusals_shown_on(webhook):
            secret = webhook.cleaned_data["webhook_secret"]
            connecting.set_webhook_secret(account, secret, by=user_of(request))
            messages.success(request, _("The signing secret is saved."))
            return again
    if account and terms.is_valid():
        with refusals_shown_on(terms):
            connecting.set_terms(account, terms.changes(), by=user_of(request))
            messages.success(request, _("Saved."))
            return again
    if account and "disconnect" in request.POST:
        with refusals_flashed(request):
            return _disconnect(request, venue)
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


def _disconnect(request: HttpRequest, venue: Venue) -> HttpResponse:
    here = reverse("card_payments", args=[venue.slug])
    paid = Payment.objects.filter(booking__event__venue=venue, status=Payment.Status.PAID)
    with transaction.atomic():
        nights, payments = connecting.card_nights(venue).count(), paid.count()
        connecting.disconnect(Venue.objects.get(pk=venue.pk), by=user_of(request))
        effects = [
            Effect(_("The key and your terms are deleted here."), is_wide=True),
            *counted(TO_THE_DOOR, nights),
            *counted(TESTS_DELETED, payments - paid.count()),
        ]
        confirmation = hold_back(request, _("Disconnect Stripe?"), effects, _("Yes, disconnect it"))
    if confirmation:
        return confirmation.page(request, here, venue=venue)
    done = _("Stripe is disconnected. Delete the key there too.")
    messages.success(request, what_was_done(done, effects))
    return redirect(here)


@never_cache
@login_required
def promo_codes(request: HttpRequest, slug: str) -> HttpResponse:
    venue = staff_venue(request, slug, Role.MANAGER)
    form = bind_form_for_button("add", PromoForm, request, venue=venue)
    if form.is_valid():
        with refusals_shown_on(form):
            add_promo(venue, **form.values, by=user_of(request))
            return redirect("promo_codes", slug)
    if "end" in request.POST:
        with refusals_flashed(request):
            promo = get_object_or_404(venue.promos, pk=posted_id(request, "end"))
            in_use = any(vars(each)["used"] for each in promos_of(venue).filter(pk=promo.pk))
            if in_use and not (confirmation := _ending(promo)).is_given(request):
                return confirmation.page(request, request.path, venue=venue)
            end_promo(promo, by=user_of(request))
            messages.success(request, _("%(code)s no longer works.") % {"code": promo.code})
        return redirect("promo_codes", slug)
    context = {"venue": venue, "form": form, "promos": promos_of(venue)}
    return render(request, "payments/promo_codes.html", context)


def _ending(promo: Promo) -> Confirmation:
    """Return the question about a code that has been used. An unused one can be added again."""
    effects = [
        _("Those who have used it keep their discount."),
        _("This cannot be undone. If you add the code again, it counts its seats from zero."),
    ]
    return Confirmation(_("End %(code)s?") % {"code": promo.code}, effects, _("Yes, end it"))


@never_cache
@login_required
def one_payment(request: HttpRequest, payment_id: UUID) -> HttpResponse:
    """Show a payment, refund it, and deal with its failed refunds."""
    payment, by = staff_payment(request, payment_id), user_of(request)
    form = bind_form_for_button("refund", RefundForm, request, payment=payment)
    if form.is_valid():
        with refusals_shown_on(form):
            return _refund(request, payment, form)
    for step in {"again", "by_hand"} & request.POST.keys():
        with refusals_flashed(request):
            failed = get_object_or_404(payment.refunds, pk=posted_id(request, step))
            if step == "again":
                refunding.try_again(failed, by=by)
            elif failed.has_failed and not (confirmation := _settling(failed)).is_given(request):
                return confirmation.page(request, request.path, venue=payment.venue)
            else:
                refunding.paid_by_hand(failed, by=by)
        return redirect("payment", payment_id)
    context = {"payment": payment, "event": payment.event, "venue": payment.venue, "form": form}
    context["spent"] = sum(each.used - each.refunded for each in spent_lines(payment))
    return render(request, "payments/payment.html", context)


def _refund(request: HttpRequest, payment: Payment, form: RefundForm) -> HttpResponse:
    """Ask about a refund, with what has gone back already, and make it once she has agreed."""
    amount, id = minor_units(form.cleaned_data["amount"], payment.currency), form.cleaned_data["id"]
    values = {"amount": format_money(amount, payment), "name": payment.name}
    with transaction.atomic():
        is_new = not Refund.objects.filter(pk=id).exists()
        chances, gift = _chances_of(payment), _gift_in(payment)
        refunding.refund(payment, amount, id=id, by=user_of(request))
        figures = {
            "paid": format_money(payment.amount, payment),
            "gone": format_money(payment.amount - payment.unclaimed, payment),
        }
        effects = [
            Effect(_("She paid %(paid)s. With this, %(gone)s of it is refunded.") % figures),
            Effect(_("This cannot be undone."), is_wide=is_new),
        ]
        if lost := chances - _chances_of(payment):
            text = ngettext(
                "It pays back raffle tickets, so %(count)s chance leaves the draw.",
                "It pays back raffle tickets, so %(count)s chances leave the draw.",
                lost,
            )
            effects.insert(1, Effect(text % {"count": lost}))
        effects[1:1] = map(Effect, _about_the_gift(payment, gift))
        question = _("Refund %(amount)s to %(name)s?") % values
        confirmation = hold_back(request, question, effects, _("Yes, refund %(amount)s") % values)
    if confirmation:
        return confirmation.page(request, request.path, venue=payment.venue)
    messages.success(request, _("The refund is on its way: %(amount)s to %(name)s.") % values)
    return redirect("payment", payment.pk)


def _gift_in(payment: Payment) -> int:
    """Return the gift that a payment's receipt shows now."""
    return itemized(Payment.objects.get(pk=payment.pk)).gift_kept


def _about_the_gift(payment: Payment, gift: int) -> Iterator[str]:
    """Yield what to say of a refund that has lowered a payment's gift from this amount."""
    if (kept := _gift_in(payment)) < gift:
        sums = {"kept": format_money(kept, payment), "gift": format_money(gift, payment)}
        yield _("It comes off her gift first, which goes from %(gift)s to %(kept)s.") % sums
        if payment.lines.filter(kind=Purchase.Kind.EXTRA, used__gt=0).exists():
            yield _("If it is for an extra, go back, and take that off her bill first.")


def _chances_of(payment: Payment) -> int:
    """Return how many chances her party has in raffles that are still to be drawn."""
    hers = Purchase.objects.filter(booking=payment.booking_id, raffle__is_closed=False)
    return sum(each.paid_chances for each in hers.standing_or_spent())


def _settling(failed: Refund) -> Confirmation:
    values = {"amount": format_money(failed.amount, failed.payment), "name": failed.payment.name}
    return Confirmation(
        _("Did you pay %(name)s %(amount)s another way?") % values,
        [_("It is then no longer owed, and is not sent to her card. This cannot be undone.")],
        _("Yes, we paid her"),
    )
