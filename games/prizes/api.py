"""Serves the API for a night's awards, and for the host's decisions about them."""

from typing import Any
from uuid import UUID

from django.http import Http404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from bookings.events.access import staff_event
from core.accounts.models import user_of
from core.api.pagination import Pages, paginated_response
from core.api.parsing import LineField, validated_body
from core.venues.access import get_for_staff_or_404
from core.venues.models import Role
from games.nights.models import LABEL_LENGTH
from games.prizes import host_decisions
from games.prizes.holdings import Holding, holdings_of
from games.prizes.kitty import api as kitty_api
from games.prizes.models import REASON_LENGTH, Award, Share
from games.prizes.payouts import pay_out, take_all_back
from games.prizes.wording import award_name
from games.rules.prizes import Category


class ShareSerializer(serializers.Serializer[Any]):
    player = serializers.UUIDField(read_only=True)
    amount = serializers.IntegerField(allow_null=True, read_only=True)
    handed_over = serializers.BooleanField(help_text="She has the gift, or some of the money.")
    paid = serializers.IntegerField(read_only=True, help_text="The money that she has of it.")

    def to_representation(self, instance: Holding | Share) -> dict[str, Any]:
        if isinstance(instance, Share):
            instance = next(each for each in holdings_of(instance.award) if each.share == instance)
        is_a_gift = instance.award is not None and instance.award.amount is None
        return {
            "player": str(instance.player_id),
            "amount": None if is_a_gift else instance.won,
            "handed_over": instance.handed_over,
            "paid": instance.paid,
        }


class SharesField(serializers.ListSerializer[Any]):
    def get_attribute(self, instance: Award) -> list[Holding]:
        return [each for each in holdings_of(instance) if each.share or each.handed_over]


class AwardSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    category = serializers.ChoiceField([each.value for each in Category])
    of = serializers.CharField(source="prize.of", help_text="The count or the roll, if it has one.")
    place = serializers.IntegerField(source="prize.place")
    title = serializers.CharField(source="prize.title")
    name = serializers.SerializerMethodField(help_text="Its title, or else what it is for.")
    position = serializers.IntegerField(help_text="Of its prize in the house's list, from 0.")
    status = serializers.ChoiceField(Award.Status.values)
    players = serializers.SerializerMethodField(
        help_text="The winners, a tie's leaders, or everyone in picking order."
    )
    amount = serializers.IntegerField(allow_null=True, help_text="Minor units; null for a gift.")
    currency = serializers.CharField()
    gift = serializers.CharField()
    flagged = serializers.BooleanField(source="is_flagged", help_text="A correction disagrees.")

    worth_now = serializers.IntegerField(
        allow_null=True, help_text="What the pot makes it now, if that is not its amount."
    )

    shares = SharesField(
        child=ShareSerializer(),
        help_text="What each winner gets, and then anyone who still has it but has not won it.",
    )

    def get_name(self, award: Award) -> str:
        return award_name(award)

    def get_players(self, award: Award) -> list[str]:
        return [entrant.name for entrant in award.players]


class SettleSerializer(serializers.Serializer[Any]):
    winner = serializers.CharField(
        required=False, help_text="Her name, as in `players`. Leave out to have the site roll."
    )


class OverruleSerializer(serializers.Serializer[Any]):
    winner, reason = LineField(max_length=LABEL_LENGTH), LineField(max_length=REASON_LENGTH)


def _award(request: Request, award_id: UUID) -> Award:
    return get_for_staff_or_404(request, Award.objects.all(), Role.HOST, pk=award_id)


class Awards(APIView):
    pagination_class = Pages

    @extend_schema(summary="A night's awards", responses=AwardSerializer(many=True))
    def get(self, request: Request, event_id: UUID) -> Response:
        """List a night's awards, in the order of their prizes.

        The list is empty until the night has ended and its job has run. A prize that was left
        out because too few played is not in it.
        """
        awards = Award.objects.filter(night__event=staff_event(request, event_id))
        awards = awards.exclude(status=Award.Status.LEFT_OUT)
        rows = awards.select_related("night__event", "night__rules").prefetch_related(
            "leaders", "shares__entrant"
        )
        return paginated_response(request, rows, AwardSerializer)


class Settle(APIView):
    @extend_schema(
        summary="Settle a tied or unclaimed prize",
        request=SettleSerializer,
        responses=AwardSerializer,
    )
    def post(self, request: Request, award_id: UUID) -> Response:
        award = _award(request, award_id)
        winner = validated_body(SettleSerializer, request).get("winner")
        if winner:
            host_decisions.choose(award, winner, by=user_of(request))
        else:
            host_decisions.roll_off(award, by=user_of(request))
        return Response(AwardSerializer(award).data)


class Split(APIView):
    @extend_schema(summary="Split a tied prize", request=None, responses=AwardSerializer)
    def post(self, request: Request, award_id: UUID) -> Response:
        host_decisions.split(award := _award(request, award_id), by=user_of(request))
        return Response(AwardSerializer(award).data)


class Overrule(APIView):
    @extend_schema(
        summary="Give a prize to someone else",
        request=OverruleSerializer,
        responses=AwardSerializer,
    )
    def post(self, request: Request, award_id: UUID) -> Response:
        award, fields = _award(request, award_id), validated_body(OverruleSerializer, request)
        host_decisions.overrule(award, fields["winner"], fields["reason"], by=user_of(request))
        return Response(AwardSerializer(award).data)


class Reopen(APIView):
    @extend_schema(summary="Let the cards decide again", request=None, responses=AwardSerializer)
    def post(self, request: Request, award_id: UUID) -> Response:
        host_decisions.reopen(award := _award(request, award_id), by=user_of(request))
        return Response(AwardSerializer(Award.objects.get(pk=award.pk)).data)


class LetStand(APIView):
    @extend_schema(summary="Let a flagged prize stand", request=None, responses=AwardSerializer)
    def post(self, request: Request, award_id: UUID) -> Response:
        host_decisions.let_stand(award := _award(request, award_id), by=user_of(request))
        return Response(AwardSerializer(award).data)


class Reprice(APIView):
    @extend_schema(
        summary="Give a prize its share of the pot as it is now",
        request=None,
        responses=AwardSerializer,
    )
    def post(self, request: Request, award_id: UUID) -> Response:
        host_decisions.reprice(award := _award(request, award_id), by=user_of(request))
        return Response(AwardSerializer(award).data)


class HandOver(APIView):
    @extend_schema(summary="Hand a prize over", request=ShareSerializer, responses=AwardSerializer)
    def put(self, request: Request, award_id: UUID, player_id: UUID) -> Response:
        """Record that she was handed whatever she was still owed, or that she has none of it."""
        award = _award(request, award_id)
        if all(each.player_id != player_id for each in holdings_of(award)):
            raise Http404
        done = validated_body(ShareSerializer, request)["handed_over"]
        (pay_out if done else take_all_back)(award, player_id, by=user_of(request))
        return Response(AwardSerializer(award).data)


AWARD = "awards/<uuid:award_id>/"
urlpatterns = [
    path("events/<uuid:event_id>/awards/", Awards.as_view()),
    path(f"{AWARD}settle/", Settle.as_view()),
    path(f"{AWARD}split/", Split.as_view()),
    path(f"{AWARD}overrule/", Overrule.as_view()),
    path(f"{AWARD}reopen/", Reopen.as_view()),
    path(f"{AWARD}let-stand/", LetStand.as_view()),
    path(f"{AWARD}reprice/", Reprice.as_view()),
    path(f"{AWARD}shares/<uuid:player_id>/", HandOver.as_view()),
    *kitty_api.urlpatterns,
]
