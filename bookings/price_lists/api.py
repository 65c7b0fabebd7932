"""Serve the API for an event's price list, the totals of its orders, and gifts to it."""

from typing import Any
from uuid import UUID

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny, IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from bookings.events.access import public_event, staff_event
from bookings.events.models import MAX_PARTY, MAX_PRICE, Event
from bookings.events.plan import check_year
from bookings.price_lists.editing import PriceList, remove_price_list, save_price_list
from bookings.price_lists.giving import promise_gift
from bookings.price_lists.totals import totals_of
from bookings.products import models as products
from bookings.products.models import Extra, TicketKind
from bookings.reservations.floods import check_booking_rate
from bookings.reservations.stock import Stock
from core.accounts.models import user_of
from core.api.parsing import EmailField, InstantField, LineField, validated_body
from core.players.models import NAME_LENGTH
from core.ui.links import absolute
from core.venues.access import is_staff
from core.venues.models import Role


class ProductSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(required=False, help_text="Repeat it to keep an item.")
    name = LineField(max_length=products.NAME_LENGTH)
    price = serializers.IntegerField(min_value=0, max_value=MAX_PRICE, help_text="In minor units.")
    limit = serializers.IntegerField(
        min_value=0, max_value=products.MAX_LIMIT, allow_null=True, default=None
    )
    left = serializers.SerializerMethodField(help_text="Null if it has no limit.")

    def get_left(self, product: TicketKind | Extra) -> int | None:
        stock: Stock = self.context["stock"]
        return stock.left(product)


class TicketKindSerializer(ProductSerializer):
    seats = serializers.IntegerField(min_value=1, max_value=MAX_PARTY, default=1)
    until = InstantField(allow_null=True, default=None, help_text="When its price ends.")
    door_only = serializers.BooleanField(default=False, help_text="Only staff sell it.")


class ExtraSerializer(ProductSerializer):
    raffle = serializers.UUIDField(source="raffle_id", allow_null=True, default=None)
    chances = serializers.IntegerField(
        min_value=0,
        max_value=products.MAX_CHANCES,
        allow_null=True,
        default=None,
        help_text="That each gives in its raffle. The default is 1.",
    )


class PriceListSerializer(serializers.Serializer[Any]):
    tickets = serializers.ListSerializer[Any](
        child=TicketKindSerializer(), max_length=products.MAX_KINDS
    )
    extras = serializers.ListSerializer[Any](
        child=ExtraSerializer(), max_length=products.MAX_EXTRAS, default=list
    )
    donations = serializers.BooleanField(source="takes_gifts", default=False)
    chances_by_card = serializers.BooleanField(
        default=False, help_text="Card payments include raffle tickets, where the law allows it."
    )


def _price_list_response(event: Event) -> Response:
    event.refresh_from_db()
    return Response(PriceListSerializer(PriceList.of(event), context={"stock": Stock(event)}).data)


class EventPriceList(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @extend_schema(summary="An event's price list", responses=PriceListSerializer)
    def get(self, request: Request, event_id: UUID) -> Response:
        """Return the price list, which is empty for a night with one price."""
        return _price_list_response(public_event(request, event_id))

    @extend_schema(
        summary="Replace the price list", request=PriceListSerializer, responses=PriceListSerializer
    )
    def put(self, request: Request, event_id: UUID) -> Response:
        event = staff_event(request, event_id, Role.MANAGER)
        sent = validated_body(PriceListSerializer, request)
        tickets = [TicketKind(**each) for each in sent.pop("tickets")]
        for kind in tickets:
            check_year("tickets", kind.until)
        extras = [
            Extra(**each | {"chances": each["chances"] or int(bool(each["raffle_id"]))})
            for each in sent.pop("extras")
        ]
        save_price_list(event, PriceList(tickets, extras, **sent), by=user_of(request))
        return _price_list_response(event)

    @extend_schema(summary="Go back to one price", responses={204: None})
    def delete(self, request: Request, event_id: UUID) -> Response:
        remove_price_list(staff_event(request, event_id, Role.MANAGER), by=user_of(request))
        return Response(status=204)


class CountSerializer(serializers.Serializer[Any]):
    name, count = serializers.CharField(), serializers.IntegerField()


class AnswerTotalsSerializer(serializers.Serializer[Any]):
    question = serializers.CharField()
    answers = CountSerializer(many=True)
    unanswered = serializers.IntegerField(help_text="Seats if `each_guest`, or else parties.")
    each_guest = serializers.BooleanField()


class OrderTotalsSerializer(serializers.Serializer[Any]):
    seats = serializers.IntegerField()
    tickets, extras = CountSerializer(many=True), CountSerializer(many=True)
    questions = AnswerTotalsSerializer(many=True)


class OrderTotals(APIView):
    @extend_schema(summary="Totals of orders and answers", responses=OrderTotalsSerializer)
    def get(self, request: Request, event_id: UUID) -> Response:
        return Response(OrderTotalsSerializer(totals_of(staff_event(request, event_id))).data)


class GiftSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(help_text="The client makes it, so that a repeat adds nothing.")
    name = LineField(max_length=NAME_LENGTH)
    email = EmailField()
    amount = serializers.IntegerField(min_value=1, max_value=MAX_PRICE, help_text="In minor units.")


class PromisedGiftSerializer(serializers.Serializer[Any]):
    booking = serializers.UUIDField(help_text="Its id, for `bookings/{id}/takings/`.")
    url = serializers.URLField(help_text="Her page, which says how to pay.")
    due = serializers.IntegerField()


class Gifts(APIView):
    permission_classes = [AllowAny]

    @extend_schema(
        summary="Give without a seat",
        request=GiftSerializer,
        responses={201: PromisedGiftSerializer},
    )
    def post(self, request: Request, event_id: UUID) -> Response:
        event, sent = public_event(request, event_id), validated_body(GiftSerializer, request)
        by = user_of(request) if is_staff(request, event) else None
        network = "" if by else check_booking_rate(request, sent["email"])
        booking = promise_gift(event, **sent, network=network, by=by)
        url = absolute(request, booking.get_absolute_url())
        return Response({"booking": booking.pk, "url": url, "due": booking.owed}, 201)


urlpatterns = [
    path("events/<uuid:event_id>/price-list/", EventPriceList.as_view()),
    path("events/<uuid:event_id>/order-totals/", OrderTotals.as_view()),
    path("events/<uuid:event_id>/gifts/", Gifts.as_view()),
]
