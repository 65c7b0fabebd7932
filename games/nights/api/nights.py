"""Serves the API for choosing a night's rules, starting it, moving on and ending it."""

from dataclasses import replace
from uuid import UUID

from django.db import transaction
from django.urls import reverse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from bookings.events.access import staff_event
from bookings.events.locks import lock_event
from core.accounts.models import user_of
from core.api.parsing import validated_body
from core.ui.links import absolute
from core.venues.models import Role
from games.nights.access import staff_night
from games.nights.api.serializers import (
    FinishSerializer,
    NightSerializer,
    RoundSerializer,
    RulesSerializer,
    StartSerializer,
)
from games.nights.display.state import night_state, table_links, table_state
from games.nights.hosting.rounds import finish_night, next_round
from games.nights.hosting.rule_changes import choose_rules
from games.nights.hosting.starting import Draw, Players, start_night
from games.nights.house import House
from games.nights.models import Night
from games.nights.rule_errors import refusing_rule_errors
from games.nights.storage.night_file import night_file
from games.nights.storage.room import Room
from games.rules.movement.moves import Parties
from games.rules.presets import read_rules
from games.rules.seating import OddNumbers


def night_response(request: Request, night: Night, status: int = 200) -> Response:
    """Return the response that describes a night and all its tables, with full names."""
    room = Room.load(night, full_names=True) if night.current else None
    tables = room.tables if room else []
    body = {
        **night_state(night, House.stored(night.rules), bool(room and room.bell)),
        "screen_url": absolute(request, reverse("screen", args=[night.screen_key])),
        "tables": [{**table_state(table), **table_links(request, table)} for table in tables],
        "sitting_out": [{"name": name} for name in (room.sitting_out if room else [])],
    }
    return Response(body, status)


def _rules_response(house: House) -> Response:
    return Response({"preset": house.preset.name, **house.rules.settings()})


class Rules(APIView):
    @extend_schema(summary="An event's house rules", responses=RulesSerializer)
    def get(self, request: Request, event_id: UUID) -> Response:
        return _rules_response(House.of(staff_event(request, event_id)))

    @extend_schema(summary="Choose house rules", request=RulesSerializer, responses=RulesSerializer)
    def put(self, request: Request, event_id: UUID) -> Response:
        """After the night's first entry only `sets` may grow. Else it is 409 `rules_frozen`."""
        event = staff_event(request, event_id, Role.MANAGER)
        with refusing_rule_errors():
            preset, rules = read_rules(request.data)
        with transaction.atomic():
            event = lock_event(event.pk)
            house = House.of(event)  # Its words and prizes last for as long as its preset does.
            if house.preset != preset:
                house = House.from_preset(preset, event.currency)
            house = replace(house, rules=rules)
            choose_rules(event, house, by=user_of(request))
        return _rules_response(house)


class OneNight(APIView):
    @extend_schema(summary="The night, with every table", responses=NightSerializer)
    def get(self, request: Request, event_id: UUID) -> Response:
        return night_response(request, staff_night(request, event_id))

    @extend_schema(
        summary="Start the night", request=StartSerializer, responses={201: NightSerializer}
    )
    def post(self, request: Request, event_id: UUID) -> Response:
        event = staff_event(request, event_id)
        fields = validated_body(StartSerializer, request)
        odd_numbers = OddNumbers(fields["odd_numbers"]) if "odd_numbers" in fields else None
        how = Draw(odd_numbers, Parties(fields["parties"]), set(fields["not_playing"]))
        return night_response(
            request, start_night(event, Players(fields["players"]), how, by=user_of(request)), 201
        )


class NextRound(APIView):
    @extend_schema(
        summary="Start the next round", request=RoundSerializer, responses=NightSerializer
    )
    def post(self, request: Request, event_id: UUID) -> Response:
        """`round` is the one to close. 409 `no_winner` names any table that has none."""
        night = staff_night(request, event_id)
        return night_response(
            request,
            next_round(
                night, validated_body(RoundSerializer, request)["round"], by=user_of(request)
            ),
        )


class Finish(APIView):
    @extend_schema(summary="End the night", request=FinishSerializer, responses=NightSerializer)
    def post(self, request: Request, event_id: UUID) -> Response:
        """Closes the round in play, or drops it if it has no entry. Prizes and standings follow."""
        night, fields = staff_night(request, event_id), validated_body(FinishSerializer, request)
        return night_response(request, finish_night(night, **fields, by=user_of(request)))


class File(APIView):
    @extend_schema(summary="The night file", responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, event_id: UUID) -> Response:
        return Response(night_file(staff_night(request, event_id)))
