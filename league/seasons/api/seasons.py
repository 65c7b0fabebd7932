"""These API views create, change and preview seasons."""

from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from core.accounts.models import user_of
from core.api.pagination import Pages, paginated_response
from core.api.parsing import DictField, LineField, ListField, validated_body
from core.refusal import Invalid
from core.ui.links import absolute
from core.venues.access import public_venue_or_404, staff_venue
from core.venues.models import Role
from league.leagues.access import admin_league, get_for_admin_or_404, is_admin
from league.leagues.administration import house_league
from league.leagues.models import League
from league.seasons.counted_nights import seasons_at
from league.seasons.honors import Honor
from league.seasons.models import NAME_LENGTH, REWARD_LENGTH, Season
from league.seasons.planning import check_season, delete_season, save_season
from league.seasons.preview import preview
from league.seasons.readers import may_read, readable_league_or_404, readable_season_or_404
from league.seasons.scheme import MAX_NIGHTS, MAX_PLACES, MAX_POINTS, Scheme, TieBreak
from league.seasons.standings import lock_season


def _points() -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, max_value=MAX_POINTS, required=False)


class SchemeSerializer(serializers.Serializer[Any]):
    per_win, per_bunco, per_night, per_card_point = _points(), _points(), _points(), _points()
    placing = ListField(child=_points(), max_length=MAX_PLACES, required=False)
    best = serializers.IntegerField(
        min_value=1, max_value=MAX_NIGHTS, required=False, allow_null=True
    )
    minimum = serializers.IntegerField(min_value=0, max_value=MAX_NIGHTS, required=False)
    tie_breaks = ListField(
        child=serializers.ChoiceField(TieBreak.values), max_length=3, required=False
    )


class SeasonSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(read_only=True)
    url = serializers.URLField(read_only=True)
    league = serializers.UUIDField(read_only=True)
    name = LineField(max_length=NAME_LENGTH)
    starts_on = serializers.DateField(required=False, help_text="Needed unless it has `events`.")
    ends_on = serializers.DateField(required=False)
    events = ListField(
        child=serializers.UUIDField(),
        max_length=MAX_NIGHTS,
        required=False,
        allow_null=True,
        help_text="The only events that count. Null for a season of dates. For its admins.",
    )
    scheme = SchemeSerializer(required=False, help_text="What is left out stays as it was.")
    prizes = DictField(
        child=LineField(max_length=REWARD_LENGTH),
        required=False,
        help_text=f"By: {', '.join(Honor.values)}.",
    )
    closed = serializers.BooleanField(read_only=True)
    flagged = serializers.BooleanField(read_only=True, allow_null=True, help_text="For its admins.")
    finals = serializers.UUIDField(read_only=True, allow_null=True, help_text="For its admins.")


class ChangeSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    rank_before = serializers.IntegerField(source="before.rank", default=None, allow_null=True)
    rank = serializers.IntegerField(source="after.rank", default=None, allow_null=True)
    points_before = serializers.IntegerField(source="before.points", default=None, allow_null=True)
    points = serializers.IntegerField(source="after.points", default=None, allow_null=True)


class PreviewSerializer(serializers.Serializer[Any]):
    nights = serializers.IntegerField()
    warnings = ListField(child=serializers.CharField())
    first_changes = serializers.BooleanField()
    rows = ChangeSerializer(many=True)


def admin_season(request: Request, season_id: UUID) -> Season:
    """Return the season if the user runs its league, or else raise 404 or 403."""
    return get_for_admin_or_404(
        request, Season.objects.select_related("league__venue"), pk=season_id
    )


def describe(request: Request, season: Season) -> dict[str, object]:
    """Describe a season for JSON. Some of its fields are filled only for its admins."""
    runs_it = is_admin(request, season.league)
    return {
        "id": season.pk,
        "url": absolute(request, season.get_absolute_url()),
        "league": season.league_id,
        **{name: getattr(season, name) for name in ("name", "starts_on", "ends_on", "prizes")},
        "events": _events(season) if runs_it and season.by_events else None,
        "scheme": season.scheme.as_json(),
        "closed": season.is_closed,
        "flagged": season.is_flagged if runs_it else None,
        "finals": season.finals_id if runs_it else None,
    }


def _events(season: Season) -> list[UUID]:
    return list(season.events.order_by("starts_at").values_list("pk", flat=True))


def _apply_fields(season: Season, fields: dict[str, Any]) -> list[UUID]:
    """Change the season without saving it, and return its chosen events."""
    events = fields.pop("events", _events(season) if season.by_events else None)
    if fields.get("prizes", {}).keys() - set(Honor.values):
        raise Invalid(
            "prizes", _("Each key must be one of: %(keys)s.") % {"keys": ", ".join(Honor.values)}
        )
    season.by_events = events is not None
    season.scoring = Scheme.stored({**season.scoring, **fields.pop("scheme", {})}).as_json()
    for name, value in fields.items():
        setattr(season, name, value)
    for name in () if season.by_events else ("starts_on", "ends_on"):
        if getattr(season, name) is None:
            raise Invalid(name, _("This field is required."))
    return events or []


def _create_season(request: Request, league: League) -> Response:
    season = Season(league=league)
    save_season(
        season,
        _apply_fields(season, validated_body(SeasonSerializer, request)),
        by=user_of(request),
    )
    return Response(describe(request, season), 201)


def _seasons_response(request: Request, seasons: QuerySet[Season]) -> Response:
    return paginated_response(
        request, seasons, lambda page: (describe(request, each) for each in page)
    )


class VenueSeasons(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]
    pagination_class = Pages

    @extend_schema(summary="A venue's seasons, latest first", responses=SeasonSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        seasons = seasons_at(public_venue_or_404(request, slug).pk)
        leagues = League.objects.filter(pk__in=seasons.values("league")).select_related("venue")
        readable = [each for each in leagues if may_read(request, each)]
        return _seasons_response(request, seasons.filter(league__in=readable))

    @extend_schema(
        summary="Start a season in its house league",
        request=SeasonSerializer,
        responses={201: SeasonSerializer},
    )
    def post(self, request: Request, slug: str) -> Response:
        """Create a season in the venue's house league.

        By default it gives a point for each round won.
        """
        return _create_season(request, house_league(staff_venue(request, slug, Role.MANAGER)))


class LeagueSeasons(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]
    pagination_class = Pages

    @extend_schema(
        summary="A league's seasons, latest first", responses=SeasonSerializer(many=True)
    )
    def get(self, request: Request, league_id: UUID) -> Response:
        return _seasons_response(request, readable_league_or_404(request, league_id).seasons.all())

    @extend_schema(
        summary="Start a season", request=SeasonSerializer, responses={201: SeasonSerializer}
    )
    def post(self, request: Request, league_id: UUID) -> Response:
        return _create_season(request, admin_league(request, league_id))


class OneSeason(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @extend_schema(summary="A season", responses=SeasonSerializer)
    def get(self, request: Request, season_id: UUID) -> Response:
        return Response(describe(request, readable_season_or_404(request, season_id)))

    @extend_schema(summary="Change a season", request=SeasonSerializer, responses=SeasonSerializer)
    def patch(self, request: Request, season_id: UUID) -> Response:
        season = admin_season(request, season_id)
        fields = validated_body(SeasonSerializer, request, partial=True)
        with transaction.atomic():
            season = lock_season(season.pk) or season
            save_season(season, _apply_fields(season, fields), by=user_of(request))
        return Response(describe(request, season))

    @extend_schema(summary="Delete an open season", responses={204: None})
    def delete(self, request: Request, season_id: UUID) -> Response:
        delete_season(admin_season(request, season_id), by=user_of(request))
        return Response(status=204)


class Preview(APIView):
    @extend_schema(
        summary="What a change would do",
        request=SeasonSerializer(partial=True),
        responses=PreviewSerializer,
    )
    def post(self, request: Request, season_id: UUID) -> Response:
        """Preview how a change would affect a season's standings.

        Nothing is saved. An empty body shows what corrections would do to a closed season.
        """
        season = admin_season(request, season_id)
        events = _apply_fields(season, validated_body(SeasonSerializer, request, partial=True))
        check_season(season, events)
        return Response(PreviewSerializer(preview(season, events)).data)
