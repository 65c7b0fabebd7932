"""Serves the API for all that a house decides: its rules, its words and its prizes."""

from dataclasses import asdict, replace
from typing import Any
from uuid import UUID

from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from bookings.events.access import staff_event
from core.api.pagination import Pages, paginated_response
from core.api.parsing import LineField, validated_body
from core.refusal import Invalid
from core.ui.money import minor_units
from core.venues.access import get_for_staff_or_404, staff_venue
from core.venues.models import Role
from games.houses.forms import MAX_MONEY, MAX_PRIZES, WORD_LENGTH
from games.houses.saved_rules import save_for_venue
from games.nights.api.serializers import RulesSerializer
from games.nights.hosting.rule_changes import choose_rules, choose_rules_for_this_and_later
from games.nights.house import House
from games.nights.models import HOUSE_NAME_LENGTH, SavedRules
from games.nights.rule_errors import refusing_rule_errors
from games.prizes.models import GIFT_LENGTH
from games.rules.presets import read_rules
from games.rules.prizes import WHOLE_POT, Category, Prize, PrizeList, TieBreak
from games.rules.seating import MAX_TABLES

Shape = serializers.Serializer[Any]


@extend_schema_field(RulesSerializer)
class RulesField(serializers.DictField):
    """This field takes a house's rules as an object, whose content the rules library checks."""


class CustomsSerializer(Shape):
    bunco_word = LineField(max_length=WORD_LENGTH, required=False)
    mini_word = LineField(max_length=WORD_LENGTH, required=False)
    prop = LineField(max_length=WORD_LENGTH, allow_blank=True, required=False)
    shout = serializers.BooleanField(required=False)
    sit_out_beyond_tables = serializers.IntegerField(
        min_value=1, max_value=MAX_TABLES, allow_null=True, required=False
    )


class HousePrizeSerializer(Shape):
    category = serializers.ChoiceField([each.value for each in Category])
    amount = serializers.IntegerField(min_value=0, default=0, help_text="In minor units.")
    share = serializers.IntegerField(min_value=0, max_value=WHOLE_POT, default=0)
    gift = LineField(max_length=GIFT_LENGTH, allow_blank=True, default="")
    tie = serializers.ChoiceField([each.value for each in TieBreak], default="roll_off")
    empty_handed = serializers.BooleanField(default=False, help_text="A draw among the prizeless.")


class HouseSerializer(Shape):
    name = LineField(max_length=HOUSE_NAME_LENGTH, allow_blank=True, default="")
    rules = RulesField()
    customs = CustomsSerializer(required=False, help_text="By default, the preset's.")
    prizes = serializers.ListField(
        child=HousePrizeSerializer(), max_length=MAX_PRIZES, required=False
    )
    stake = serializers.IntegerField(min_value=0, required=False, help_text="Each pays the pot.")
    one_each = serializers.BooleanField(required=False)


class SavedHouseSerializer(HouseSerializer):
    id = serializers.UUIDField(read_only=True)
    name = LineField(max_length=HOUSE_NAME_LENGTH)


def _house_from_fields(fields: dict[str, Any], currency: str) -> House:
    with refusing_rule_errors():
        preset, rules = read_rules(fields["rules"])
        house = House.from_preset(preset, currency)
        usual = (
            PrizeList(tuple(map(_prize_from_fields, fields["prizes"])), fields.get("stake", 0))
            if "prizes" in fields
            else house.prizes
        )
        prizes = replace(
            usual, **{name: fields[name] for name in ("stake", "one_each") if name in fields}
        )
    if max([prizes.stake, *(each.amount for each in prizes.prizes)]) > minor_units(
        MAX_MONEY, currency
    ):
        raise Invalid(
            "prizes", _("A prize or a stake can be at most %(most)s.") % {"most": MAX_MONEY}
        )
    customs = replace(house.customs, **fields.get("customs", {}))
    return House(preset, rules, customs, prizes, fields["name"])


def _prize_from_fields(fields: dict[str, Any]) -> Prize:
    if sum(bool(fields[name]) for name in ("amount", "share", "gift")) > 1:
        raise Invalid("prizes", _("A prize is an amount, a share or a gift, and not two of them."))
    if fields["empty_handed"] and fields["category"] != Category.DRAW:
        raise Invalid("prizes", _("Only a draw can be among those with no prize."))
    category, tie = Category(fields.pop("category")), TieBreak(fields.pop("tie"))
    return Prize(category, tie=tie, **fields)


def _describe(house: House) -> dict[str, object]:
    return {
        "name": house.name,
        "rules": {"preset": house.preset.name, **house.rules.settings()},
        "customs": asdict(house.customs),
        **asdict(house.prizes),
    }


def _describe_saved(row: SavedRules) -> dict[str, object]:
    return {"id": row.pk, **_describe(House.stored(row))}


class EventHouse(APIView):
    @extend_schema(summary="An event's rules, words and prizes", responses=HouseSerializer)
    def get(self, request: Request, event_id: UUID) -> Response:
        return Response(_describe(House.of(staff_event(request, event_id))))

    @extend_schema(
        summary="Choose rules, words and prizes",
        parameters=[OpenApiParameter("later", bool, description="For a series' later dates too.")],
        request=HouseSerializer,
        responses=HouseSerializer,
    )
    def put(self, request: Request, event_id: UUID) -> Response:
        """Set an event's house rules.

        Saved rules can be sent as they are listed. Whatever is left out comes from the preset.
        """
        event = staff_event(request, event_id, Role.MANAGER)
        house = _house_from_fields(validated_body(HouseSerializer, request), event.venue.currency)
        (choose_rules_for_this_and_later if request.GET.get("later") == "true" else choose_rules)(
            event, house
        )
        return Response(_describe(house))


class SavedHouses(APIView):
    pagination_class = Pages

    @extend_schema(summary="A venue's saved rules", responses=SavedHouseSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        rows = staff_venue(request, slug, Role.MANAGER).saved_rules.all()
        return paginated_response(request, rows, lambda page: map(_describe_saved, page))

    @extend_schema(
        summary="Save house rules",
        request=SavedHouseSerializer,
        responses={201: SavedHouseSerializer},
    )
    def post(self, request: Request, slug: str) -> Response:
        """Save house rules for the venue. They replace any of the same name."""
        venue = staff_venue(request, slug, Role.MANAGER)
        house = _house_from_fields(validated_body(SavedHouseSerializer, request), venue.currency)
        return Response(_describe_saved(save_for_venue(venue, house)), 201)


class OneSavedHouse(APIView):
    @extend_schema(summary="Delete saved rules", responses={204: None})
    def delete(self, request: Request, rules_id: UUID) -> Response:
        get_for_staff_or_404(request, SavedRules.objects.all(), Role.MANAGER, pk=rules_id).delete()
        return Response(status=204)


urlpatterns = [
    path("events/<uuid:event_id>/house/", EventHouse.as_view()),
    path("venues/<slug:slug>/houses/", SavedHouses.as_view()),
    path("houses/<uuid:rules_id>/", OneSavedHouse.as_view()),
]
