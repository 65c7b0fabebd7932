"""Serves the API for a lobby's code, those who wait in it, and nicknames."""

from typing import Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from bookings.events.access import staff_event
from bookings.events.models import Event
from core.accounts.models import user_of
from core.api.pagination import Pages, paginated_response
from core.api.parsing import LineField, validated_body
from core.ui.links import absolute
from games.lobby import admitting, opening
from games.lobby.lookups import live_lobbies, ticket_of, waiting_at
from games.lobby.models import Arrival
from games.lobby.nicknames import numbered_or_nicknamed, set_nickname
from games.nights.access import staff_night
from games.nights.models import NICKNAME_LENGTH


class LobbySerializer(serializers.Serializer[Any]):
    open = serializers.BooleanField(help_text="Whether people can join by the code now.")
    code = serializers.CharField(read_only=True, allow_null=True, help_text="To type at /join/.")
    url = serializers.URLField(read_only=True, allow_null=True, help_text="For a QR code.")
    waiting = serializers.IntegerField(read_only=True)


class LobbyArrivalSerializer(serializers.Serializer[Any]):
    id, name = serializers.UUIDField(), serializers.CharField()
    status = serializers.CharField(help_text="`waiting`, `admitted` or `refused`.")
    ticket = serializers.SerializerMethodField(help_text="The id of the ticket that she was given.")

    def get_ticket(self, arrival: Arrival) -> UUID | None:
        ticket = ticket_of(arrival)
        return ticket.pk if ticket else None


class ApprovalSerializer(serializers.Serializer[Any]):
    player = serializers.UUIDField(required=False, help_text="Who she is, unless she is new.")


class NicknameSerializer(serializers.Serializer[Any]):
    player = serializers.UUIDField(source="player_id", read_only=True)
    name = serializers.CharField(read_only=True)
    shown_name = serializers.CharField(read_only=True, help_text="As the night's pages show her.")
    nickname = LineField(max_length=NICKNAME_LENGTH, allow_blank=True, help_text="Empty for none.")


def _lobby_response(request: Request, event: Event) -> Response:
    lobby = live_lobbies().filter(event=event).first()
    return Response(
        {
            "open": lobby is not None,
            "code": lobby.code if lobby else None,
            "url": absolute(request, lobby.get_absolute_url()) if lobby else None,
            "waiting": waiting_at(event.pk).count(),
        }
    )


def _staff_arrival(request: Request, event_id: UUID, arrival_id: UUID) -> Arrival:
    return get_object_or_404(Arrival, lobby=staff_event(request, event_id).pk, pk=arrival_id)


class OneLobby(APIView):
    @extend_schema(summary="The code by which people join", responses=LobbySerializer)
    def get(self, request: Request, event_id: UUID) -> Response:
        return _lobby_response(request, staff_event(request, event_id))

    @extend_schema(
        summary="Turn joining by code on or off", request=LobbySerializer, responses=LobbySerializer
    )
    def put(self, request: Request, event_id: UUID) -> Response:
        event, by = staff_event(request, event_id), user_of(request)
        if validated_body(LobbySerializer, request)["open"]:
            opening.open_lobby(event, by=by)
        else:
            opening.close_lobby(event, by=by)
        return _lobby_response(request, event)


class NewCode(APIView):
    @extend_schema(summary="Replace the code for joining", request=None, responses=LobbySerializer)
    def post(self, request: Request, event_id: UUID) -> Response:
        event = staff_event(request, event_id)
        opening.replace_code(event, by=user_of(request))
        return _lobby_response(request, event)


class Arrivals(APIView):
    pagination_class = Pages

    @extend_schema(summary="Who has asked to join", responses=LobbyArrivalSerializer(many=True))
    def get(self, request: Request, event_id: UUID) -> Response:
        arrivals = Arrival.objects.filter(lobby=staff_event(request, event_id).pk)
        return paginated_response(request, arrivals, LobbyArrivalSerializer)


class Approve(APIView):
    @extend_schema(
        summary="Let in someone who asked to join",
        request=ApprovalSerializer,
        responses=LobbyArrivalSerializer,
    )
    def post(self, request: Request, event_id: UUID, arrival_id: UUID) -> Response:
        """She is checked in, and brought into the game if it has started."""
        arrival = _staff_arrival(request, event_id, arrival_id)
        known_as = validated_body(ApprovalSerializer, request).get("player")
        players = arrival.lobby.event.venue.players
        player = get_object_or_404(players, pk=known_as) if known_as else None
        arrival = admitting.approve(arrival, player, by=user_of(request))
        return Response(LobbyArrivalSerializer(arrival).data)


class Refuse(APIView):
    @extend_schema(
        summary="Turn away someone who is waiting", request=None, responses=LobbyArrivalSerializer
    )
    def post(self, request: Request, event_id: UUID, arrival_id: UUID) -> Response:
        arrival = _staff_arrival(request, event_id, arrival_id)
        admitting.refuse(arrival.lobby.event, [arrival.pk], by=user_of(request))
        arrival.refresh_from_db()
        return Response(LobbyArrivalSerializer(arrival).data)


class Nicknames(APIView):
    pagination_class = Pages

    @extend_schema(
        summary="Players who need a nickname, or have one", responses=NicknameSerializer(many=True)
    )
    def get(self, request: Request, event_id: UUID) -> Response:
        entrants = numbered_or_nicknamed(staff_night(request, event_id))
        return paginated_response(request, entrants, NicknameSerializer)


class Nickname(APIView):
    @extend_schema(
        summary="Give a player a nickname", request=NicknameSerializer, responses=NicknameSerializer
    )
    def put(self, request: Request, event_id: UUID, player_id: UUID) -> Response:
        """Pages show it in place of her short name. Her names in the API stay as they are."""
        entrant = get_object_or_404(staff_night(request, event_id).entrants, player=player_id)
        nickname = validated_body(NicknameSerializer, request)["nickname"]
        entrant = set_nickname(entrant, nickname, by=user_of(request))
        return Response(NicknameSerializer(entrant).data)


EVENT = "events/<uuid:event_id>/"
urlpatterns = [
    path(f"{EVENT}lobby/", OneLobby.as_view()),
    path(f"{EVENT}lobby/code/", NewCode.as_view()),
    path(f"{EVENT}lobby/arrivals/", Arrivals.as_view()),
    path(f"{EVENT}lobby/arrivals/<uuid:arrival_id>/approve/", Approve.as_view()),
    path(f"{EVENT}lobby/arrivals/<uuid:arrival_id>/refuse/", Refuse.as_view()),
    path(f"{EVENT}night/nicknames/", Nicknames.as_view()),
    path(f"{EVENT}night/players/<uuid:player_id>/nickname/", Nickname.as_view()),
]
