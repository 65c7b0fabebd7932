from typing import Any
from uuid import UUID

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from bookings.events.finding import staff_event
from core.accounts.models import user_of
from core.api.lists import Pages, listed
from core.api.parsing import checked
from core.venues.access import find
from core.venues.models import Role
from games.prizes import settling
from games.prizes.models import Award
from games.rules.prizes import Category


class AwardSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    category = serializers.ChoiceField([each.value for each in Category])
    status = serializers.ChoiceField(Award.Status.values)
    players = serializers.SerializerMethodField(help_text="The winners, or a tie's leaders.")
    amount = serializers.IntegerField(allow_null=True, help_text="Minor units; null for a gift.")
    currency = serializers.CharField()
    gift = serializers.CharField()
    flagged = serializers.BooleanField(source="is_flagged", help_text="A correction disagrees.")

    def get_players(self, award: Award) -> list[str]:
        return [entrant.name for entrant in award.players]


class SettleSerializer(serializers.Serializer[Any]):
    winner = serializers.CharField(required=False, help_text="Leave out to have the site roll.")


class Awards(APIView):
    pagination_class = Pages

    @extend_schema(summary="A night's awards", responses=AwardSerializer(many=True))
    def get(self, request: Request, event_id: UUID) -> Response:
        """Empty until the night has ended and its job has run."""
        awards = Award.objects.filter(night__event=staff_event(request, event_id))
        rows = awards.prefetch_related("leaders", "shares__entrant")
        return listed(request, rows, lambda page: AwardSerializer(page, many=True).data)


class Settle(APIView):
    @extend_schema(
        summary="Settle a tied or unclaimed prize",
        request=SettleSerializer,
        responses=AwardSerializer,
    )
    def post(self, request: Request, award_id: UUID) -> Response:
        award = find(request, Award.objects.all(), Role.HOST, pk=award_id)
        winner = checked(SettleSerializer, request).get("winner")
        if winner:
            settling.choose(award, winner, by=user_of(request))
        else:
            settling.roll_off(award, by=user_of(request))
        return Response(AwardSerializer(award).data)


urlpatterns = [
    path("events/<uuid:event_id>/awards/", Awards.as_view()),
    path("awards/<uuid:award_id>/settle/", Settle.as_view()),
]
