"""Who leads each prize category, and how a pot is shared out."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from random import Random

from games.rules.cards import Card
from games.rules.errors import RuleError, gettext_noop
from games.rules.seating import Player

WHOLE_POT = 100


class Category(StrEnum):
    MOST_BUNCOS = "most_buncos"
    MOST_WINS = "most_wins"
    MOST_LOSSES = "most_losses"
    MOST_MINIS = "most_minis"
    MOST_POINTS = "most_points"
    LAST_BUNCO = "last_bunco"
    EVEN_RECORD = "even_record"
    DRAW = "draw"


@dataclass(frozen=True, slots=True)
class Prize:
    """The reward is a fixed `amount`, a `share` of the pot in percent, or with neither a gift."""

    category: Category
    amount: int = 0
    share: int = 0


def leaders(
    category: Category,
    cards: Mapping[Player, Card],
    last_bunco: Collection[Player] = (),
    seed: str = "",
) -> list[Player]:
    """Sorted by code point. More than one is a tie, and none leaves the prize unclaimed."""
    played = {player: card for player, card in sorted(cards.items()) if card.wins or card.losses}
    match category:
        case Category.LAST_BUNCO:
            return sorted(last_bunco)
        case Category.EVEN_RECORD:
            return [player for player, card in played.items() if card.wins == card.losses]
        case Category.DRAW:
            return Random(f"{seed}/draw").sample(list(played), min(len(played), 1))
        case _:
            counts = {player: count_in(category, card) or 0 for player, card in played.items()}
            best = max(counts.values(), default=0)
            return [player for player, count in counts.items() if count == best > 0]


def count_in(category: Category, card: Card) -> int | None:
    """The figure that a "most" category compares."""
    return {
        Category.MOST_BUNCOS: card.buncos,
        Category.MOST_WINS: card.wins,
        Category.MOST_LOSSES: card.losses,
        Category.MOST_MINIS: card.minis,
        Category.MOST_POINTS: card.points,
    }.get(category)


def share_pot(pot: int, shares: Sequence[int], seed: str) -> list[int]:
    """Split minor units by percentages. Odd cents go by seeded draw, and none is lost."""
    if sum(shares) != WHOLE_POT:
        reason = gettext_noop("The shares of a pot must total 100%%, not %(total)s%%.")
        raise RuleError("shares_not_whole", reason, total=sum(shares))
    amounts = [pot * share // WHOLE_POT for share in shares]
    rounded_down = [at for at, share in enumerate(shares) if pot * share % WHOLE_POT]
    for at in Random(f"{seed}/pot").sample(rounded_down, pot - sum(amounts)):
        amounts[at] += 1
    return amounts
