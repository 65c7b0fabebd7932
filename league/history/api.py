"""These API views serve the account's own history.

A token's address counts only once a code has proved it.
"""

from dataclasses import asdict
from typing import Any
from uuid import UUID

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from bookings.reservations.models import Ticket
from core.accounts.models import user_of
from core.api.pagination import Pages, paginated_response
from core.api.parsing import DictField, LineField, ListField, validated_body
from core.players.models import NAME_LENGTH
from core.refusal import Invalid
from core.ui.links import absolute
from core.venues.models import Venue
from league.history.career import Career
from league.history.erasing import check_confirmation, erase
from league.history.exporting import her_data, prize_of, standing_of
from league.history.models import Profile
from league.history.rounds import rounds_of
from league.history.sharing import share_history, stop_sharing
from league.history.upcoming import coming_tickets
from league.people.claiming import ask_to_claim, claim_by_ticket, give_up_claim
from league.people.disowning import names_under, say_whether_hers
from league.people.identity import players_of
from league.people.models import NOTE_LENGTH, Claim

NAMED = "Each named roll that she got, by its name."


def _integer_fields(count: int) -> list[serializers.IntegerField]:
    return [serializers.IntegerField() for _each in range(count)]


class LuckSerializer(serializers.Serializer[Any]):
    actual, percentile, nights = _integer_fields(3)
    expected = serializers.FloatField()


class CareerSerializer(serializers.Serializer[Any]):
    nights = serializers.IntegerField()
    totals, streaks = (DictField(child=serializers.IntegerField()) for _each in range(2))
    luck_in_wins, luck_in_buncos = (LuckSerializer(allow_null=True) for _each in range(2))
    luckiest_partner = DictField(allow_null=True, help_text="name, rounds, wins.")
    bests = ListField(child=DictField(), help_text="what, figure, day.")
    prizes, standings, coming = (ListField(child=DictField()) for _each in range(3))


class HerNightSerializer(serializers.Serializer[Any]):
    event, day = serializers.UUIDField(source="night_id"), serializers.DateField()
    title, venue = (
        serializers.CharField(source="night.event.title"),
        serializers.CharField(source="night.venue.name"),
    )
    place, out_of, wins, losses, buncos, minis, points = _integer_fields(7)
    named = DictField(child=serializers.IntegerField(), help_text=NAMED)


class HerRoundSerializer(serializers.Serializer[Any]):
    number, buncos, minis = _integer_fields(3)
    named = DictField(child=serializers.IntegerField(), help_text=NAMED)
    table = serializers.IntegerField(allow_null=True, help_text="Null if she sat it out.")
    partner, won = serializers.CharField(), serializers.BooleanField()
    opponents = ListField(child=serializers.CharField())
    score = ListField(
        child=serializers.IntegerField(), allow_null=True, help_text="Her team's first."
    )


class ProfileSerializer(serializers.Serializer[Any]):
    name, url = LineField(max_length=NAME_LENGTH), serializers.URLField(read_only=True)


class EraseSerializer(serializers.Serializer[Any]):
    email = serializers.EmailField(write_only=True, help_text="Her own, to show that it is meant.")
    account_deleted = serializers.BooleanField(read_only=True)


class HerClaimSerializer(serializers.Serializer[Any]):
    id, status = serializers.UUIDField(read_only=True), serializers.CharField(read_only=True)
    ticket = serializers.SlugField(
        required=False, write_only=True, help_text="Its key. Or ask staff, with `venue` and `name`."
    )
    venue = serializers.SlugField(source="venue.slug", required=False)
    name = LineField(max_length=NAME_LENGTH, required=False)
    note = LineField(max_length=NOTE_LENGTH, allow_blank=True, default="")


class HerNameSerializer(serializers.Serializer[Any]):
    player = serializers.UUIDField(source="id")
    name, venues = serializers.CharField(read_only=True), serializers.CharField(read_only=True)
    nights = serializers.IntegerField(read_only=True)
    is_me = serializers.BooleanField(source="is_her")


def _career(request: Request) -> Career:
    return Career(players_of(user_of(request)))


class Me(APIView):
    @extend_schema(summary="Your history, added up", responses=CareerSerializer)
    def get(self, request: Request) -> Response:
        career = _career(request)
        parts = ("totals", "streaks", "luck_in_wins", "luck_in_buncos", "luckiest_partner")
        coming = [
            {
                "title": each.event.title,
                "starts_at": each.event.starts_at,
                "status": each.booking.status,
                "url": absolute(request, each.get_absolute_url()),
            }
            for each in coming_tickets(user_of(request))
        ]
        return Response(
            {
                "nights": len(career.nights),
                **{name: (part := getattr(career, name)) and asdict(part) for name in parts},
                "bests": [
                    {"what": each.what, "figure": each.figure, "day": each.day}
                    for each in career.bests
                ],
                "prizes": list(map(prize_of, career.prizes())),
                "standings": list(map(standing_of, career.standings())),
                "coming": coming,
            }
        )


class Nights(APIView):
    pagination_class = Pages

    @extend_schema(summary="Your nights, latest first", responses=HerNightSerializer(many=True))
    def get(self, request: Request) -> Response:
        return paginated_response(
            request,
            _career(request).latest_first(),
            lambda page: HerNightSerializer(page, many=True).data,
        )


class Rounds(APIView):
    pagination_class = Pages

    @extend_schema(
        summary="One of your nights, round by round", responses=HerRoundSerializer(many=True)
    )
    def get(self, request: Request, event_id: UUID) -> Response:
        if not (summary := _career(request).latest_first().filter(night=event_id).first()):
            raise Http404
        return paginated_response(
            request,
            rounds_of(summary.entrant),
            lambda page: HerRoundSerializer(page, many=True).data,
        )


class Sharing(APIView):
    @extend_schema(summary="Your shared page, if you have one", responses=ProfileSerializer)
    def get(self, request: Request) -> Response:
        profile = get_object_or_404(Profile, user=user_of(request))
        return Response(
            {"name": profile.name, "url": absolute(request, profile.get_absolute_url())}
        )

    @extend_schema(
        summary="Share your history", request=ProfileSerializer, responses=ProfileSerializer
    )
    def put(self, request: Request) -> Response:
        share_history(user_of(request), validated_body(ProfileSerializer, request)["name"])
        return self.get(request)

    @extend_schema(summary="Stop sharing", responses={204: None})
    def delete(self, request: Request) -> Response:
        stop_sharing(user_of(request))
        return Response(status=204)


class Names(APIView):
    pagination_class = Pages

    @extend_schema(summary="Who is under your address", responses=HerNameSerializer(many=True))
    def get(self, request: Request) -> Response:
        names = names_under(user_of(request))
        return paginated_response(
            request, names, lambda page: HerNameSerializer(page, many=True).data
        )

    @extend_schema(
        summary="Say whether a name is you", request=HerNameSerializer, responses=HerNameSerializer
    )
    def post(self, request: Request) -> Response:
        fields = validated_body(HerNameSerializer, request)
        name = say_whether_hers(user_of(request), fields["id"], fields["is_her"])
        return Response(HerNameSerializer(name).data)


class Data(APIView):
    @extend_schema(summary="All your data", responses=OpenApiTypes.OBJECT)
    def get(self, request: Request) -> Response:
        return Response(her_data(user_of(request)))


class Erase(APIView):
    @extend_schema(summary="Erase yourself", request=EraseSerializer, responses=EraseSerializer)
    def post(self, request: Request) -> Response:
        check_confirmation(user_of(request), validated_body(EraseSerializer, request)["email"])
        return Response({"account_deleted": erase(user_of(request))})


class Claims(APIView):
    pagination_class = Pages

    @extend_schema(summary="Your claims", responses=HerClaimSerializer(many=True))
    def get(self, request: Request) -> Response:
        claims = (
            user_of(request).claims.filter(part_of=None).select_related("venue").order_by("-at")
        )
        return paginated_response(
            request, claims, lambda page: HerClaimSerializer(page, many=True).data
        )

    @extend_schema(
        summary="Claim a walk-in's or a guest's nights",
        request=HerClaimSerializer,
        responses={201: HerClaimSerializer},
    )
    def post(self, request: Request) -> Response:
        user, fields = user_of(request), validated_body(HerClaimSerializer, request)
        ticket = Ticket.objects.filter(key=fields.get("ticket")).first()
        venue = Venue.objects.filter(slug=fields.get("venue", {}).get("slug")).first()
        if ticket:
            return Response(HerClaimSerializer(claim_by_ticket(user, ticket)).data, 201)
        if venue is None or "name" not in fields:
            raise Invalid(
                "ticket", _("Give a ticket’s key, or a venue and the name that you played under.")
            )
        return Response(
            HerClaimSerializer(ask_to_claim(user, venue, fields["name"], fields["note"])).data, 201
        )


class OneClaim(APIView):
    @extend_schema(summary="Give a claim up", responses={204: None})
    def delete(self, request: Request, claim_id: UUID) -> Response:
        give_up_claim(get_object_or_404(Claim, pk=claim_id, user=user_of(request)))
        return Response(status=204)


urlpatterns = [
    path("me/", Me.as_view()),
    path("me/nights/", Nights.as_view()),
    path("me/nights/<uuid:event_id>/rounds/", Rounds.as_view()),
    path("me/profile/", Sharing.as_view()),
    path("me/names/", Names.as_view()),
    path("me/data/", Data.as_view()),
    path("me/erase/", Erase.as_view()),
    path("me/claims/", Claims.as_view()),
    path("me/claims/<uuid:claim_id>/", OneClaim.as_view()),
]
