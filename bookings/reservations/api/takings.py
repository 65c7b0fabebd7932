"""Serve the API for taking any amount from a party, and undoing that."""

from typing import Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from bookings.events.models import MAX_PRICE
from bookings.events.movements import Method
from bookings.reservations.api.bookings import staff_bill
from bookings.reservations.models import Taking
from bookings.reservations.takings import take_money, undo_taking
from core.accounts.models import user_of
from core.api.pagination import Pages, paginated_response
from core.api.parsing import validated_body


class NewTakingSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(source="uid", help_text="Made by the client, to repeat safely.")
    amount = serializers.IntegerField(min_value=1, max_value=MAX_PRICE, help_text="In minor units.")
    method = serializers.ChoiceField(Method.values)


class TakingSerializer(NewTakingSerializer):
    amount = serializers.IntegerField(help_text="In minor units. What goes out is below zero.")
    kind = serializers.ChoiceField(Taking.Kind.values)
    at = serializers.DateTimeField(allow_null=True)
    by = serializers.CharField(source="by.label", allow_null=True, help_text="Who took it.")


class Takings(APIView):
    pagination_class = Pages

    @extend_schema(summary="A party's takings", responses=TakingSerializer(many=True))
    def get(self, request: Request, booking_id: UUID) -> Response:
        takings = staff_bill(request, booking_id).takings.select_related("by")
        return paginated_response(request, takings, TakingSerializer)

    @extend_schema(
        summary="Take money from a party",
        request=NewTakingSerializer,
        responses={201: TakingSerializer},
    )
    def post(self, request: Request, booking_id: UUID) -> Response:
        """Record any amount. It covers seats, then extras, then chances, then the gift."""
        booking, sent = (
            staff_bill(request, booking_id),
            validated_body(NewTakingSerializer, request),
        )
        method = Method(sent["method"])
        taking = take_money(booking, sent["amount"], method, id=sent["uid"], by=user_of(request))
        return Response(TakingSerializer(taking).data, 201)


class UndoTaking(APIView):
    @extend_schema(summary="Undo a taking", request=None, responses={204: None})
    def post(self, request: Request, booking_id: UUID, taking_id: UUID) -> Response:
        """Add the taking that undoes this one. A repeat changes nothing."""
        takings = staff_bill(request, booking_id).takings
        undo_taking(get_object_or_404(takings, uid=taking_id), by=user_of(request))
        return Response(status=204)
