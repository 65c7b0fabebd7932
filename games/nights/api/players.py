"""Serves the API for who is playing, and where."""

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

from bookings.reservations.api.door import ArrivalSerializer, who_arrives
from core.accounts.models import user_of
from core.api.pagination import Pages, paginated_response
from core.api.parsing import ListField, validated_body
from core.refusal import Invalid
from games.nights.access import staff_night
from games.nights.api.hosting import named_round
from games.nights.api.nights import night_response
from games.nights.api.serializers import NightSerializer, RoundSerializer
from games.nights.hosting import attendance
from games.nights.models import Entrant, Night
from games.rules.seating import MAX_TABLES, SEATS, OddNumbers


class EntrantSerializer(serializers.Serializer[Any]):
    player = serializers.UUIDField(read_only=True)
    name = serializers.CharField(read_only=True)
    table = serializers.IntegerField(read_only=True, allow_null=True, help_text="In this round.")
    seat = serializers.IntegerField(read_only=True, allow_null=True)
    playing = serializers.BooleanField(help_text="False for a leaver. She keeps her card.")
    pinned_to = serializers.IntegerField(
        min_value=1, max_value=MAX_TABLES, allow_null=True, help_text="A table that she stays at."
    )


class PlaceSerializer(serializers.Serializer[Any]):
    player = serializers.UUIDField()
    table = serializers.IntegerField(min_value=1, max_value=MAX_TABLES)
    seat = serializers.IntegerField(min_value=1, max_value=SEATS)


class SeatsSerializer(RoundSerializer):
    seats = ListField(child=PlaceSerializer(), max_length=MAX_TABLES * SEATS)


class OddNumbersSerializer(serializers.Serializer[Any]):
    odd_numbers = serializers.ChoiceField([each.value for each in OddNumbers])


def _describe(night: Night, entrants: list[Entrant]) -> list[dict[str, object]]:
    seats = night.round.seats.filter(entrant__in=entrants) if night.current else []
    places = {each.entrant_id: {"table": each.table, "seat": each.number} for each in seats}
    return [
        {
            "player": each.player_id,
            "name": each.name,
            **places.get(each.pk, {"table": None, "seat": None}),
            "playing": each.playing,
            "pinned_to": each.pinned_to if each.playing else None,
        }
        for each in entrants
    ]


def _player_response(night: Night, player_id: UUID, status: int = 200) -> Response:
    return Response(_describe(night, [night.entrants.get(player=player_id)])[0], status)


class Players(APIView):
    pagination_class = Pages

    @extend_schema(summary="A night's players", responses=EntrantSerializer(many=True))
    def get(self, request: Request, event_id: UUID) -> Response:
        night = staff_night(request, event_id)
        return paginated_response(
            request, night.entrants.order_by("name"), lambda page: _describe(night, page)
        )

    @extend_schema(
        summary="Let in a late arrival",
        request=ArrivalSerializer,
        responses={201: EntrantSerializer},
    )
    def post(self, request: Request, event_id: UUID) -> Response:
        """She is seated at once if the round has not begun, and otherwise in the next."""
        night = staff_night(request, event_id)
        with transaction.atomic():
            player = who_arrives(request, night.event)
            attendance.arrive(night, player, by=user_of(request))
        return _player_response(night, player.pk, 201)


class OnePlayer(APIView):
    @extend_schema(
        summary="Let a player leave, come back or stay at a table",
        request=EntrantSerializer,
        responses=EntrantSerializer,
    )
    def patch(self, request: Request, event_id: UUID, player_id: UUID) -> Response:
        night, host = staff_night(request, event_id), user_of(request)
        entrant = get_object_or_404(night.entrants, player=player_id)
        fields = validated_body(EntrantSerializer, request, partial=True)
        with transaction.atomic():
            if fields.get("playing") and not entrant.playing:
                attendance.arrive(night, entrant.player, by=host)
            if "pinned_to" in fields:
                attendance.pin(entrant, fields["pinned_to"], by=host)
            if fields.get("playing") is False and entrant.playing:
                attendance.leave(entrant, by=host)
        return _player_response(night, player_id)


class Seats(APIView):
    @extend_schema(summary="Set every seat", request=SeatsSerializer, responses=NightSerializer)
    def put(self, request: Request, event_id: UUID) -> Response:
        """For a round with no score. Those left out sit out, and ghosts take the empty seats."""
        round_, fields = named_round(request, event_id, SeatsSerializer)
        places = {each["player"]: (each["table"], each["seat"]) for each in fields["seats"]}
        playing = round_.night.entrants.filter(playing=True).values_list("player", flat=True)
        if not places or len(set(places.values())) < len(fields["seats"]):
            raise Invalid("seats", _("Give each player one seat, and each seat one player."))
        if places.keys() - set(playing):
            raise Invalid("seats", _("One of these is not playing tonight."))
        attendance.seat_as_drawn(round_, places, by=user_of(request))
        return night_response(request, staff_night(request, event_id))


class Odd(APIView):
    @extend_schema(
        summary="Choose ghosts or sitting out",
        request=OddNumbersSerializer,
        responses=NightSerializer,
    )
    def put(self, request: Request, event_id: UUID) -> Response:
        night = staff_night(request, event_id)
        choice = OddNumbers(validated_body(OddNumbersSerializer, request)["odd_numbers"])
        attendance.choose_odd_numbers(night, choice, by=user_of(request))
        return night_response(request, staff_night(request, event_id))
