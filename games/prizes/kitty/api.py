"""Serves the API for a venue's kitty."""

from typing import Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from core.accounts.models import user_of
from core.api.pagination import Pages, paginated_response
from core.api.parsing import LineField, validated_body
from core.venues.access import staff_venue
from core.venues.models import Role
from games.prizes.kitty.book import Origin, entry_line, kitty_of
from games.prizes.kitty.entries import MAX_AMOUNT, add_entry, undo_entry
from games.prizes.models import REASON_LENGTH


class KittyBalanceSerializer(serializers.Serializer[Any]):
    currency = serializers.CharField()
    amount, went_in, went_out = (
        serializers.IntegerField(help_text="In minor units.") for _each in range(3)
    )


class KittySerializer(serializers.Serializer[Any]):
    balances = KittyBalanceSerializer(many=True, help_text="The venue's own currency is first.")


class KittyLineSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(allow_null=True, help_text="Null for a night's part.")
    origin = serializers.ChoiceField(Origin.values)
    event = serializers.UUIDField(allow_null=True, help_text="For a night's part.")
    what, currency, at = (
        serializers.CharField(),
        serializers.CharField(),
        serializers.DateTimeField(),
    )
    amount = serializers.IntegerField(help_text="In minor units. What goes out is below zero.")
    by = serializers.CharField(allow_blank=True, help_text="The member of staff who entered it.")
    is_undone = serializers.BooleanField()


class KittyEntrySerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(help_text="Make one up. A repeat changes nothing.")
    amount = serializers.IntegerField(
        min_value=-MAX_AMOUNT, max_value=MAX_AMOUNT, help_text="Below zero to spend."
    )
    what = LineField(max_length=REASON_LENGTH)
    currency = serializers.CharField(required=False, help_text="The venue's, unless given.")


class Balances(APIView):
    @extend_schema(summary="What is in a venue's kitty", responses=KittySerializer)
    def get(self, request: Request, slug: str) -> Response:
        return Response(KittySerializer(kitty_of(staff_venue(request, slug, Role.MANAGER))).data)


class Lines(APIView):
    pagination_class = Pages

    @extend_schema(
        summary="What went into the kitty or came out, latest first",
        responses=KittyLineSerializer(many=True),
    )
    def get(self, request: Request, slug: str) -> Response:
        lines = kitty_of(staff_venue(request, slug, Role.MANAGER)).lines
        return paginated_response(
            request, lines, lambda page: KittyLineSerializer(page, many=True).data
        )

    @extend_schema(
        summary="Spend from the kitty, or put money in",
        request=KittyEntrySerializer,
        responses={201: KittyLineSerializer},
    )
    def post(self, request: Request, slug: str) -> Response:
        venue = staff_venue(request, slug, Role.MANAGER)
        fields = validated_body(KittyEntrySerializer, request)
        entry = add_entry(
            venue,
            fields["amount"],
            fields["what"],
            id=fields["id"],
            currency=fields.get("currency", ""),
            by=user_of(request),
        )
        return Response(KittyLineSerializer(entry_line(entry)).data, status=201)


class Undo(APIView):
    @extend_schema(summary="Undo a kitty entry", request=None, responses=KittyLineSerializer)
    def post(self, request: Request, slug: str, line_id: UUID) -> Response:
        """Add the line that undoes this one. A repeat gets the same answer."""
        venue = staff_venue(request, slug, Role.MANAGER)
        undo = undo_entry(get_object_or_404(venue.kitty_entries, uid=line_id), by=user_of(request))
        return Response(KittyLineSerializer(entry_line(undo)).data)


KITTY = "venues/<slug:slug>/kitty/"
urlpatterns = [
    path(KITTY, Balances.as_view()),
    path(f"{KITTY}lines/", Lines.as_view()),
    path(f"{KITTY}lines/<uuid:line_id>/undo/", Undo.as_view()),
]
