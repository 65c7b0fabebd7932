"""Serves the API for all that a house decides: its rules, its words and its prizes."""

from dataclasses import asdict, replace
from typing import Any
from uuid import UUID

from babel.numbers import is_currency
from django.shortcuts import get_object_or_404
from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from bookings.events.access import staff_event
from core.accounts.models import user_of
from core.api.pagination import Pages, paginated_response
from core.api.parsing import DictField, LineField, ListField, validated_body
from core.refusal import Invalid
from core.ui.money import minor_units
from core.venues.access import get_for_staff_or_404, staff_venue
from core.venues.models import Role
from games.houses import limits
from games.houses.limits import MAX_MONEY, MAX_PRIZES, WORD_LENGTH
from games.houses.models import EarlierRules
from games.houses.planned_nights import update_planned_nights
from games.houses.saved_rules import delete_saved, restorable, restore, save_for_venue
from games.nights.api.serializers import RulesSerializer
from games.nights.hosting.rule_changes import (
    check_prizes,
    choose_rules,
    choose_rules_for_this_and_later,
)
from games.nights.house import House
from games.nights.models import HOUSE_NAME_LENGTH, SavedRules
from games.nights.rule_errors import refusing_rule_errors
from games.prizes.models import GIFT_LENGTH
from games.rules.named_rolls import NAME_LENGTH
from games.rules.presets import read_rules
from games.rules.prizes import MAX_PLACE, WHOLE_POT, Category, Prize, PrizeList, TieBreak
from games.rules.seating import MAX_TABLES

Shape = serializers.Serializer[Any]


@extend_schema_field(RulesSerializer)
class RulesField(DictField):
    """This field takes a house's rules as an object, whose content the rules library checks."""


class CustomsSerializer(Shape):
    bunco_word = LineField(max_length=WORD_LENGTH, required=False)
    mini_word = LineField(max_length=WORD_LENGTH, required=False)
    prop = LineField(max_length=WORD_LENGTH, allow_blank=True, required=False)
    shout = serializers.BooleanField(required=False)
    sit_out_beyond_tables = serializers.IntegerField(
        min_value=1, max_value=MAX_TABLES, allow_null=True, required=False
    )
    round_seconds = serializers.IntegerField(
        min_value=limits.SHORTEST_ROUND,
        max_value=limits.LONGEST_ROUND,
        allow_null=True,
        required=False,
        help_text="The timer that the night starts with.",
    )
    notes = ListField(
        child=LineField(max_length=limits.NOTE_LENGTH),
        max_length=limits.MAX_NOTES,
        required=False,
        help_text="The house's own sentences for its rule sheet.",
    )


class HousePrizeSerializer(Shape):
    category = serializers.ChoiceField([each.value for each in Category])
    amount = serializers.IntegerField(min_value=0, default=0, help_text="In minor units.")
    share = serializers.IntegerField(min_value=0, max_value=WHOLE_POT, default=0)
    gift = LineField(max_length=GIFT_LENGTH, allow_blank=True, default="")
    tie = serializers.ChoiceField([each.value for each in TieBreak], default="roll_off")
    empty_handed = serializers.BooleanField(default=False, help_text="A draw among the prizeless.")
    of = serializers.CharField(
        max_length=NAME_LENGTH,
        allow_blank=True,
        trim_whitespace=False,
        default="",
        help_text="The count or the roll, for `most`, `fewest`, `first`, `last` and `order`.",
    )
    place = serializers.IntegerField(min_value=1, max_value=MAX_PLACE, default=1)
    title = LineField(max_length=limits.TITLE_LENGTH, allow_blank=True, default="")
    prop = LineField(
        max_length=limits.PROP_LENGTH,
        allow_blank=True,
        default="",
        help_text="What the holder of a `last` keeps until someone takes it.",
    )
    by_round = serializers.BooleanField(
        default=False, help_text="All who got one in the latest round lead a `last`."
    )
    lowest_first = serializers.BooleanField(default=False, help_text="For an `order`.")
    min_players = serializers.IntegerField(
        min_value=0,
        max_value=limits.MAX_MIN_PLAYERS,
        default=0,
        help_text="It is left out when fewer play.",
    )


class HouseSerializer(Shape):
    name = LineField(max_length=HOUSE_NAME_LENGTH, allow_blank=True, default="")
    rules = RulesField()
    customs = CustomsSerializer(required=False, help_text="By default, the preset's.")
    prizes = ListField(child=HousePrizeSerializer(), max_length=MAX_PRIZES, required=False)
    stake = serializers.IntegerField(min_value=0, required=False, help_text="Each pays the pot.")
    one_each = serializers.BooleanField(required=False)
    amounts_from_pot = serializers.BooleanField(
        required=False, help_text="The pot pays fixed amounts even where shares total 100%."
    )
    currency = serializers.CharField(
        max_length=3,
        required=False,
        help_text="Of its amounts. By default, the event's or venue's.",
    )


class SavedHouseSerializer(HouseSerializer):
    id = serializers.UUIDField(read_only=True)
    name = LineField(max_length=HOUSE_NAME_LENGTH)


class EarlierHouseSerializer(SavedHouseSerializer):
    was_deleted = serializers.BooleanField(help_text="Otherwise they were replaced.")
    kept_at = serializers.DateTimeField()


class RestoreSerializer(Shape):
    id = serializers.UUIDField(help_text="From the list of earlier rules.")


class UpdatedNightsSerializer(Shape):
    updated = ListField(child=serializers.UUIDField(), help_text="Events' ids.")
    left_alone = ListField(
        child=serializers.UUIDField(), help_text="Changed since, or in another currency."
    )


def _house_from_fields(fields: dict[str, Any], currency: str) -> House:
    """Return the house that a body describes. `currency` applies unless the body names one."""
    if not is_currency(currency := fields.get("currency", currency)):
        raise Invalid("currency", _("Give a currency’s code, such as USD."))
    with refusing_rule_errors():
        preset, rules = read_rules(fields["rules"])
        house = House.from_preset(preset, currency)
        usual = (
            PrizeList(tuple(map(_prize_from_fields, fields["prizes"])), fields.get("stake", 0))
            if "prizes" in fields
            else house.prizes
        )
        of_the_pot = fields.keys() & {"stake", "one_each", "amounts_from_pot"}
        prizes = replace(usual, **{name: fields[name] for name in of_the_pot})
    if max([prizes.stake, *(each.amount for each in prizes.prizes)]) > minor_units(
        MAX_MONEY, currency
    ):
        raise Invalid(
            "prizes", _("A prize or a stake can be at most %(most)s.") % {"most": MAX_MONEY}
        )
    customs = replace(house.customs, **fields.get("customs", {}))
    house = House(preset, rules, customs, prizes, fields["name"], currency)
    check_prizes(house)
    return house


def _prize_from_fields(fields: dict[str, Any]) -> Prize:
    category, tie = Category(fields.pop("category")), TieBreak(fields.pop("tie"))
    return Prize(category, tie=tie, **fields)


def _describe(house: House) -> dict[str, object]:
    return {
        "name": house.name,
        "rules": {"preset": house.preset.name, **house.rules.settings()},
        "customs": asdict(house.customs),
        **asdict(house.prizes),
        "currency": house.currency,
    }


def _describe_saved(row: SavedRules) -> dict[str, object]:
    return {"id": row.pk, **_describe(House.stored(row))}


def _describe_earlier(row: EarlierRules) -> dict[str, object]:
    kept = {"was_deleted": row.was_deleted, "kept_at": row.kept_at.isoformat()}
    return {"id": row.pk, **_describe(House.stored(row)), **kept}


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
        Amounts in another currency than the event's are 409 `other_currency`.
        """
        event = staff_event(request, event_id, Role.MANAGER)
        house = _house_from_fields(validated_body(HouseSerializer, request), event.currency)
        if request.GET.get("later") == "true":
            choose_rules_for_this_and_later(event, house, by=user_of(request))
        else:
            choose_rules(event, house, by=user_of(request))
        return Response(_describe(house.for_currency(event.currency)))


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
        """Save house rules for the venue. Any of the same name become earlier rules."""
        venue = staff_venue(request, slug, Role.MANAGER)
        house = _house_from_fields(validated_body(SavedHouseSerializer, request), venue.currency)
        return Response(_describe_saved(save_for_venue(venue, house, by=user_of(request))), 201)


class OneSavedHouse(APIView):
    @extend_schema(summary="Delete saved rules", responses={204: None})
    def delete(self, request: Request, rules_id: UUID) -> Response:
        """They become earlier rules, which can be restored."""
        delete_saved(_saved_rules(request, rules_id), by=user_of(request))
        return Response(status=204)


class UpdateNights(APIView):
    @extend_schema(
        summary="Give saved rules to their planned nights",
        request=None,
        responses=UpdatedNightsSerializer,
    )
    def post(self, request: Request, rules_id: UUID) -> Response:
        """Update the nights to come that still have an earlier version of these rules."""
        nights = update_planned_nights(_saved_rules(request, rules_id), by=user_of(request))
        left_alone = [each.pk for each in (*nights.changed, *nights.other_currency)]
        return Response(
            {"updated": [each.pk for each in nights.outdated], "left_alone": left_alone}
        )


class EarlierHouses(APIView):
    pagination_class = Pages

    @extend_schema(
        summary="Saved rules that were replaced or deleted",
        responses=EarlierHouseSerializer(many=True),
    )
    def get(self, request: Request, slug: str) -> Response:
        rows = restorable(staff_venue(request, slug, Role.MANAGER))
        return paginated_response(request, rows, lambda page: map(_describe_earlier, page))


class RestoreHouse(APIView):
    @extend_schema(
        summary="Restore earlier rules", request=RestoreSerializer, responses=SavedHouseSerializer
    )
    def post(self, request: Request, slug: str) -> Response:
        """Any rules that have their name now become earlier rules in turn."""
        venue = staff_venue(request, slug, Role.MANAGER)
        earlier_id = validated_body(RestoreSerializer, request)["id"]
        earlier = get_object_or_404(venue.earlier_rules, pk=earlier_id)
        return Response(_describe_saved(restore(earlier, by=user_of(request))))


def _saved_rules(request: Request, rules_id: UUID) -> SavedRules:
    return get_for_staff_or_404(request, SavedRules.objects.all(), Role.MANAGER, pk=rules_id)


urlpatterns = [
    path("events/<uuid:event_id>/house/", EventHouse.as_view()),
    path("venues/<slug:slug>/houses/", SavedHouses.as_view()),
    path("venues/<slug:slug>/houses/earlier/", EarlierHouses.as_view()),
    path("venues/<slug:slug>/houses/restore/", RestoreHouse.as_view()),
    path("houses/<uuid:rules_id>/", OneSavedHouse.as_view()),
    path("houses/<uuid:rules_id>/update-nights/", UpdateNights.as_view()),
]
