"""Works out who leads each prize category, and what each prize is worth."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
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


class TieBreak(StrEnum):
    ROLL_OFF = "roll_off"
    SPLIT = "split"
    COUNT_BACK = "count_back"


@dataclass(frozen=True, slots=True)
class Prize:
    """Describes one prize.

    The reward is a fixed `amount`, a `share` of the pot in percent, or with neither, a gift.
    """

    category: Category
    amount: int = 0
    share: int = 0
    gift: str = ""
    tie: TieBreak = TieBreak.ROLL_OFF
    empty_handed: bool = False  # For a draw: only among those who won nothing else.

    def __post_init__(self) -> None:
        if self.tie is TieBreak.SPLIT and not (self.amount or self.share):
            raise RuleError("gift_split", gettext_noop("A gift cannot be split."))


@dataclass(frozen=True, slots=True)
class PrizeList:
    """Holds a house's prizes in order. `stake` is what each player puts into the pot."""

    prizes: tuple[Prize, ...]
    stake: int = 0
    one_each: bool = False

    def __post_init__(self) -> None:
        total = sum(prize.share for prize in self.prizes)
        if (total or self.stake) and total != WHOLE_POT:
            reason = gettext_noop("The shares of a pot must total 100%%, not %(total)s%%.")
            raise RuleError("shares_not_whole", reason, total=total)
        if total and not self.stake:
            raise RuleError("no_stake", gettext_noop("Say what each player puts into the pot."))

    def times(self, factor: int) -> "PrizeList":
        """Return the list with all its money multiplied, as from whole to minor units."""
        prizes = tuple(replace(prize, amount=prize.amount * factor) for prize in self.prizes)
        return replace(self, prizes=prizes, stake=self.stake * factor)

    def amounts(self, players: int, seed: str) -> list[int | None]:
        """Return what each prize is worth with this many players, or None for a gift."""
        shares = [prize.share for prize in self.prizes]
        parts = divide(self.stake * players, shares, f"{seed}/pot") if self.stake else shares
        return [
            part if prize.share else prize.amount or None
            for prize, part in zip(self.prizes, parts, strict=True)
        ]


def leaders(
    category: Category,
    cards: Mapping[Player, Card],
    last_bunco: Collection[Player] = (),
    seed: str = "",
) -> list[Player]:
    """Return the players who lead a category, sorted by code point.

    More than one is a tie, and none leaves the prize unclaimed.
    """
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
    """Return the figure that a "most" category compares, or None for any other category."""
    return {
        Category.MOST_BUNCOS: card.buncos,
        Category.MOST_WINS: card.wins,
        Category.MOST_LOSSES: card.losses,
        Category.MOST_MINIS: card.minis,
        Category.MOST_POINTS: card.points,
    }.get(category)


def divide(amount: int, weights: Sequence[int], seed: str) -> list[int]:
    """Share minor units out by weight. Odd cents go by seeded draw, and none is lost."""
    whole = sum(weights)
    parts = [amount * weight // whole for weight in weights]
    rounded_down = [at for at, weight in enumerate(weights) if amount * weight % whole]
    for at in Random(seed).sample(rounded_down, amount - sum(parts)):
        parts[at] += 1
    return parts
