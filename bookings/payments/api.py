"""Serve the API for a venue's Stripe account, promo codes, payments and refunds."""

from typing import Any
from uuid import UUID

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.urls import path, reverse
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from bookings.events.access import staff_event
from bookings.events.models import MAX_PARTY, MAX_PRICE
from bookings.payments import connecting, refunding
from bookings.payments.forms import MOST_PROMO_SEATS
from bookings.payments.models import MOST_REFUND_HOURS, Account, Payment, Promo, Reason, Refund
from bookings.payments.promos import add_promo, end_promo, promos_of
from bookings.payments.views.staff import staff_payment
from bookings.reservations.payment_hooks import CODE_LENGTH
from core.accounts.models import user_of
from core.api.pagination import Pages, paginated_response
from core.api.parsing import LineField, validated_body
from core.refusal import Invalid, Refused
from core.ui.links import absolute
from core.venues.access import get_for_staff_or_404, staff_venue
from core.venues.models import Role, Venue

SECRET: dict[str, Any] = {"max_length": connecting.KEY_LENGTH}
MONEY: dict[str, Any] = {"help_text": "In minor units."}


class KeySerializer(serializers.Serializer[Any]):
    key = serializers.CharField(help_text="A restricted key. It is checked at once.", **SECRET)


class TermsSerializer(serializers.Serializer[Any]):
    refund_hours = serializers.IntegerField(
        min_value=0, max_value=MOST_REFUND_HOURS, allow_null=True, help_text="Null for no refunds."
    )
    for_door_nights = serializers.BooleanField()
    webhook_secret = serializers.CharField(write_only=True, **SECRET)


class StripeSerializer(serializers.Serializer[Any]):
    connected, test_mode = serializers.BooleanField(), serializers.BooleanField(required=False)
    refund_hours = serializers.IntegerField(allow_null=True, required=False)
    for_door_nights = serializers.BooleanField(required=False)
    webhook_url = serializers.URLField(required=False)
    trouble = serializers.CharField(required=False, help_text="With the latest call to Stripe.")


class PromoSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(read_only=True)
    code = LineField(max_length=CODE_LENGTH)
    percent_off = serializers.IntegerField(min_value=0, max_value=100, default=0)
    amount_off = serializers.IntegerField(min_value=0, max_value=MAX_PRICE, default=0, **MONEY)
    most_seats = serializers.IntegerField(
        min_value=1, max_value=MOST_PROMO_SEATS, allow_null=True, default=None
    )
    last_day = serializers.DateField(allow_null=True, default=None)
    event = serializers.UUIDField(source="event_id", allow_null=True, default=None)
    currency = serializers.CharField(read_only=True, help_text="Of `amount_off`.")
    used = serializers.IntegerField(read_only=True, help_text="Seats.")


class RefundSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(help_text="Made by the client, so that it is safe to repeat.")
    amount = serializers.IntegerField(min_value=1, max_value=MAX_PRICE * MAX_PARTY, **MONEY)
    reason = serializers.ChoiceField(Reason.values, read_only=True)
    status = serializers.ChoiceField(Refund.Status.values, read_only=True)
    problem = serializers.CharField(read_only=True)


class PaymentSerializer(serializers.Serializer[Any]):
    id, booking = serializers.UUIDField(), serializers.UUIDField(source="booking_id")
    name, currency, seats = (
        serializers.CharField(),
        serializers.CharField(),
        serializers.IntegerField(),
    )
    amount, discount = serializers.IntegerField(**MONEY), serializers.IntegerField(**MONEY)
    kept = serializers.IntegerField(help_text="For seats given up after the cut-off.")
    paid_at, is_test = serializers.DateTimeField(), serializers.BooleanField()
    intent_id = serializers.CharField(allow_blank=True, help_text="Stripe's PaymentIntent.")
    refunds = RefundSerializer(many=True)
    fee = serializers.IntegerField(allow_null=True, help_text="Stripe's, once it is known.")
    disputed = serializers.IntegerField(help_text="What her bank holds, or has given back to her.")


def _account_response(request: Request, venue: Venue) -> Response:
    if not (account := Account.objects.filter(venue=venue).first()):
        return Response({"connected": False})
    return Response(
        {
            "connected": True,
            "test_mode": account.is_test,
            "webhook_url": absolute(request, reverse("stripe_webhook", args=[account.pk])),
            **{
                name: getattr(account, name)
                for name in ("refund_hours", "for_door_nights", "trouble")
            },
        }
    )


def _payment_response(payment: Payment) -> Response:
    return Response(PaymentSerializer(payment).data)


class Stripe(APIView):
    @extend_schema(summary="A venue's Stripe account", responses=StripeSerializer)
    def get(self, request: Request, slug: str) -> Response:
        return _account_response(request, staff_venue(request, slug, Role.OWNER))

    @extend_schema(summary="Connect Stripe", request=KeySerializer, responses=StripeSerializer)
    def put(self, request: Request, slug: str) -> Response:
        venue = staff_venue(request, slug, Role.OWNER)
        connecting.connect(
            venue, validated_body(KeySerializer, request)["key"], by=user_of(request)
        )
        return _account_response(request, venue)

    @extend_schema(
        summary="Change the terms of card payments",
        request=TermsSerializer,
        responses=StripeSerializer,
    )
    def patch(self, request: Request, slug: str) -> Response:
        venue = staff_venue(request, slug, Role.OWNER)
        fields, accounts = validated_body(TermsSerializer, request, partial=True), Account.objects
        if not (account := accounts.filter(venue=venue).first()):
            raise Refused("no_cards", _("Connect Stripe first."))
        with transaction.atomic():
            if secret := fields.pop("webhook_secret", ""):
                connecting.set_webhook_secret(account, secret, by=user_of(request))
            connecting.set_terms(account, fields, by=user_of(request))
        return _account_response(request, venue)

    @extend_schema(summary="Disconnect Stripe", responses={204: None})
    def delete(self, request: Request, slug: str) -> Response:
        connecting.disconnect(staff_venue(request, slug, Role.OWNER), by=user_of(request))
        return Response(status=204)


class Promos(APIView):
    pagination_class = Pages

    @extend_schema(summary="A venue's promo codes", responses=PromoSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        return paginated_response(
            request, promos_of(staff_venue(request, slug, Role.MANAGER)), PromoSerializer
        )

    @extend_schema(
        summary="Add a promo code", request=PromoSerializer, responses={201: PromoSerializer}
    )
    def post(self, request: Request, slug: str) -> Response:
        venue, fields = (
            staff_venue(request, slug, Role.MANAGER),
            validated_body(PromoSerializer, request),
        )
        event_id = fields.pop("event_id")
        event = venue.events.filter(pk=event_id).first()
        if event_id and not event:
            raise Invalid("event", _("This venue has no such night."))
        promo = add_promo(venue, event=event, by=user_of(request), **fields)
        return Response(PromoSerializer(promos_of(venue).get(pk=promo.pk)).data, 201)


class OnePromo(APIView):
    @extend_schema(summary="End a promo code", responses={204: None})
    def delete(self, request: Request, promo_id: UUID) -> Response:
        end_promo(
            get_for_staff_or_404(
                request, Promo.objects.select_related("venue"), Role.MANAGER, pk=promo_id
            ),
            by=user_of(request),
        )
        return Response(status=204)


class Payments(APIView):
    pagination_class = Pages

    @extend_schema(summary="An event's card payments", responses=PaymentSerializer(many=True))
    def get(self, request: Request, event_id: UUID) -> Response:
        event = staff_event(request, event_id, Role.MANAGER)
        paid = Payment.objects.filter(booking__event=event, status=Payment.Status.PAID)
        rows = paid.prefetch_related("refunds", "disputes").order_by("paid_at", "pk")
        return paginated_response(request, rows, PaymentSerializer)


class Refunds(APIView):
    @extend_schema(
        summary="Refund a payment", request=RefundSerializer, responses=PaymentSerializer
    )
    def post(self, request: Request, payment_id: UUID) -> Response:
        """Refund all or part of a payment. The buyer keeps her seats."""
        payment, fields = (
            staff_payment(request, payment_id),
            validated_body(RefundSerializer, request),
        )
        refunding.refund(payment, fields["amount"], id=fields["id"], by=user_of(request))
        return _payment_response(payment)


class TryAgain(APIView):
    @extend_schema(summary="Send a failed refund again", request=None, responses=PaymentSerializer)
    def post(self, request: Request, payment_id: UUID, refund_id: UUID) -> Response:
        payment = staff_payment(request, payment_id)
        refunding.try_again(get_object_or_404(payment.refunds, pk=refund_id), by=user_of(request))
        return _payment_response(payment)


class ByHand(APIView):
    @extend_schema(
        summary="Mark a failed refund as paid another way",
        request=None,
        responses=PaymentSerializer,
    )
    def post(self, request: Request, payment_id: UUID, refund_id: UUID) -> Response:
        payment = staff_payment(request, payment_id)
        refunding.paid_by_hand(
            get_object_or_404(payment.refunds, pk=refund_id), by=user_of(request)
        )
        return _payment_response(payment)


urlpatterns = [
    path("venues/<slug:slug>/stripe/", Stripe.as_view()),
    path("venues/<slug:slug>/promo-codes/", Promos.as_view()),
    path("promo-codes/<uuid:promo_id>/", OnePromo.as_view()),
    path("events/<uuid:event_id>/payments/", Payments.as_view()),
    path("payments/<uuid:payment_id>/refunds/", Refunds.as_view()),
    path("payments/<uuid:payment_id>/refunds/<uuid:refund_id>/again/", TryAgain.as_view()),
    path("payments/<uuid:payment_id>/refunds/<uuid:refund_id>/by-hand/", ByHand.as_view()),
]
