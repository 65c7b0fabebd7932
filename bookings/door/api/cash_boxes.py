"""Serve the API for a night's cash boxes and their counts. Amounts are in minor units."""

from typing import Any
from uuid import UUID

from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from bookings.door import cash_boxes
from bookings.door.models import MAX_IN_A_BOX
from bookings.events.access import staff_event
from core.accounts.models import user_of
from core.api.pagination import Pages, paginated_response
from core.api.parsing import validated_body


def _amount(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, max_value=MAX_IN_A_BOX, **options)


class NewCashCountSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(source="uid", help_text="Made by the client, to repeat safely.")
    cash = _amount(help_text="All the cash in the box, with its starting cash.")
    taken_out = _amount(default=0, help_text="Cash that left the box, as for a prize.")
    checks = _amount(default=None, allow_null=True, help_text="Their sum, if they were added up.")


class CashCountSerializer(NewCashCountSerializer):
    expected_cash, expected_checks = serializers.IntegerField(), serializers.IntegerField()
    cash_over = serializers.IntegerField(help_text="Below zero if the box was short.")
    checks_over = serializers.IntegerField(allow_null=True)
    at = serializers.DateTimeField()
    by = serializers.CharField(source="by.label", allow_null=True)


class StartingCashSerializer(serializers.Serializer[Any]):
    starting_cash = _amount()


class CashBoxSerializer(serializers.Serializer[Any]):
    id, name = serializers.UUIDField(source="box.pk"), serializers.CharField()
    starting_cash = serializers.IntegerField(source="box.starting_cash")
    cash, checks, other = (serializers.IntegerField(help_text="Taken.") for _each in range(3))
    expected_cash = serializers.IntegerField()
    counts = CashCountSerializer(many=True, help_text="The latest first.")


def _staff_box(request: Request, event_id: UUID, box_id: UUID) -> cash_boxes.Contents:
    if not (held := cash_boxes.contents_of(staff_event(request, event_id), box_id)):
        raise Http404
    return held


class CashBoxes(APIView):
    pagination_class = Pages

    @extend_schema(summary="A night's cash boxes", responses=CashBoxSerializer(many=True))
    def get(self, request: Request, event_id: UUID) -> Response:
        boxes = cash_boxes.contents_of_boxes(staff_event(request, event_id))
        return paginated_response(request, boxes, CashBoxSerializer)


class OneCashBox(APIView):
    @extend_schema(
        summary="Set a box's starting cash",
        request=StartingCashSerializer,
        responses=CashBoxSerializer,
    )
    def patch(self, request: Request, event_id: UUID, box_id: UUID) -> Response:
        box = _staff_box(request, event_id, box_id).box
        amount = validated_body(StartingCashSerializer, request)["starting_cash"]
        cash_boxes.set_starting_cash(box, amount, by=user_of(request))
        return Response(CashBoxSerializer(_staff_box(request, event_id, box_id)).data)


class Counts(APIView):
    @extend_schema(
        summary="Record a count of a box",
        request=NewCashCountSerializer,
        responses={201: CashCountSerializer},
    )
    def post(self, request: Request, event_id: UUID, box_id: UUID) -> Response:
        box = _staff_box(request, event_id, box_id).box
        sent = validated_body(NewCashCountSerializer, request)
        count = cash_boxes.count_box(box, id=sent.pop("uid"), **sent, by=user_of(request))
        return Response(CashCountSerializer(count).data, 201)
