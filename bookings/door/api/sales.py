"""Serve the API for selling to a party or a supporter, and for changing a bill."""

from typing import Any
from uuid import UUID

from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from bookings.door.history import undo_step
from bookings.events.access import staff_event
from bookings.events.models import MAX_PRICE
from bookings.events.movements import Method
from bookings.products.models import MAX_QUANTITY
from bookings.reservations import sales
from bookings.reservations.access import check_may_refund
from bookings.reservations.api.bookings import (
    BillSerializer,
    QuantitiesField,
    staff_bill,
    whole_bookings,
)
from bookings.reservations.desks import Desk
from bookings.reservations.models import Booking, Status
from bookings.reservations.orders import Order
from bookings.reservations.takings import locked, use_spare_money
from core.accounts.models import user_of
from core.api.pagination import Pages, paginated_response
from core.api.parsing import EmailField, LineField, validated_body
from core.players.models import NAME_LENGTH
from core.refusal import Invalid


class RepeatableSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(help_text="Made by the client, to repeat safely.")


class NewSupporterSerializer(RepeatableSerializer):
    name = LineField(max_length=NAME_LENGTH)
    email = EmailField(allow_blank=True, default="")


class NewSaleSerializer(RepeatableSerializer):
    extras = QuantitiesField()
    donation = serializers.IntegerField(
        min_value=0, max_value=MAX_PRICE, default=0, help_text="A gift, in minor units."
    )
    method = serializers.ChoiceField(
        Method.values, default=None, help_text="To take its price now. Else it goes on the bill."
    )


class FreeChancesSerializer(RepeatableSerializer):
    raffle = serializers.UUIDField()
    count = serializers.IntegerField(min_value=1, max_value=MAX_QUANTITY)


class KeptMoneySerializer(RepeatableSerializer):
    amount = serializers.IntegerField(min_value=1, help_text="All that she was to get back.")


class LowerQuantitySerializer(serializers.Serializer[Any]):
    quantity = serializers.IntegerField(min_value=0, max_value=MAX_QUANTITY)


class PartyBillSerializer(BillSerializer):
    id = serializers.UUIDField(help_text="The booking's. A supporter's booking has no seats.")
    name = serializers.CharField()
    to_give_back = serializers.IntegerField(help_text="Takings that pay for nothing.")


def _bill_response(booking: Booking, status: int = 200) -> Response:
    return Response(PartyBillSerializer(whole_bookings().get(pk=booking.pk)).data, status)


class Supporters(APIView):
    pagination_class = Pages

    @extend_schema(
        summary="Those who give or buy with no seat", responses=PartyBillSerializer(many=True)
    )
    def get(self, request: Request, event_id: UUID) -> Response:
        found = whole_bookings().filter(
            event=staff_event(request, event_id), status=Status.SUPPORTER
        )
        listed = found.prefetch_related("takings").order_by("created_at", "pk")
        return paginated_response(request, listed, PartyBillSerializer)

    @extend_schema(
        summary="Add a supporter",
        request=NewSupporterSerializer,
        responses={201: PartyBillSerializer},
    )
    def post(self, request: Request, event_id: UUID) -> Response:
        """List someone with no seat. Sell to her, and take her money, by the id in the answer."""
        event, by = staff_event(request, event_id), user_of(request)
        sent = validated_body(NewSupporterSerializer, request)
        added = sales.add_supporter(event, sent["name"], sent["email"], id=sent["id"], by=by)
        return _bill_response(added, 201)


class Bill(APIView):
    @extend_schema(summary="A party's or a supporter's bill", responses=PartyBillSerializer)
    def get(self, request: Request, booking_id: UUID) -> Response:
        return _bill_response(staff_bill(request, booking_id))


class Sales(APIView):
    @extend_schema(
        summary="Sell extras, or take a gift",
        request=NewSaleSerializer,
        responses={201: PartyBillSerializer},
    )
    def post(self, request: Request, booking_id: UUID) -> Response:
        booking, sent = staff_bill(request, booking_id), validated_body(NewSaleSerializer, request)
        order = Order(extras=tuple(sent["extras"].items()), gift=sent["donation"])
        paid_by = Method(sent["method"]) if sent["method"] else None
        sales.sell(booking, order, id=sent["id"], paid_by=paid_by, by=user_of(request))
        return _bill_response(booking, 201)


class UndoSale(APIView):
    @extend_schema(summary="Undo a sale", request=None, responses=PartyBillSerializer)
    def post(self, request: Request, booking_id: UUID, sale_id: UUID) -> Response:
        """Take a sale or free chances off the bill, and undo any taking that came with it."""
        booking = staff_bill(request, booking_id)
        get_object_or_404(booking.purchases.filter(sale=sale_id)[:1])
        undo_step(Desk(booking.event, user_of(request)), booking, sale_id)
        return _bill_response(booking)


class FreeChances(APIView):
    @extend_schema(
        summary="Give free chances in a raffle",
        request=FreeChancesSerializer,
        responses={201: PartyBillSerializer},
    )
    def post(self, request: Request, booking_id: UUID) -> Response:
        booking = staff_bill(request, booking_id)
        sent = validated_body(FreeChancesSerializer, request)
        if not (raffle := booking.event.raffles.filter(pk=sent["raffle"]).first()):
            raise Invalid("raffle", _("This night has no such raffle."))
        sales.give_chances(booking, raffle, sent["count"], id=sent["id"], by=user_of(request))
        return _bill_response(booking, 201)


class OnePurchase(APIView):
    @extend_schema(
        summary="Lower a purchase's quantity",
        request=LowerQuantitySerializer,
        responses=PartyBillSerializer,
    )
    def patch(self, request: Request, booking_id: UUID, purchase_id: UUID) -> Response:
        """What a card paid is refunded as for a seat, and that needs a manager."""
        booking = staff_bill(request, booking_id)
        with transaction.atomic():
            purchase = get_object_or_404(locked(booking).purchases, pk=purchase_id)
            quantity = validated_body(LowerQuantitySerializer, request)["quantity"]
            if quantity > purchase.quantity:
                raise Invalid("quantity", _("A purchase can only be lowered. Sell more instead."))
            if purchase.by_card:
                check_may_refund(request, booking)
            sales.reduce_purchase(purchase, quantity, by=user_of(request))
        return _bill_response(booking)


class UseSpareMoney(APIView):
    @extend_schema(
        summary="Put money that was to be given back toward the bill",
        request=None,
        responses=PartyBillSerializer,
    )
    def post(self, request: Request, booking_id: UUID) -> Response:
        booking = staff_bill(request, booking_id)
        use_spare_money(booking, by=user_of(request))
        return _bill_response(booking)


class KeepSpareMoney(APIView):
    @extend_schema(
        summary="Keep money that was to be given back, as a gift",
        request=KeptMoneySerializer,
        responses=PartyBillSerializer,
    )
    def post(self, request: Request, booking_id: UUID) -> Response:
        booking = staff_bill(request, booking_id)
        sent = validated_body(KeptMoneySerializer, request)
        sales.keep_as_gift(booking, sent["amount"], id=sent["id"], by=user_of(request))
        return _bill_response(booking)
