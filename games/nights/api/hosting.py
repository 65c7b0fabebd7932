"""Serves the API for the host's steps within a round.

Each request names its round, so that one which comes late changes nothing.
"""

from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from core.accounts.models import user_of
from core.api.parsing import validated_body
from core.refusal import Refused
from games.nights.access import staff_night
from games.nights.api.nights import night_response
from games.nights.api.serializers import NightSerializer, RoundSerializer
from games.nights.hosting import clock
from games.nights.hosting.rounds import take_back_round
from games.nights.hosting.rule_changes import add_set
from games.nights.models import Round
from games.nights.play import bells
from games.nights.storage.queries import nights
from games.rules.house import MAX_SETS


class SetsSerializer(RoundSerializer):
    sets = serializers.IntegerField(min_value=1, max_value=MAX_SETS, help_text="The new total.")


class ClockSerializer(RoundSerializer):
    timer = serializers.IntegerField(
        min_value=1, max_value=max(clock.TIMERS), allow_null=True, help_text="Seconds to the bell."
    )
    countdown = serializers.IntegerField(
        min_value=1,
        max_value=max(clock.COUNTDOWNS),
        allow_null=True,
        help_text="Seconds from the last table's confirming to the next round.",
    )


class BreakSerializer(RoundSerializer):
    minutes = serializers.IntegerField(
        min_value=0, max_value=max(clock.BREAKS), help_text="0 ends a break."
    )


def named_round(
    request: Request, event_id: UUID, shape: type[RoundSerializer] = RoundSerializer
) -> tuple[Round, dict[str, Any]]:
    """Return the round in play and the checked body. Refuse if the body names another round."""
    night, fields = staff_night(request, event_id), validated_body(shape, request)
    if night.current is None or night.round.number != fields["round"]:
        raise Refused("round_closed", _("Round %(round)s is not in play.") % fields)
    return night.round, fields


def _night_response(request: Request, event_id: UUID) -> Response:
    return night_response(request, staff_night(request, event_id))


class StartRound(APIView):
    @extend_schema(
        summary="Ring the starting bell", request=RoundSerializer, responses=NightSerializer
    )
    def post(self, request: Request, event_id: UUID) -> Response:
        bells.start_round(named_round(request, event_id)[0], by=user_of(request))
        return _night_response(request, event_id)


class RingBell(APIView):
    @extend_schema(summary="Ring the bell", request=RoundSerializer, responses=NightSerializer)
    def post(self, request: Request, event_id: UUID) -> Response:
        bells.ring_bell(named_round(request, event_id)[0], by=user_of(request))
        return _night_response(request, event_id)


class TakeBackBell(APIView):
    @extend_schema(summary="Take back the bell", request=RoundSerializer, responses=NightSerializer)
    def post(self, request: Request, event_id: UUID) -> Response:
        bells.take_back_bell(named_round(request, event_id)[0], by=user_of(request))
        return _night_response(request, event_id)


class TakeBackRound(APIView):
    @extend_schema(summary="Take back a round", request=RoundSerializer, responses=NightSerializer)
    def post(self, request: Request, event_id: UUID) -> Response:
        """Taking back round 1 leaves the night planned, with no seats."""
        round_ = named_round(request, event_id)[0]
        take_back_round(round_, by=user_of(request))
        return night_response(request, nights().get(pk=event_id))


class Sets(APIView):
    @extend_schema(summary="Add sets", request=SetsSerializer, responses=NightSerializer)
    def post(self, request: Request, event_id: UUID) -> Response:
        round_, fields = named_round(request, event_id, SetsSerializer)
        add_set(round_, fields["sets"], by=user_of(request))
        return _night_response(request, event_id)


class Clock(APIView):
    @extend_schema(summary="Set the timers", request=ClockSerializer, responses=NightSerializer)
    def put(self, request: Request, event_id: UUID) -> Response:
        round_, fields = named_round(request, event_id, ClockSerializer)
        clock.set_clock(round_, fields["timer"], fields["countdown"], by=user_of(request))
        return _night_response(request, event_id)


class Break(APIView):
    @extend_schema(summary="Call a break", request=BreakSerializer, responses=NightSerializer)
    def post(self, request: Request, event_id: UUID) -> Response:
        round_, fields = named_round(request, event_id, BreakSerializer)
        clock.call_break(round_, fields["minutes"], by=user_of(request))
        return _night_response(request, event_id)
