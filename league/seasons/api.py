from typing import Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny, IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from core.api.lists import Pages, listed
from core.api.parsing import LineField, checked
from core.ui.links import absolute
from core.venues.access import find, is_staff, open_venue_or_404
from core.venues.models import Role, Venue
from league.seasons.models import NAME_LENGTH, Season, Standing
from league.seasons.planning import save_season


class SeasonSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(read_only=True)
    url = serializers.SerializerMethodField()
    name = LineField(max_length=NAME_LENGTH)
    starts_on = serializers.DateField()
    ends_on = serializers.DateField()

    def get_url(self, season: Season) -> str:
        return absolute(self.context["request"], season.get_absolute_url())


class StandingSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField(help_text="Equal points share a rank.")
    name = serializers.SerializerMethodField(help_text="In full only for staff.")
    points = serializers.IntegerField()
    nights = serializers.IntegerField()
    wins = serializers.IntegerField()
    losses = serializers.IntegerField()
    buncos = serializers.IntegerField()

    def get_name(self, row: Standing) -> str:
        return row.player.name if self.context["staff"] else row.public_name


class Seasons(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]
    pagination_class = Pages

    @extend_schema(summary="A venue's seasons, latest first", responses=SeasonSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        seasons, context = open_venue_or_404(request, slug).seasons.all(), {"request": request}
        return listed(
            request, seasons, lambda page: SeasonSerializer(page, many=True, context=context).data
        )

    @extend_schema(
        summary="Start a season", request=SeasonSerializer, responses={201: SeasonSerializer}
    )
    def post(self, request: Request, slug: str) -> Response:
        """It counts the venue's finished nights in those dates, a point for each round won."""
        venue = find(request, Venue.objects.all(), Role.MANAGER, slug=slug)
        season = save_season(Season(venue=venue, **checked(SeasonSerializer, request)))
        return Response(SeasonSerializer(season, context={"request": request}).data, 201)


class Standings(APIView):
    permission_classes = [AllowAny]
    pagination_class = Pages

    @extend_schema(summary="A season's standings", responses=StandingSerializer(many=True))
    def get(self, request: Request, season_id: UUID) -> Response:
        season = get_object_or_404(Season, pk=season_id)
        rows, context = (
            season.standings.select_related("player"),
            {"staff": is_staff(request, season.venue)},
        )
        return listed(
            request, rows, lambda page: StandingSerializer(page, many=True, context=context).data
        )


urlpatterns = [
    path("venues/<slug:slug>/seasons/", Seasons.as_view()),
    path("seasons/<uuid:season_id>/standings/", Standings.as_view()),
]
