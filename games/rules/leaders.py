"""Works out who leads each prize, before any tie is broken."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from random import Random

from games.rules.cards import Card, Extras, count_of
from games.rules.prizes import OF_A_COUNT, Category, Prize
from games.rules.seating import Player


@dataclass(frozen=True, slots=True)
class Scores:
    """Holds everyone's counts for a night."""

    cards: Mapping[Player, Card]
    extras: Mapping[Player, Extras] = field(default_factory=dict)

    def rounds_played(self) -> dict[Player, int]:
        """Return the rounds of each player who played any, sorted by code point."""
        rounds = {player: card.wins + card.losses for player, card in sorted(self.cards.items())}
        return {player: count for player, count in rounds.items() if count}

    def count(self, prize: Prize, player: Player) -> int | None:
        """Return the figure that a prize compares, or None if it compares none."""
        if prize.kind not in OF_A_COUNT:
            return None
        return count_of(prize.about, self.cards.get(player, Card()), self.extras.get(player, {}))


def leaders_of(
    prize: Prize,
    scores: Scores,
    holders: Collection[Player] = (),
    seed: str = "",
    without: Collection[Player] = (),
) -> list[Player]:
    """Return the players who lead a prize, sorted by code point, or for an `order` in that order.

    More than one is a tie, and none leaves the prize unclaimed. `holders` got the roll that a
    `first` or a `last` is for. Those in `without` cannot win any other kind.
    """
    rounds = scores.rounds_played()
    players = [player for player in rounds if player not in without]
    counts = {player: scores.count(prize, player) or 0 for player in players}
    match prize.kind:
        case Category.FIRST | Category.LAST:
            return sorted(holders)
        case Category.MOST:
            most = max(counts.values(), default=0)
            return [player for player in players if counts[player] == most > 0]
        case Category.FEWEST:
            enough = max(rounds.values(), default=0) - 1
            return _lowest({each: counts[each] for each in players if rounds[each] >= enough})
        case Category.EVEN_RECORD:
            return [each for each in players if 2 * scores.cards[each].wins == rounds[each]]
        case Category.DRAW:
            return Random(f"{seed}/draw").sample(players, min(len(players), 1))
        case Category.ORDER:
            drawn = Random(f"{seed}/order").sample(players, len(players))
            return sorted(drawn, key=counts.__getitem__, reverse=not prize.lowest_first)
    return []


def _lowest(counts: Mapping[Player, int]) -> list[Player]:
    fewest = min(counts.values(), default=0)
    return [player for player, count in counts.items() if count == fewest]


def leaders(
    category: Category,
    cards: Mapping[Player, Card],
    last_bunco: Collection[Player] = (),
    seed: str = "",
) -> list[Player]:
    """Return the players who lead a category that needs no `of`, sorted by code point."""
    return leaders_of(Prize(category), Scores(cards), last_bunco, seed)


def count_in(category: Category, card: Card) -> int | None:
    """Return the figure that a category such as `MOST_WINS` compares, or None for any other."""
    about = (prize := Prize(category)).about
    return count_of(about, card, {}) if about and prize.kind is Category.MOST else None
