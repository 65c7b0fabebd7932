"""These API views start leagues, and manage their venues and admins."""

from typing import Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from core.accounts.models import User, user_of
from core.api.pagination import Pages, paginated_response
from core.api.parsing import LineField, validated_body
from core.ui.links import absolute
from core.venues.access import staff_venue
from core.venues.models import Role, Venue
from league.leagues import administration
from league.leagues.access import admin_league, admins_of, leagues_run_by
from league.leagues.forms import find_venue
from league.leagues.models import NAME_LENGTH, League


class JoiningSerializer(serializers.Serializer[Any]):
    venue = LineField(max_length=300, help_text="Its slug.")
    name = serializers.CharField(read_only=True)
    agreed = serializers.BooleanField(read_only=True)


class AdminSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(read_only=True)
    email = serializers.EmailField(max_length=254)


class LeagueSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(read_only=True)
    url = serializers.URLField(read_only=True)
    name = LineField(max_length=NAME_LENGTH)
    house = serializers.BooleanField(read_only=True, help_text="One venue's own.")
    venues = JoiningSerializer(many=True, read_only=True)
    admins = AdminSerializer(many=True, read_only=True)
    public = serializers.BooleanField(read_only=True, help_text="Anyone may read its standings.")


class PublishingSerializer(serializers.Serializer[Any]):
    public = serializers.BooleanField(help_text="False keeps them to its players and staff.")


def _describe(request: Request, league: League) -> dict[str, object]:
    return {
        "id": league.pk,
        "url": absolute(request, league.get_absolute_url()),
        "name": league.title,
        "house": league.is_house,
        "venues": [
            {"venue": each.venue.slug, "name": each.venue.name, "agreed": each.agreed}
            for each in league.joinings.select_related("venue").order_by("pk")
        ],
        "admins": list(admins_of(league).values("id", "email")),
        "public": league.is_open_to_all,
    }


def _managed_venue(request: Request, slug: str) -> Venue:
    return staff_venue(request, slug, Role.MANAGER)


class Leagues(APIView):
    pagination_class = Pages

    @extend_schema(summary="The leagues that you run", responses=LeagueSerializer(many=True))
    def get(self, request: Request) -> Response:
        leagues = leagues_run_by(user_of(request)).order_by("name", "pk")
        return paginated_response(
            request, leagues, lambda page: (_describe(request, each) for each in page)
        )


class VenueLeagues(APIView):
    pagination_class = Pages

    @extend_schema(
        summary="A venue's leagues and invitations", responses=LeagueSerializer(many=True)
    )
    def get(self, request: Request, slug: str) -> Response:
        venue = _managed_venue(request, slug)
        administration.house_league(venue)
        leagues = League.objects.filter(joinings__venue=venue).order_by("-is_house", "name", "pk")
        return paginated_response(
            request, leagues, lambda page: (_describe(request, each) for each in page)
        )

    @extend_schema(
        summary="Start a league", request=LeagueSerializer, responses={201: LeagueSerializer}
    )
    def post(self, request: Request, slug: str) -> Response:
        venue, name = (
            _managed_venue(request, slug),
            validated_body(LeagueSerializer, request)["name"],
        )
        return Response(
            _describe(request, administration.create_league(venue, name, by=user_of(request))), 201
        )


class VenueInLeague(APIView):
    @extend_schema(summary="Agree to join a league", request=None, responses=LeagueSerializer)
    def put(self, request: Request, slug: str, league_id: UUID) -> Response:
        venue, league = _managed_venue(request, slug), get_object_or_404(League, pk=league_id)
        administration.join(league, venue, by=user_of(request))
        return Response(_describe(request, league))

    @extend_schema(summary="Leave a league, or decline it", responses={204: None})
    def delete(self, request: Request, slug: str, league_id: UUID) -> Response:
        venue, league = _managed_venue(request, slug), get_object_or_404(League, pk=league_id)
        administration.leave(league, venue, by=user_of(request))
        return Response(status=204)


class OneLeague(APIView):
    @extend_schema(summary="A league, for its admins", responses=LeagueSerializer)
    def get(self, request: Request, league_id: UUID) -> Response:
        return Response(_describe(request, admin_league(request, league_id)))

    @extend_schema(summary="Rename a league", request=LeagueSerializer, responses=LeagueSerializer)
    def patch(self, request: Request, league_id: UUID) -> Response:
        league, name = (
            admin_league(request, league_id),
            validated_body(LeagueSerializer, request)["name"],
        )
        return Response(
            _describe(request, administration.rename_league(league, name, by=user_of(request)))
        )


class Publishing(APIView):
    @extend_schema(
        summary="Publish a league's rankings, or keep them to its players",
        request=PublishingSerializer,
        responses=LeagueSerializer,
    )
    def put(self, request: Request, league_id: UUID) -> Response:
        league = admin_league(request, league_id)
        is_public = validated_body(PublishingSerializer, request)["public"]
        league = administration.set_public(league, is_public, by=user_of(request))
        return Response(_describe(request, league))


class LeagueVenues(APIView):
    @extend_schema(summary="Invite a venue", request=JoiningSerializer, responses=LeagueSerializer)
    def post(self, request: Request, league_id: UUID) -> Response:
        league = admin_league(request, league_id)
        venue = find_venue(validated_body(JoiningSerializer, request)["venue"])
        administration.invite_venue(league, venue, by=user_of(request))
        return Response(_describe(request, league))


class LeagueVenue(APIView):
    @extend_schema(summary="Take a venue out", responses={204: None})
    def delete(self, request: Request, league_id: UUID, slug: str) -> Response:
        league = admin_league(request, league_id)
        administration.leave(league, get_object_or_404(Venue, slug=slug), by=user_of(request))
        return Response(status=204)


class Admins(APIView):
    @extend_schema(summary="Add an admin", request=AdminSerializer, responses=LeagueSerializer)
    def post(self, request: Request, league_id: UUID) -> Response:
        league = admin_league(request, league_id)
        administration.add_admin(
            league, validated_body(AdminSerializer, request)["email"], by=user_of(request)
        )
        return Response(_describe(request, league))


class OneAdmin(APIView):
    @extend_schema(summary="Remove an admin", responses={204: None})
    def delete(self, request: Request, league_id: UUID, user_id: UUID) -> Response:
        league = admin_league(request, league_id)
        administration.remove_admin(
            league, get_object_or_404(User, pk=user_id), by=user_of(request)
        )
        return Response(status=204)


LEAGUE = "leagues/<uuid:league_id>/"
urlpatterns = [
    path("leagues/", Leagues.as_view()),
    path("venues/<slug:slug>/leagues/", VenueLeagues.as_view()),
    path(f"venues/<slug:slug>/{LEAGUE}", VenueInLeague.as_view()),
    path(LEAGUE, OneLeague.as_view()),
    path(f"{LEAGUE}publishing/", Publishing.as_view()),
    path(f"{LEAGUE}venues/", LeagueVenues.as_view()),
    path(f"{LEAGUE}venues/<slug:slug>/", LeagueVenue.as_view()),
    path(f"{LEAGUE}admins/", Admins.as_view()),
    path(f"{LEAGUE}admins/<uuid:user_id>/", OneAdmin.as_view()),
]
