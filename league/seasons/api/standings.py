"""These API views serve a season's standings to whoever may read them."""

from typing import Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from core.api.pagination import Pages, paginated_response
from core.api.parsing import ListField
from league.seasons.display import lines_for, standings_for
from league.seasons.honors import Honor, Prize, hall_of_fame, prizes_of
from league.seasons.readers import readable_league_or_404, readable_season_or_404


class StandingSerializer(serializers.Serializer[Any]):
    player = serializers.UUIDField(source="player_id")
    rank = serializers.IntegerField(
        allow_null=True, help_text="Null until she has played the minimum."
    )
    movement = serializers.IntegerField(
        allow_null=True, help_text="Places gained since the last night."
    )
    name = serializers.CharField(help_text="In full only for staff and admins.")
    points, nights = serializers.IntegerField(), serializers.IntegerField()
    wins, losses, buncos = (serializers.IntegerField() for _figure in range(3))


class LineSerializer(serializers.Serializer[Any]):
    day, venue = serializers.DateField(), serializers.CharField()
    wins, losses, buncos, place, points = (serializers.IntegerField() for _figure in range(5))
    counts = serializers.BooleanField(help_text="Whether it is among her best nights.")


class ReasonSerializer(serializers.Serializer[Any]):
    points, reason = serializers.IntegerField(), serializers.CharField()


class BreakdownSerializer(StandingSerializer):
    lines = LineSerializer(many=True)
    adjustments = ReasonSerializer(many=True)


class RunnerSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    points = ListField(child=serializers.IntegerField(), help_text="After each day.")


class RaceSerializer(serializers.Serializer[Any]):
    days = ListField(child=serializers.DateField())
    leaders = RunnerSerializer(many=True)


class SeasonPrizeSerializer(serializers.Serializer[Any]):
    honour, reward = serializers.ChoiceField(Honor.values), serializers.CharField()
    winners = ListField(child=serializers.CharField())


class PlaqueSerializer(serializers.Serializer[Any]):
    season, name = serializers.UUIDField(), serializers.CharField()
    prizes = SeasonPrizeSerializer(many=True)
    finals_winners = ListField(child=serializers.CharField())


def _prize(prize: Prize) -> dict[str, object]:
    winners = [getattr(each, "name", each.public_name) for each in prize.winners]
    return {"honour": prize.honour.value, "reward": prize.reward, "winners": winners}


class Standings(APIView):
    permission_classes = [AllowAny]
    pagination_class = Pages

    @extend_schema(summary="A season's standings", responses=StandingSerializer(many=True))
    def get(self, request: Request, season_id: UUID) -> Response:
        rows = standings_for(request, readable_season_or_404(request, season_id))
        return paginated_response(
            request, rows, lambda page: StandingSerializer(page, many=True).data
        )


class OneStanding(APIView):
    permission_classes = [AllowAny]

    @extend_schema(
        summary="The nights behind one row",
        operation_id="seasons_standing",
        responses=BreakdownSerializer,
    )
    def get(self, request: Request, season_id: UUID, player_id: UUID) -> Response:
        season = readable_season_or_404(request, season_id)
        row = get_object_or_404(standings_for(request, season).defer(None), player=player_id)
        lines = LineSerializer(lines_for(request, season, row), many=True).data
        return Response({**BreakdownSerializer(row).data, "lines": lines})


class Race(APIView):
    permission_classes = [AllowAny]

    @extend_schema(summary="The leaders' points over time", responses=RaceSerializer)
    def get(self, request: Request, season_id: UUID) -> Response:
        season = readable_season_or_404(request, season_id)
        courses = season.race.get("points", [])
        rows = zip(standings_for(request, season)[: len(courses)], courses, strict=False)
        leaders = [{"name": getattr(row, "name", ""), "points": points} for row, points in rows]
        return Response({"days": season.race.get("days", []), "leaders": leaders})


class Prizes(APIView):
    permission_classes = [AllowAny]
    pagination_class = Pages

    @extend_schema(
        summary="A season's prizes and their leaders", responses=SeasonPrizeSerializer(many=True)
    )
    def get(self, request: Request, season_id: UUID) -> Response:
        season = readable_season_or_404(request, season_id)
        return paginated_response(
            request,
            prizes_of(season, list(standings_for(request, season))),
            lambda page: map(_prize, page),
        )


class HallOfFame(APIView):
    permission_classes = [AllowAny]
    pagination_class = Pages

    @extend_schema(
        summary="A league's closed seasons and their winners", responses=PlaqueSerializer(many=True)
    )
    def get(self, request: Request, league_id: UUID) -> Response:
        plaques = [
            {
                "season": each.season.pk,
                "name": each.season.name,
                "prizes": list(map(_prize, each.prizes)),
                "finals_winners": each.finals_winners,
            }
            for each in hall_of_fame(readable_league_or_404(request, league_id)).plaques
        ]
        return paginated_response(request, plaques, list)
