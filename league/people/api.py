"""These API views list and merge a league's players, and answer claims."""

from typing import Any
from uuid import UUID

from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from core.accounts.models import user_of
from core.api.pagination import Pages, paginated_response
from core.api.parsing import ListField, validated_body
from core.players.models import Player
from core.refusal import Invalid
from core.venues.access import get_for_staff_or_404, staff_venue
from core.venues.models import Role
from league.leagues.access import admin_league, get_for_admin_or_404
from league.leagues.models import League
from league.people.claiming import answer_claim, candidates
from league.people.directory import directory_of, players_in
from league.people.duplicates import likely_duplicates
from league.people.merging import keep_apart, merge, undo_merge
from league.people.models import Claim, Merge

MOST_AT_ONCE = 500


class PersonSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(source="player.pk")
    name = serializers.CharField(source="player.name")
    venues = serializers.CharField()
    nights = serializers.IntegerField(source="night_count")
    last_night = serializers.DateField()


class SuggestionSerializer(serializers.Serializer[Any]):
    keep, other = PersonSerializer(), PersonSerializer()
    why = serializers.CharField()


class PairSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(read_only=True)
    keep = serializers.UUIDField(source="keep_id", help_text="The player whose name will show.")
    other = serializers.UUIDField(source="other_id")


class CandidateSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    name = serializers.CharField()
    nights = serializers.IntegerField()


class VenueClaimSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(read_only=True)
    email = serializers.CharField(source="user.email", read_only=True)
    name, note = serializers.CharField(read_only=True), serializers.CharField(read_only=True)
    status = serializers.ChoiceField(Claim.Status.values, read_only=True)
    player = serializers.UUIDField(source="player_id", allow_null=True, help_text="Null refuses.")
    also = ListField(
        child=serializers.UUIDField(),
        max_length=MOST_AT_ONCE,
        required=False,
        write_only=True,
        help_text="Other players who are her. By default, the same booker's guests of that name.",
    )
    candidates = serializers.SerializerMethodField()

    @extend_schema_field(CandidateSerializer(many=True))
    def get_candidates(self, claim: Claim) -> object:
        is_waiting = claim.status == Claim.Status.WAITING
        return CandidateSerializer(candidates(claim) if is_waiting else [], many=True).data


def _posted_pair(request: Request, league: League) -> list[Player]:
    fields, found = validated_body(PairSerializer, request), []
    for name in ("keep", "other"):
        if not (player := players_in(league).filter(pk=fields[f"{name}_id"]).first()):
            raise Invalid(name, _("No such player has played in this league."))
        found.append(player)
    return found


class Players(APIView):
    pagination_class = Pages

    @extend_schema(
        summary="Everyone who has played in a league", responses=PersonSerializer(many=True)
    )
    def get(self, request: Request, league_id: UUID) -> Response:
        directory = directory_of(admin_league(request, league_id))
        return paginated_response(
            request, directory, lambda page: PersonSerializer(page, many=True).data
        )


class Duplicates(APIView):
    pagination_class = Pages

    @extend_schema(summary="Likely duplicates", responses=SuggestionSerializer(many=True))
    def get(self, request: Request, league_id: UUID) -> Response:
        league = admin_league(request, league_id)
        found = likely_duplicates(league, directory_of(league))
        return paginated_response(
            request, found, lambda page: SuggestionSerializer(page, many=True).data
        )

    @extend_schema(
        summary="Say that a pair are two people", request=PairSerializer, responses={204: None}
    )
    def post(self, request: Request, league_id: UUID) -> Response:
        league = admin_league(request, league_id)
        keep_apart(league, *_posted_pair(request, league), by=user_of(request))
        return Response(status=204)


class Merges(APIView):
    pagination_class = Pages

    @extend_schema(summary="A league's merges", responses=PairSerializer(many=True))
    def get(self, request: Request, league_id: UUID) -> Response:
        merges = admin_league(request, league_id).merges.order_by("-at")
        return paginated_response(
            request, merges, lambda page: PairSerializer(page, many=True).data
        )

    @extend_schema(
        summary="Merge two players", request=PairSerializer, responses={201: PairSerializer}
    )
    def post(self, request: Request, league_id: UUID) -> Response:
        league = admin_league(request, league_id)
        made = merge(league, *_posted_pair(request, league), by=user_of(request))
        return Response(PairSerializer(made).data, 201)


class OneMerge(APIView):
    @extend_schema(summary="Undo a merge", responses={204: None})
    def delete(self, request: Request, merge_id: UUID) -> Response:
        undo_merge(
            get_for_admin_or_404(request, Merge.objects.all(), pk=merge_id), by=user_of(request)
        )
        return Response(status=204)


class VenueClaims(APIView):
    pagination_class = Pages

    @extend_schema(summary="Claims on a venue's players", responses=VenueClaimSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        venue = staff_venue(request, slug, Role.MANAGER)
        claims = venue.claims.filter(part_of=None).select_related("user", "venue").order_by("-at")
        return paginated_response(
            request, claims, lambda page: VenueClaimSerializer(page, many=True).data
        )


class AnswerClaim(APIView):
    @extend_schema(
        summary="Approve or refuse a claim",
        request=VenueClaimSerializer,
        responses=VenueClaimSerializer,
    )
    def post(self, request: Request, claim_id: UUID) -> Response:
        claim = get_for_staff_or_404(request, Claim.objects.all(), Role.MANAGER, pk=claim_id)
        fields = validated_body(VenueClaimSerializer, request)
        chosen, others = fields["player_id"], set(fields.get("also", ()))
        player = claim.venue.players.filter(pk=chosen).first()
        if chosen and not player:
            raise Invalid("player", _("This venue has no such player."))
        also = list(claim.venue.players.filter(pk__in=others))
        if len(also) < len(others):
            raise Invalid("also", _("This venue has no such player."))
        claim = answer_claim(claim, player, also if "also" in fields else None, by=user_of(request))
        return Response(VenueClaimSerializer(claim).data)


LEAGUE = "leagues/<uuid:league_id>/"
urlpatterns = [
    path(f"{LEAGUE}players/", Players.as_view()),
    path(f"{LEAGUE}duplicates/", Duplicates.as_view()),
    path(f"{LEAGUE}merges/", Merges.as_view()),
    path("merges/<uuid:merge_id>/", OneMerge.as_view()),
    path("venues/<slug:slug>/claims/", VenueClaims.as_view()),
    path("claims/<uuid:claim_id>/answer/", AnswerClaim.as_view()),
]
