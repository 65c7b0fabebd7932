"""Describe one player's night, round by round."""

from collections import defaultdict
from dataclasses import dataclass, field

from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _

from games.nights.models import Entrant, Round, RoundCard, Seat
from games.rules.seating import SEATS, across, team_of
from league.history.wording import named_rolls_in


@dataclass(frozen=True, slots=True)
class HerRound:
    number: int
    table: int | None = None  # None if she sat it out.
    partner: str = ""
    opponents: tuple[str, ...] = ()
    won: bool = False
    score: tuple[int, int] | None = None  # Her team's first.
    buncos: int = 0
    minis: int = 0
    named: dict[str, int] = field(default_factory=dict)  # Each named roll that she got.


def rounds_of(entrant: Entrant) -> list[HerRound]:
    """Return the entrant's closed rounds in order. Other players go by their public names."""
    hers = entrant.seats.filter(round__status=Round.Status.CLOSED)
    at_her_table = Seat.objects.filter(round__night=entrant.night_id).filter(
        Exists(hers.filter(round=OuterRef("round"), table=OuterRef("table")))
    )
    tables: dict[object, dict[int | None, Entrant]] = defaultdict(dict)
    for seat in at_her_table.select_related("entrant"):
        tables[seat.round_id][seat.number] = seat.entrant
    met = {each for table in tables.values() for each in table.values()}
    cards = {
        (each.round_id, each.entrant_id): each for each in RoundCard.objects.filter(entrant__in=met)
    }
    rounds = []
    for seat in hers.select_related("round").order_by("round__number"):
        if seat.number is None:
            rounds.append(HerRound(seat.round.number))
            continue
        table, card = tables[seat.round_id], cards[seat.round_id, entrant.pk]
        against = [
            table.get(at) for at in range(1, SEATS + 1) if team_of(at) != team_of(seat.number)
        ]
        theirs = next((cards[seat.round_id, each.pk].points for each in against if each), 0)
        rounds.append(
            HerRound(
                seat.round.number,
                seat.table,
                _name(table.get(across(seat.number))),
                tuple(map(_name, against)),
                bool(card.wins),
                (card.points, theirs) if card.points or theirs else None,
                card.buncos,
                card.minis,
                named_rolls_in(card.extras),
            )
        )
    return rounds


def _name(entrant: Entrant | None) -> str:
    return entrant.public_name if entrant else _("a ghost")
