"""Serve the API for raffles, door prizes and their draws."""

from typing import Any
from uuid import UUID

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from bookings.events.access import staff_event
from bookings.events.models import Event
from bookings.products.models import NAME_LENGTH, Raffle
from core.accounts.models import user_of
from core.api.pagination import Pages, paginated_response
from core.api.parsing import LineField, validated_body
from core.players.models import NAME_LENGTH as WINNER_LENGTH
from core.venues.models import Role
from games.draws import drawing, editing, models
from games.draws.access import staff_draw, staff_raffle
from games.draws.display import RaffleState, raffles_of
from games.draws.lookups import one_win_each, prizes_of
from games.draws.models import Draw
from games.draws.pasting import Gift


class DrawPrizeSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(read_only=True)
    name = LineField(max_length=models.PRIZE_LENGTH)
    donor = LineField(max_length=models.DONOR_LENGTH, allow_blank=True, default="")
    description = LineField(max_length=models.DESCRIPTION_LENGTH, allow_blank=True, default="")

    def to_internal_value(self, data: Any) -> Any:
        """Take a prize that is only a name, too."""
        return super().to_internal_value({"name": data} if isinstance(data, str) else data)


def _prizes(**options: Any) -> serializers.ListSerializer[Any]:
    text = "Each is an object, or only its name."
    return serializers.ListSerializer[Any](
        child=DrawPrizeSerializer(), max_length=models.MAX_PRIZES, help_text=text, **options
    )


class NewRaffleSerializer(serializers.Serializer[Any]):
    name = LineField(max_length=NAME_LENGTH)
    split = serializers.IntegerField(
        min_value=1,
        max_value=100,
        allow_null=True,
        default=None,
        help_text="The winner's percentage of the pot. Give this or `prizes`.",
    )
    prizes = _prizes(default=list)


class RaffleSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(source="raffle.pk")
    name = serializers.CharField(source="raffle.name")
    split = serializers.IntegerField(source="raffle.split", allow_null=True)
    prizes = DrawPrizeSerializer(source="baskets", many=True)
    pot = serializers.IntegerField(help_text="The money that has come in, in minor units.")
    chances = serializers.IntegerField(help_text="Those that are paid for or given.")
    closed = serializers.BooleanField(source="raffle.is_closed")


class NewDoorPrizesSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(help_text="Made by the client, to repeat safely.")
    prizes = _prizes(default=list)
    one_win_each = serializers.BooleanField(required=False)


class DoorPrizesSerializer(serializers.Serializer[Any]):
    prizes = DrawPrizeSerializer(many=True)
    one_win_each = serializers.BooleanField()


class RedrawSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(help_text="Made by the client, to repeat safely.")


class NewDrawSerializer(RedrawSerializer):
    prize = serializers.UUIDField(allow_null=True, default=None, help_text="Or else the next.")
    winner = LineField(
        max_length=WINNER_LENGTH, required=False, help_text="A name drawn from a real bowl."
    )


class DrawSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(source="uid")
    name = serializers.CharField(source="winner_name", help_text="The winner's full name.")
    what = serializers.CharField(help_text="The name of the prize, or of the split.")
    raffle = serializers.UUIDField(source="raffle_id", allow_null=True)
    prize = serializers.UUIDField(source="prize_id", allow_null=True)
    pot = serializers.IntegerField(allow_null=True, help_text="Of a split, in minor units.")
    amount = serializers.IntegerField(allow_null=True, help_text="The winner's part of it.")
    from_a_bowl = serializers.BooleanField()
    stands = serializers.SerializerMethodField(help_text="False once undone or drawn again.")
    at = serializers.DateTimeField()

    def get_stands(self, draw: Draw) -> bool:
        return Draw.objects.standing().filter(pk=draw.pk).exists()


class DrawEntrySerializer(serializers.Serializer[Any]):
    name = serializers.CharField(source="player.name")
    chances = serializers.IntegerField()
    placed = serializers.IntegerField(help_text="Those that she put toward this basket.")
    weight = serializers.IntegerField(help_text="Her odds were her part of all the weights.")


class DrawRecordSerializer(DrawSerializer):
    entries = DrawEntrySerializer(source="entries_by_weight", many=True)


class EventRaffles(APIView):
    pagination_class = Pages

    @extend_schema(summary="An event's raffles", responses=RaffleSerializer(many=True))
    def get(self, request: Request, event_id: UUID) -> Response:
        raffles = raffles_of(staff_event(request, event_id))
        return paginated_response(request, raffles, RaffleSerializer)

    @extend_schema(
        summary="Add a raffle", request=NewRaffleSerializer, responses={201: RaffleSerializer}
    )
    def post(self, request: Request, event_id: UUID) -> Response:
        event = staff_event(request, event_id, Role.MANAGER)
        sent = validated_body(NewRaffleSerializer, request)
        baskets = [Gift(**each) for each in sent["prizes"]]
        new = editing.add_raffle(event, sent["name"], sent["split"], baskets, by=user_of(request))
        return Response(RaffleSerializer(RaffleState(new)).data, 201)


class DoorPrizes(APIView):
    @extend_schema(summary="An event's door prizes", responses=DoorPrizesSerializer)
    def get(self, request: Request, event_id: UUID) -> Response:
        return _door_prizes_response(staff_event(request, event_id), 200)

    @extend_schema(
        summary="Add door prizes",
        request=NewDoorPrizesSerializer,
        responses={201: DoorPrizesSerializer},
    )
    def post(self, request: Request, event_id: UUID) -> Response:
        """Add to the end of the list, or choose `one_win_each`, or both."""
        event, by = staff_event(request, event_id), user_of(request)
        sent = validated_body(NewDoorPrizesSerializer, request)
        if sent["prizes"] or "one_win_each" not in sent:
            editing.add_prizes(event, [Gift(**e) for e in sent["prizes"]], id=sent["id"], by=by)
        if "one_win_each" in sent:
            editing.allow_one_win_each(event, sent["one_win_each"], by=by)
        return _door_prizes_response(event, 201)


def _door_prizes_response(event: Event, status: int) -> Response:
    listed = {"prizes": prizes_of(event, None), "one_win_each": one_win_each(event)}
    return Response(DoorPrizesSerializer(listed).data, status)


def _draw(request: Request, event: Event, raffle: Raffle | None) -> Response:
    sent = validated_body(NewDrawSerializer, request)
    slip = drawing.slip_for(event, sent["winner"]) if "winner" in sent else None
    made = drawing.draw(event, raffle, sent["prize"], id=sent["id"], slip=slip, by=user_of(request))
    return Response(DrawSerializer(made).data, 201)


class RaffleDraws(APIView):
    @extend_schema(
        summary="Draw a raffle", request=NewDrawSerializer, responses={201: DrawSerializer}
    )
    def post(self, request: Request, raffle_id: UUID) -> Response:
        """Draw the split, or one basket. A repeated `id` gets the same winner."""
        raffle = staff_raffle(request, raffle_id)
        return _draw(request, raffle.event, raffle)


class EventDraws(APIView):
    pagination_class = Pages

    @extend_schema(summary="An event's draws", responses=DrawSerializer(many=True))
    def get(self, request: Request, event_id: UUID) -> Response:
        draws = Draw.objects.filter(event=staff_event(request, event_id)).with_related()
        return paginated_response(request, draws, DrawSerializer)

    @extend_schema(
        summary="Draw a door prize", request=NewDrawSerializer, responses={201: DrawSerializer}
    )
    def post(self, request: Request, event_id: UUID) -> Response:
        """Draw among those who are here. A repeated `id` gets the same winner."""
        return _draw(request, staff_event(request, event_id), None)


class OneDraw(APIView):
    @extend_schema(summary="A draw and its chances", responses=DrawRecordSerializer)
    def get(self, request: Request, draw_id: UUID) -> Response:
        return Response(DrawRecordSerializer(staff_draw(request, draw_id)).data)


class DrawAgain(APIView):
    @extend_schema(summary="Draw again", request=RedrawSerializer, responses={201: DrawSerializer})
    def post(self, request: Request, draw_id: UUID) -> Response:
        """Replace the winner with someone else, as when she has left."""
        old, sent = staff_draw(request, draw_id), validated_body(RedrawSerializer, request)
        made = drawing.draw_again(old, id=sent["id"], by=user_of(request))
        return Response(DrawSerializer(made).data, 201)


class UndoDraw(APIView):
    @extend_schema(summary="Undo a draw", request=None, responses={204: None})
    def post(self, request: Request, draw_id: UUID) -> Response:
        """Add the record that undoes this draw. A repeat changes nothing."""
        drawing.undo_draw(staff_draw(request, draw_id), by=user_of(request))
        return Response(status=204)


urlpatterns = [
    path("events/<uuid:event_id>/raffles/", EventRaffles.as_view()),
    path("events/<uuid:event_id>/door-prizes/", DoorPrizes.as_view()),
    path("events/<uuid:event_id>/draws/", EventDraws.as_view()),
    path("raffles/<uuid:raffle_id>/draws/", RaffleDraws.as_view()),
    path("draws/<uuid:draw_id>/", OneDraw.as_view()),
    path("draws/<uuid:draw_id>/again/", DrawAgain.as_view()),
    path("draws/<uuid:draw_id>/undo/", UndoDraw.as_view()),
]
