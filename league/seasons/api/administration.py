"""These API views let admins run a season, from its adjustments to its finals and closing."""

from typing import Any
from uuid import UUID, uuid4

from django.utils import timezone
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from bookings.events.models import Event
from core.accounts.models import user_of
from core.api.pagination import Pages, paginated_response
from core.api.parsing import InstantField, LineField, ListField, validated_body
from core.refusal import Invalid
from league.leagues.access import admin_league, get_for_admin_or_404
from league.people.directory import players_in
from league.seasons import closing
from league.seasons.api.seasons import SeasonSerializer, admin_season, describe
from league.seasons.change_log import record_of
from league.seasons.counted_nights import nights_counted_by
from league.seasons.finals import MAX_FINALISTS, NewNight, hold_finals, release_finals
from league.seasons.models import MAX_ADJUSTMENT, REASON_LENGTH, Adjustment, Season
from league.seasons.planning import adjust, remove_adjustment


class AdjustmentSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(default=uuid4, help_text="Your own makes it safe to repeat.")
    player = serializers.UUIDField(source="player_id")
    points = serializers.IntegerField(min_value=-MAX_ADJUSTMENT, max_value=MAX_ADJUSTMENT)
    reason = LineField(max_length=REASON_LENGTH)


class FinalsSerializer(serializers.Serializer[Any]):
    top = serializers.IntegerField(min_value=1, max_value=MAX_FINALISTS, write_only=True)
    event = serializers.UUIDField(required=False, help_text="Or give `venue` and `starts_at`.")
    venue = serializers.SlugField(required=False, write_only=True)
    starts_at = InstantField(required=False, write_only=True)
    invited = ListField(child=serializers.CharField(), read_only=True)


class CountedNightSerializer(serializers.Serializer[Any]):
    event = serializers.UUIDField(source="pk")
    title, venue = (
        serializers.CharField(source="event.title"),
        serializers.CharField(source="venue.slug"),
    )
    played_on = serializers.DateField()
    has_rounds = serializers.BooleanField(source="current_id")


class RecordSerializer(serializers.Serializer[Any]):
    at, by, text = serializers.DateTimeField(), serializers.CharField(), serializers.CharField()


class Nights(APIView):
    pagination_class = Pages

    @extend_schema(
        summary="The nights that a league counts", responses=CountedNightSerializer(many=True)
    )
    def get(self, request: Request, league_id: UUID) -> Response:
        nights = nights_counted_by(admin_league(request, league_id)).select_related("event__venue")
        in_order = nights.order_by("-event__starts_at", "pk")
        return paginated_response(
            request, in_order, lambda page: CountedNightSerializer(page, many=True).data
        )


class Record(APIView):
    pagination_class = Pages

    @extend_schema(summary="Who changed what, latest first", responses=RecordSerializer(many=True))
    def get(self, request: Request, league_id: UUID) -> Response:
        items = record_of(admin_league(request, league_id))
        return paginated_response(
            request, items, lambda page: RecordSerializer(page, many=True).data
        )


class Adjustments(APIView):
    pagination_class = Pages

    @extend_schema(summary="A season's adjustments", responses=AdjustmentSerializer(many=True))
    def get(self, request: Request, season_id: UUID) -> Response:
        made = admin_season(request, season_id).adjustments.order_by("at")
        return paginated_response(
            request, made, lambda page: AdjustmentSerializer(page, many=True).data
        )

    @extend_schema(
        summary="Adjust a player's points",
        request=AdjustmentSerializer,
        responses={201: AdjustmentSerializer},
    )
    def post(self, request: Request, season_id: UUID) -> Response:
        season, fields = (
            admin_season(request, season_id),
            validated_body(AdjustmentSerializer, request),
        )
        player = players_in(season.league).filter(pk=fields.pop("player_id")).first()
        if player is None:
            raise Invalid("player", _("No such player has played in this league."))
        return Response(
            AdjustmentSerializer(adjust(season, player=player, **fields, by=user_of(request))).data,
            201,
        )


class OneAdjustment(APIView):
    @extend_schema(summary="Take an adjustment back", responses={204: None})
    def delete(self, request: Request, adjustment_id: UUID) -> Response:
        remove_adjustment(
            get_for_admin_or_404(request, Adjustment.objects.all(), pk=adjustment_id),
            by=user_of(request),
        )
        return Response(status=204)


def _finals_night(season: Season, fields: dict[str, Any]) -> Event | NewNight:
    if "event" in fields and (event := Event.objects.filter(pk=fields["event"]).first()):
        return event
    venue = season.league.venues().filter(slug=fields.get("venue")).first()
    if venue is None or "starts_at" not in fields or fields["starts_at"] < timezone.now():
        raise Invalid(
            "event", _("Give an event, or one of the league’s venues and a time to come.")
        )
    return NewNight(venue, fields["starts_at"])


class Finals(APIView):
    @extend_schema(
        summary="Invite the top players to a finals night",
        request=FinalsSerializer,
        responses=FinalsSerializer,
    )
    def post(self, request: Request, season_id: UUID) -> Response:
        season, fields = admin_season(request, season_id), validated_body(FinalsSerializer, request)
        invited = hold_finals(
            season, _finals_night(season, fields), fields["top"], by=user_of(request)
        )
        season.refresh_from_db()
        return Response({"event": season.finals_id, "invited": [each.name for each in invited]})


class OneFinals(APIView):
    @extend_schema(summary="Make a finals night an ordinary night again", responses={204: None})
    def delete(self, request: Request, season_id: UUID, event_id: UUID) -> Response:
        release_finals(admin_season(request, season_id), event_id, by=user_of(request))
        return Response(status=204)


class Close(APIView):
    @extend_schema(summary="Close a season", request=None, responses=SeasonSerializer)
    def post(self, request: Request, season_id: UUID) -> Response:
        return Response(
            describe(request, closing.close(admin_season(request, season_id), by=user_of(request)))
        )


class Reopen(APIView):
    @extend_schema(summary="Reopen a season", request=None, responses=SeasonSerializer)
    def post(self, request: Request, season_id: UUID) -> Response:
        return Response(
            describe(request, closing.reopen(admin_season(request, season_id), by=user_of(request)))
        )


class LetStand(APIView):
    @extend_schema(summary="Let a flagged table stand", request=None, responses=SeasonSerializer)
    def post(self, request: Request, season_id: UUID) -> Response:
        return Response(
            describe(
                request, closing.let_stand(admin_season(request, season_id), by=user_of(request))
            )
        )
