"""Work out each player's summary of a night from its facts."""

from dataclasses import asdict
from uuid import UUID

from django.db import transaction

from games.nights.house import House
from games.nights.models import Card, Night
from games.nights.storage.entries import load_log
from games.nights.storage.locks import lock_night
from games.nights.storage.queries import nights, played_rounds
from games.nights.storage.seats import load_seatings
from games.rules.cards import round_cards
from games.rules.odds.luck import buncos_for_points, expected_buncos
from games.rules.seating import across
from league.history.models import Summary
from league.imports.models import ImportedNight
from league.seasons.ranking import Figures, placings

DIGITS = 6


def store_summaries(night_id: UUID) -> None:
    """Replace the summaries of a finished night, or remove them if its end has been undone.

    A large night takes long, so it is read with no lock, and read again if it has changed.
    """
    while night := nights().filter(pk=night_id).first():
        seen = _last_change(night)
        summaries = _summaries(night) if night.is_finished else []
        with transaction.atomic():
            if _last_change(lock_night(night.pk)) == seen:
                night.summaries.all().delete()
                Summary.objects.bulk_create(summaries)
                return


def _last_change(night: Night) -> tuple[object, ...]:
    """Return a value that differs whenever the night has changed.

    Each correction is on record, and an import that replaces a night makes new entrants.
    """
    latest = (
        rows.order_by("pk").values_list("pk", flat=True).last()
        for rows in (night.changes, night.entrants)
    )
    return night.status, *latest


def _summaries(night: Night) -> list[Summary]:
    cards = list(Card.objects.filter(entrant__night=night).select_related("entrant"))
    places = placings(
        (each.pk, Figures(each.wins, each.losses, each.buncos, each.points)) for each in cards
    )
    has_record = any(each.wins for each in cards) and any(each.losses for each in cards)
    summaries = {
        each.entrant.name: Summary(
            entrant=each.entrant,
            night=night,
            player_id=each.entrant.player_id,
            day=night.played_on or night.event.local_start.date(),
            starts_at=night.event.starts_at,
            place=places[each.pk][0],
            out_of=len(cards),
            has_record=has_record,
            partners={},
            rated_buncos=0,
            expected_buncos=0,
            **asdict(each.card),
        )
        for each in cards
    }
    if not night.is_from_cards:
        _add_rounds(night, summaries)
    elif not ImportedNight.objects.filter(night=night).exists():
        # An imported night is left unrated, since its points may be the club's own.
        _rate_by_points(night, summaries)
    for each in summaries.values():
        each.expected_buncos = round(each.expected_buncos, DIGITS)
    return list(summaries.values())


def _add_rounds(night: Night, summaries: dict[str, Summary]) -> None:
    rules, rounds = House.stored(night.rules).rules, played_rounds(night)
    for round_, seating in zip(rounds, load_seatings(rounds), strict=True):
        log = load_log(round_, rules)
        cards, expected = round_cards(log.round, seating), expected_buncos(log, seating)
        for name, (table, seat) in seating.places():
            hers, card = summaries[name], cards[name]
            hers.results += "W" if card.wins else "L"
            if partner := seating.tables[table - 1][across(seat) - 1]:
                together, won = hers.partners.get(key := str(summaries[partner].player_id), (0, 0))
                hers.partners[key] = [together + 1, won + card.wins]
            if name in expected:
                hers.rated_buncos += card.buncos
                hers.expected_buncos += expected[name]


def _rate_by_points(night: Night, summaries: dict[str, Summary]) -> None:
    """Estimate from each card's points how many buncos the dice would give."""
    rules = House.stored(night.rules).rules
    for each in summaries.values():
        by_target = {buncos_for_points(each.points, rules, target) for target in rules.targets}
        if each.points and None not in by_target:
            each.rated_buncos, each.expected_buncos = each.buncos, by_target.pop() or 0
