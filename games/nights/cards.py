"""Cards: worked out from seats and entries, stored as a cache, and never added to in place."""

from dataclasses import asdict, fields

from django.db.models import QuerySet, Sum

from games.nights.facts import load_seatings
from games.nights.models import Card, Entrant, Night, Round, RoundCard
from games.rules import cards
from games.rules.log import Log

COUNTS = [field.name for field in fields(cards.Card)]


def store_round_cards(round_: Round, log: Log) -> None:
    (seating,) = load_seatings([round_])
    ids = dict(Entrant.objects.filter(night=round_.night_id).values_list("name", "pk"))
    holders = {name for names in cards.last_buncos(log.round, seating) for name in names}
    round_.cards.all().delete()
    RoundCard.objects.bulk_create(
        RoundCard(round=round_, entrant_id=ids[name], last_bunco=name in holders, **asdict(card))
        for name, card in cards.round_cards(log.round, seating).items()
    )


def store_night_cards(night: Night) -> None:
    totals = totals_of(RoundCard.objects.filter(round__night=night))
    Card.objects.filter(entrant__night=night).delete()
    Card.objects.bulk_create(Card(entrant_id=pk, **asdict(card)) for pk, card in totals.items())


def totals_of(round_cards: QuerySet[RoundCard]) -> dict[int, cards.Card]:
    """By entrant's id."""
    rows = round_cards.values_list("entrant").annotate(*(Sum(count) for count in COUNTS))
    return {entrant: cards.Card(*counts) for entrant, *counts in rows}


def night_cards(night: Night) -> QuerySet[Card]:
    """A finished night's cards, best first."""
    found = Card.objects.filter(entrant__night=night).select_related("entrant")
    return found.order_by("-wins", "-buncos", "-points", "entrant__name")


def last_bunco_holders(night: Night) -> list[Entrant]:
    """From the latest round that had a bunco. Phones cannot tell which table's came last."""
    holding = RoundCard.objects.filter(round__night=night, last_bunco=True)
    latest = holding.order_by("-round__number").values("round")[:1]
    return [card.entrant for card in holding.filter(round=latest).select_related("entrant")]
