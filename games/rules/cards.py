"""Works out what a finished round puts on each player's card."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from games.rules.house import GhostCredit, HouseRules
from games.rules.named_rolls import COUNTS, HEAD_ROUNDS
from games.rules.round import Bunco, Round
from games.rules.seating import HEAD_TABLE, SEATS, Chairs, Player, Seating, across, team_of

# What a player has beside her `Card`: her `head_rounds`, and each named roll by its name.
Extras = Mapping[str, int]


@dataclass(frozen=True, slots=True)
class Card:
    """Holds one player's figures, for a round or a night. Cards can be added together."""

    wins: int = 0
    losses: int = 0
    buncos: int = 0
    minis: int = 0
    wipeouts: int = 0
    points: int = 0

    def __add__(self, other: "Card") -> "Card":
        return Card(
            self.wins + other.wins,
            self.losses + other.losses,
            self.buncos + other.buncos,
            self.minis + other.minis,
            self.wipeouts + other.wipeouts,
            self.points + other.points,
        )


def credited(chairs: Chairs, seat: int, rules: HouseRules) -> Player | None:
    """Return the player whose card gets this seat's buncos, minis and wipeouts, if any."""
    if chairs[seat - 1] is None and rules.ghost_credit is GhostCredit.PARTNER:
        return chairs[across(seat) - 1]
    return chairs[seat - 1]


def round_cards(round_: Round, seating: Seating) -> dict[Player, Card]:
    """Return each seated player's card for one round. Every table must have a winner."""
    cards = {}
    for player, (number, seat) in seating.places():
        table, chairs = round_.table(number), seating.tables[number - 1]
        won = table.final_winner() == team_of(seat)
        hers = [at for at in range(SEATS) if credited(chairs, at + 1, round_.rules) == player]
        cards[player] = Card(
            wins=int(won),
            losses=int(not won),
            buncos=sum(table.buncos[at] for at in hers),
            minis=sum(table.minis[at] for at in hers),
            wipeouts=sum(table.wipeouts[at] for at in hers),
            points=table.score[team_of(seat) - 1],
        )
    return cards


def total_cards(rounds: Iterable[dict[Player, Card]]) -> dict[Player, Card]:
    """Add up each player's cards over several rounds."""
    totals: dict[Player, Card] = {}
    for cards in rounds:
        for player, card in cards.items():
            totals[player] = totals.get(player, Card()) + card
    return totals


def round_extras(round_: Round, seating: Seating) -> dict[Player, Extras]:
    """Return each seated player's extras for one round. A count of zero is left out."""
    extras: dict[Player, Counter[str]] = {
        player: Counter({HEAD_ROUNDS: 1} if table == HEAD_TABLE else {})
        for player, (table, _seat) in seating.places()
    }
    for number, chairs in enumerate(seating.tables, 1):
        for name, counts in round_.table(number).named:
            for seat, count in enumerate(counts, 1):
                if count and (player := credited(chairs, seat, round_.rules)) is not None:
                    extras[player][name] += count
    return {player: dict(counts) for player, counts in extras.items()}


def total_extras(rounds: Iterable[Mapping[Player, Extras]]) -> dict[Player, Extras]:
    """Add up each player's extras over several rounds."""
    totals: dict[Player, Counter[str]] = {}
    for extras in rounds:
        for player, counts in extras.items():
            totals.setdefault(player, Counter()).update(counts)
    return {player: dict(counts) for player, counts in totals.items()}


def count_of(of: str, card: Card, extras: Extras) -> int:
    """Return one of a player's counts, by the word that a prize uses for it."""
    return int(getattr(card, of)) if of in COUNTS and of != HEAD_ROUNDS else extras.get(of, 0)


def last_buncos(round_: Round, seating: Seating) -> list[frozenset[Player]]:
    """Return who got each table's latest bunco on a card. The round's very latest comes last."""
    latest: dict[int, frozenset[Player]] = {}
    for bunco in round_.buncos:
        if players := _bunco_holders(bunco, seating, round_.rules):
            latest.pop(bunco.table, None)
            latest[bunco.table] = players
    return list(latest.values())


def _bunco_holders(bunco: Bunco, seating: Seating, rules: HouseRules) -> frozenset[Player]:
    players = (credited(seating.tables[bunco.table - 1], seat, rules) for seat in bunco.seats)
    return frozenset(player for player in players if player is not None)
