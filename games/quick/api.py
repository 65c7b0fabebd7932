"""Serves the API that starts a game on the spot."""

from dataclasses import replace
from typing import Any

from django.db import transaction
from django.urls import path, reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from core.accounts.models import user_of
from core.api.parsing import LineField, ListField, validated_body
from core.limits.networks import network_of
from core.players.matching import players_for_names
from core.players.models import NAME_LENGTH
from core.refusal import Invalid
from core.ui.links import absolute
from core.venues.access import staff_venue
from core.venues.models import Role
from core.venues.opening import check_currency
from games.nights.api.serializers import RulesSerializer, Shape
from games.nights.house import House
from games.nights.limits import MOST_PLAYERS_IN_A_QUICK_GAME
from games.nights.rule_errors import refusing_rule_errors
from games.quick.limits import check_play_now_is_on
from games.quick.regulars import regulars_of
from games.quick.starting import (
    Place,
    issue_night_token,
    start_on_the_spot,
    start_quick_game,
)
from games.rules.presets import BAR, read_rules

MOST_REGULARS = 200


def _names(**options: Any) -> ListField:
    return ListField(
        child=LineField(max_length=NAME_LENGTH),
        max_length=MOST_PLAYERS_IN_A_QUICK_GAME,
        error_messages={
            "max_length": gettext_lazy("A quick game takes up to {max_length} players.")
        },
        **options,
    )


class RulesField(RulesSerializer):
    """Describes the rules in the schema, and leaves their checking to the rules library."""

    def to_internal_value(self, data: Any) -> Any:
        return data


class NewGameSerializer(Shape):
    players = _names(help_text="From 2 to 60 names.")
    rules = RulesField(required=False, help_text="By default, the bar's.")
    time_zone = LineField(max_length=64, default=Place().time_zone)
    currency = LineField(max_length=3, default=Place().currency)


class QuickGameSerializer(Shape):
    event = serializers.UUIDField()
    token = serializers.CharField(help_text="Runs this one night and its awards.")
    host_url = serializers.URLField(help_text="Runs the game from a browser.")


class RegularSerializer(Shape):
    id = serializers.UUIDField()
    name = serializers.CharField()
    expected = serializers.BooleanField(help_text="Whether she is one of a club's regulars.")


class RegularsSerializer(Shape):
    regulars = RegularSerializer(many=True)


class NewVenueGameSerializer(Shape):
    regulars = ListField(child=serializers.UUIDField(), max_length=MOST_REGULARS, default=list)
    players = _names(default=list, help_text="The names of people who are new here.")
    rules = RulesField(required=False, help_text="By default, the bar's.")


class VenueGameSerializer(Shape):
    event = serializers.UUIDField()


def _house_in(fields: dict[str, Any], currency: str) -> House:
    with refusing_rule_errors():
        preset, rules = read_rules(fields.get("rules", {"preset": BAR.name}))
    return replace(House.from_preset(preset, currency), rules=rules)


class Games(APIView):
    permission_classes = [AllowAny]

    @extend_schema(
        summary="Start a quick game",
        request=NewGameSerializer,
        responses={201: QuickGameSerializer},
    )
    def post(self, request: Request) -> Response:
        """Round 1 is then in play. 404 if the site has turned quick games off."""
        check_play_now_is_on()
        fields = validated_body(NewGameSerializer, request)
        place = Place(fields["time_zone"], currency=fields["currency"].upper())
        check_currency(place.currency)
        house = _house_in(fields, place.currency)
        with transaction.atomic():
            new = start_quick_game(fields["players"], house, place, network=network_of(request))
            token = issue_night_token(new.event)
        link = absolute(request, reverse("quick_link", args=[new.key]))
        return Response({"event": new.event.pk, "token": token, "host_url": link}, 201)


class Regulars(APIView):
    @extend_schema(summary="The regulars to start a game from", responses=RegularsSerializer)
    def get(self, request: Request, slug: str) -> Response:
        regulars = [
            {"id": each.player.pk, "name": each.player.name, "expected": each.is_expected}
            for each in regulars_of(staff_venue(request, slug, Role.MANAGER))
        ]
        return Response({"regulars": regulars})


class VenueGames(APIView):
    @extend_schema(
        summary="Start a night at a venue this minute",
        request=NewVenueGameSerializer,
        responses={201: VenueGameSerializer},
    )
    def post(self, request: Request, slug: str) -> Response:
        """Round 1 is then in play. The night counts in the venue's season, and sends no mail."""
        venue = staff_venue(request, slug, Role.MANAGER)
        fields = validated_body(NewVenueGameSerializer, request)
        house = _house_in(fields, venue.currency)
        listed = {each.player.pk: each.player for each in regulars_of(venue)}
        if not listed.keys() >= set(fields["regulars"]):
            raise Invalid("regulars", _("Give only the ids of this venue’s regulars."))
        with transaction.atomic():
            players = [listed[pk] for pk in dict.fromkeys(fields["regulars"])]
            players += players_for_names(venue, fields["players"])
            event = start_on_the_spot(venue, players, house, by=user_of(request))
        return Response({"event": event.pk}, 201)


urlpatterns = [
    path("games/", Games.as_view()),
    path("venues/<slug:slug>/regulars/", Regulars.as_view()),
    path("venues/<slug:slug>/games/", VenueGames.as_view()),
]
