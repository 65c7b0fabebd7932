"""Works out scorecards from seats and entries, and stores them as a cache.

A stored card is always rebuilt, and never added to in place.
"""

from collections import Counter, defaultdict
from dataclasses import asdict, fields

from django.db.models import QuerySet, Sum

from games.nights.models import Card, Entrant, Night, Round, RoundCard
from games.nights.storage.seats import load_seatings
from games.rules import cards
from games.rules.log import Log
from games.rules.seating import Seating

COUNTS = [field.name for field in fields(cards.Card)]


def store_round_cards(round_: Round, log: Log) -> None:
    """Replace a round's stored cards with those that its log gives."""
    (seating,) = load_seatings([round_])
    ids = dict(Entrant.objects.filter(night=round_.night_id).values_list("name", "pk"))
    latest = prop_candidates(round_, log, seating)
    marks = {name: RoundCard.LastBunco.AT_HER_TABLE for names in latest for name in names}
    marks |= {name: RoundCard.LastBunco.IN_THE_ROOM for names in latest[-1:] for name in names}
    extras = cards.round_extras(log.round, seating)
    round_.cards.all().delete()
    RoundCard.objects.bulk_create(
        RoundCard(
            round=round_,
            entrant_id=ids[name],
            last_bunco=marks.get(name, 0),
            extras=extras[name],
            **asdict(card),
        )
        for name, card in cards.round_cards(log.round, seating).items()
    )


def prop_candidates(round_: Round, log: Log, seating: Seating) -> list[frozenset[str]]:
    """Return who got each table's latest bunco, with the prop's holder last."""
    latest = cards.last_buncos(log.round, seating)
    if round_.last_bunco is None:
        return latest
    holder = round_.last_bunco.name
    others = [] if round_.last_bunco_named else [names for names in latest if holder not in names]
    return [*others, frozenset([holder])]


def store_night_cards(night: Night) -> None:
    """Replace a night's stored cards with the totals of its rounds."""
    totals = totals_of(RoundCard.objects.filter(round__night=night))
    extras = extras_of(RoundCard.objects.filter(round__night=night))
    Card.objects.filter(entrant__night=night).delete()
    Card.objects.bulk_create(
        Card(entrant_id=pk, extras=extras.get(pk, {}), **asdict(card))
        for pk, card in totals.items()
    )


def totals_of(round_cards: QuerySet[RoundCard]) -> dict[int, cards.Card]:
    """Return the total of these round cards for each entrant, by her id."""
    rows = round_cards.values_list("entrant").annotate(*(Sum(count) for count in COUNTS))
    return {entrant: cards.Card(*counts) for entrant, *counts in rows}


def extras_of(round_cards: QuerySet[RoundCard]) -> dict[int, cards.Extras]:
    """Return the total of these round cards' extras for each entrant who has any, by her id."""
    extras: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for pk, counts in round_cards.exclude(extras={}).values_list("entrant", "extras"):
        extras[pk].update(counts)
    return {pk: dict(counts) for pk, counts in extras.items()}


def night_cards(night: Night) -> QuerySet[Card]:
    """Return a finished night's cards, best first."""
    found = Card.objects.filter(entrant__night=night).select_related("entrant")
    return found.order_by("-wins", "-buncos", "-points", "entrant__name")


def leading_cards(night: Night, most: int) -> list[Card]:
    """Return unsaved cards for those with the most wins so far.

    Whoever has the most buncos is always among them.
    """
    totals = {card.entrant_id: card.card for card in Card.objects.filter(entrant__night=night)}
    totals = totals or totals_of(RoundCard.objects.filter(round__night=night))
    ranked = sorted(
        totals, key=lambda pk: (-totals[pk].wins, -totals[pk].buncos, -totals[pk].points, pk)
    )
    best = ranked[:most]
    most_buncos = max(ranked, key=lambda pk: totals[pk].buncos, default=None)
    if most_buncos is not None and most_buncos not in best:
        best[-1] = most_buncos
    entrants = Entrant.objects.in_bulk(best)
    return [Card(entrant=entrants[pk], **asdict(totals[pk])) for pk in best]
