"""Serve the API for one club night: its hostess, replies, box and dishes."""

from typing import Any
from uuid import UUID, uuid4

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from bookings.clubs import dishes
from bookings.clubs.access import club_event
from bookings.clubs.hostesses import set_hostess
from bookings.clubs.models import DISH_LENGTH, Member
from bookings.clubs.overview import Overview
from bookings.clubs.reply_status import Reply
from bookings.clubs.replying import REPLIES, invite_members
from bookings.clubs.supplies import SUPPLIES, mark_packed
from bookings.events.models import Event
from core.accounts.models import user_of
from core.api.parsing import LineField, validated_body
from core.venues.models import Role

Shape = serializers.Serializer[Any]


class HostessSerializer(Shape):
    member = serializers.UUIDField(allow_null=True)


class NewReplySerializer(Shape):
    member = serializers.UUIDField()
    reply = serializers.ChoiceField(
        list(REPLIES), help_text="`seat` adds a seat if need be. `give` uses a free one."
    )


class ReplySerializer(Shape):
    member = serializers.UUIDField(source="member.pk")
    name = serializers.CharField(source="member.name")
    reply = serializers.ChoiceField([each.value for each in Reply])


class ThingSerializer(Shape):
    name = serializers.ChoiceField(SUPPLIES)
    text = serializers.CharField(source="label", read_only=True)
    packed = serializers.BooleanField()


class DishSerializer(Shape):
    id = serializers.UUIDField(read_only=True)
    what = LineField(max_length=DISH_LENGTH)
    member = serializers.UUIDField(write_only=True, required=False, help_text="Who brings it.")
    by = serializers.CharField(source="player.name", read_only=True, allow_null=True)


class ClubNightSerializer(Shape):
    hostess = serializers.UUIDField(source="night.hostess_id", allow_null=True)
    taking_replies = serializers.BooleanField(source="night.taking_replies")
    replies = ReplySerializer(source="replies.standings", many=True)
    box = ThingSerializer(many=True)
    dishes = DishSerializer(source="event.dishes", many=True)


def _night_response(event: Event) -> Response:
    return Response(ClubNightSerializer(Overview.of(event)).data)


def _member_or_404(event: Event, member_id: UUID) -> Member:
    return get_object_or_404(event.venue.members.current(), pk=member_id)


class OneNight(APIView):
    @extend_schema(summary="A club night's replies and lists", responses=ClubNightSerializer)
    def get(self, request: Request, event_id: UUID) -> Response:
        return _night_response(club_event(request, event_id))


class Hostess(APIView):
    @extend_schema(
        summary="Choose a night's hostess", request=HostessSerializer, responses=ClubNightSerializer
    )
    def put(self, request: Request, event_id: UUID) -> Response:
        event = club_event(request, event_id, Role.MANAGER)
        hostess_id = validated_body(HostessSerializer, request)["member"]
        set_hostess(event, hostess_id and _member_or_404(event, hostess_id), by=user_of(request))
        return _night_response(event)


class Ask(APIView):
    @extend_schema(summary="Ask the club", request=None, responses=ClubNightSerializer)
    def post(self, request: Request, event_id: UUID) -> Response:
        invite_members(event := club_event(request, event_id), by=user_of(request))
        return _night_response(event)


class Replies(APIView):
    @extend_schema(
        summary="Record a reply", request=NewReplySerializer, responses=ClubNightSerializer
    )
    def post(self, request: Request, event_id: UUID) -> Response:
        event, fields = club_event(request, event_id), validated_body(NewReplySerializer, request)
        REPLIES[fields["reply"]](
            event, _member_or_404(event, fields["member"]), by=user_of(request)
        )
        return _night_response(event)


class Box(APIView):
    @extend_schema(summary="Pack the box", request=ThingSerializer, responses=ClubNightSerializer)
    def post(self, request: Request, event_id: UUID) -> Response:
        event = club_event(request, event_id)
        mark_packed(event, **validated_body(ThingSerializer, request), by=user_of(request))
        return _night_response(event)


class Dishes(APIView):
    @extend_schema(
        summary="Add something to bring", request=DishSerializer, responses=ClubNightSerializer
    )
    def post(self, request: Request, event_id: UUID) -> Response:
        event, fields = club_event(request, event_id), validated_body(DishSerializer, request)
        player = _member_or_404(event, fields["member"]).player if "member" in fields else None
        dishes.add_dish(event, uuid4(), fields["what"], player, by=user_of(request))
        return _night_response(event)


class OneDish(APIView):
    @extend_schema(summary="Remove something to bring", responses={200: ClubNightSerializer})
    def delete(self, request: Request, event_id: UUID, dish_id: UUID) -> Response:
        dishes.remove_dish(event := club_event(request, event_id), dish_id, by=user_of(request))
        return _night_response(event)
