"""Serves the API for a finished night's cards, correcting a table, and reopening the night."""

from dataclasses import asdict
from typing import Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from bookings.events.access import staff_event
from core.accounts.models import user_of
from core.api.pagination import Pages, paginated_response
from core.api.parsing import DictField, ListField, validated_body
from core.players.models import Player
from core.refusal import Invalid
from games.nights.access import night_to_correct, table_to_correct
from games.nights.hosting.corrections import give_result
from games.nights.house import House
from games.nights.models import Card
from games.nights.rule_errors import refusing_rule_errors
from games.nights.storage.cards import night_cards
from games.nights.storage.queries import nights
from games.nights.storage.seats import load_seatings
from games.paper.card_entry import correct_cards, key_in, warnings_about
from games.paper.holders import LAST_BUNCO, Feat, feats_of
from games.paper.reopening import reopen_night
from games.rules import cards as rules
from games.rules.entries import MAX_COUNT, MAX_SCORE, Result, read_entry
from games.rules.house import MAX_SETS, MAX_TARGETS
from games.rules.movement.roster import MAX_PLAYERS
from games.rules.named_rolls import HEAD_ROUNDS


def _count(most: int = MAX_COUNT, **options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, max_value=most, **options)


def _counts(length: int, most: int = MAX_COUNT) -> ListField:
    return ListField(child=_count(most), min_length=length, max_length=length, required=False)


def _named() -> DictField:
    return DictField(child=_count(), required=False, help_text="By a roll's name.")


class CardSerializer(serializers.Serializer[Any]):
    player = serializers.UUIDField(read_only=True)
    name = serializers.CharField(read_only=True)
    wins, losses, buncos, minis, points = _count(), _count(), _count(), _count(), _count(MAX_SCORE)
    wipeouts, head_rounds = _count(required=False), _count(MAX_SETS * MAX_TARGETS, required=False)
    named = _named()


class PaperCardSerializer(serializers.Serializer[Any]):
    player = serializers.UUIDField(help_text="From her ticket.")
    wins, losses = _count(MAX_SETS * MAX_TARGETS), _count(MAX_SETS * MAX_TARGETS)
    buncos, minis = _count(default=0), _count(default=0)
    points = _count(MAX_SCORE, default=0)
    wipeouts, head_rounds = _count(required=False), _count(MAX_SETS * MAX_TARGETS, required=False)
    named = _named()


class PaperNightSerializer(serializers.Serializer[Any]):
    cards = ListField(child=PaperCardSerializer(), max_length=MAX_PLAYERS)
    holder = serializers.UUIDField(required=False, help_text="Who had the last bunco.")
    first, last = (
        DictField(
            child=serializers.UUIDField(allow_null=True),
            required=False,
            help_text="Who had it, by the `of` of its prize. Null is nobody.",
        )
        for _each in range(2)
    )


class DoubtsSerializer(serializers.Serializer[Any]):
    doubts = ListField(child=serializers.CharField(), help_text="What does not add up.")


class TableResultSerializer(serializers.Serializer[Any]):
    seats = ListField(child=serializers.CharField(allow_null=True), read_only=True)
    winner = serializers.IntegerField(min_value=1, max_value=2)
    score = _counts(2, MAX_SCORE)
    buncos, minis, wipeouts = _counts(4), _counts(4), _counts(4)
    named = DictField(
        child=_counts(4), required=False, help_text="Each named roll's counts, by seat."
    )


def _card(card: Card, house: House) -> dict[str, object]:
    return {
        "player": card.entrant.player_id,
        "name": card.entrant.name,
        **asdict(card.card),
        HEAD_ROUNDS: card.extras.get(HEAD_ROUNDS, 0),
        "named": {each.name: card.extras.get(each.name, 0) for each in house.rules.named_rolls},
    }


def _take_extras(fields: dict[str, Any], house: House) -> dict[str, int]:
    """Remove the extras from a card's fields, and return them."""
    extras = dict(fields.pop("named", {}))
    if unknown := sorted(extras.keys() - {each.name for each in house.rules.named_rolls}):
        raise Invalid("named", _("This house has no roll named “%(name)s”.") % {"name": unknown[0]})
    if HEAD_ROUNDS in fields:
        extras[HEAD_ROUNDS] = fields.pop(HEAD_ROUNDS)
    return extras


def _holders(
    fields: dict[str, Any], players: dict[UUID, Player], house: House
) -> dict[Feat, Player | None]:
    """Return who had each first and last that the request names."""
    holders, feats = {}, feats_of(house)
    for which in ("first", "last"):
        for of, pk in fields.get(which, {}).items():
            if (feat := Feat(of, which == "last")) not in feats:
                raise Invalid(which, _("No prize goes by “%(name)s”.") % {"name": of})
            if pk and pk not in players:
                raise Invalid(which, _("She has no card."))
            holders[feat] = players.get(pk)
    return holders


class Cards(APIView):
    pagination_class = Pages

    @extend_schema(summary="A finished night's cards", responses=CardSerializer(many=True))
    def get(self, request: Request, event_id: UUID) -> Response:
        night = night_to_correct(request, event_id)
        house = House.stored(night.rules)
        return paginated_response(
            request, night_cards(night), lambda page: [_card(each, house) for each in page]
        )

    @extend_schema(
        summary="Key in a night from paper cards",
        request=PaperNightSerializer,
        responses=DoubtsSerializer,
    )
    def put(self, request: Request, event_id: UUID) -> Response:
        """Key in the scorecards of a night that was played on paper.

        This ends the night, or replaces the cards of one that was keyed in before. A card keeps
        any of `wipeouts`, `head_rounds` and `named` that is left out, and the night any `first` or
        `last`.
        """
        event, fields = (
            staff_event(request, event_id),
            validated_body(PaperNightSerializer, request),
        )
        figures = {each.pop("player"): each for each in fields["cards"]}
        players = event.venue.players.in_bulk(list(figures))
        if len(players) < len(fields["cards"]):
            raise Invalid("cards", _("Each card must be another of this venue’s players."))
        if "holder" in fields and fields["holder"] not in players:
            raise Invalid("holder", _("She has no card."))
        house = House.of(event)
        extras = {players[pk]: _take_extras(each, house) for pk, each in figures.items()}
        holders = _holders(fields, players, house)
        holder = holders.pop(LAST_BUNCO, players.get(fields.get("holder")))
        stored = Card.objects.filter(entrant__night=event.pk)
        wipeouts = dict(stored.values_list("entrant__player", "wipeouts"))
        cards = {
            players[pk]: rules.Card(**{"wipeouts": wipeouts.get(pk, 0), **each})
            for pk, each in figures.items()
        }
        key_in(event, cards, holder, by=user_of(request), extras=extras, holders=holders)
        return Response(
            {"doubts": warnings_about([(each.name, card) for each, card in cards.items()])}
        )


class OneCard(APIView):
    @extend_schema(summary="Correct a card", request=CardSerializer, responses=CardSerializer)
    def patch(self, request: Request, event_id: UUID, player_id: UUID) -> Response:
        """Correct one player's scorecard.

        This is for a night that was keyed in or imported, and so has no rounds.
        """
        night = night_to_correct(request, event_id)
        card = get_object_or_404(night_cards(night), entrant__player=player_id)
        figures = validated_body(CardSerializer, request, partial=True)
        extras = _take_extras(figures, house := House.stored(night.rules))
        correct_cards(night, {card.pk: figures | extras}, by=user_of(request))
        return Response(_card(night_cards(night).get(pk=card.pk), house))


class Reopen(APIView):
    @extend_schema(summary="Undo the end of a night", request=None, responses={204: None})
    def post(self, request: Request, event_id: UUID) -> Response:
        """Put the last round back in play, or remove the cards that were keyed in.

        The awards are taken back. What was handed over stays in the ledger.
        """
        if night := nights().filter(event=staff_event(request, event_id)).first():
            reopen_night(night, by=user_of(request))
        return Response(status=204)


class TableResult(APIView):
    @extend_schema(summary="A table's result in one round", responses=TableResultSerializer)
    def get(self, request: Request, event_id: UUID, round: int, number: int) -> Response:
        table = table_to_correct(request, event_id, round, number)
        state = table.state
        return Response(
            {
                "seats": load_seatings([table.room.round])[0].tables[number - 1],
                "score": state.score if state.has_score else None,
                **{
                    name: getattr(state, name) for name in ("winner", "buncos", "minis", "wipeouts")
                },
                "named": dict(state.named),
            }
        )

    @extend_schema(
        summary="Correct a table's result",
        request=TableResultSerializer,
        responses=TableResultSerializer,
    )
    def put(self, request: Request, event_id: UUID, round: int, number: int) -> Response:
        """Set a table's result. This replaces the table's entries for the round."""
        round_ = table_to_correct(request, event_id, round, number).room.round
        with refusing_rule_errors():
            result = read_entry(
                {"type": "result", **validated_body(TableResultSerializer, request)}
            )
            assert isinstance(result, Result)
            give_result(round_, number, result, by=user_of(request))
        return self.get(request, event_id, round, number)


NIGHT = "events/<uuid:event_id>/night/"
urlpatterns = [
    path(f"{NIGHT}cards/", Cards.as_view()),
    path(f"{NIGHT}cards/<uuid:player_id>/", OneCard.as_view()),
    path(f"{NIGHT}reopen/", Reopen.as_view()),
    path(f"{NIGHT}rounds/<int:round>/tables/<int:number>/", TableResult.as_view()),
]
