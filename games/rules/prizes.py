"""Describes a house's prizes, and works out what each is worth."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from random import Random

from games.rules import validation
from games.rules.errors import Malformed, RuleError, gettext_noop
from games.rules.house import HouseRules
from games.rules.named_rolls import COUNTS, ROLLS

WHOLE_POT = 100
MAX_PLACE = 10


class Category(StrEnum):
    MOST_BUNCOS = "most_buncos"
    MOST_WINS = "most_wins"
    MOST_LOSSES = "most_losses"
    MOST_MINIS = "most_minis"
    MOST_POINTS = "most_points"
    LAST_BUNCO = "last_bunco"
    EVEN_RECORD = "even_record"
    DRAW = "draw"
    MOST = "most"
    FEWEST = "fewest"
    FIRST = "first"
    LAST = "last"
    CHOSEN = "chosen"
    ORDER = "order"


# Each of these is a short way to write a general category with its `of`.
SPELLED_OUT = {
    Category.MOST_BUNCOS: (Category.MOST, "buncos"),
    Category.MOST_WINS: (Category.MOST, "wins"),
    Category.MOST_LOSSES: (Category.MOST, "losses"),
    Category.MOST_MINIS: (Category.MOST, "minis"),
    Category.MOST_POINTS: (Category.MOST, "points"),
    Category.LAST_BUNCO: (Category.LAST, "buncos"),
}
OF_A_COUNT = (Category.MOST, Category.FEWEST, Category.ORDER)
OF_A_ROLL = (Category.FIRST, Category.LAST)


class TieBreak(StrEnum):
    ROLL_OFF = "roll_off"
    SPLIT = "split"
    COUNT_BACK = "count_back"


@dataclass(frozen=True, slots=True)
class Prize:
    """Describes one prize.

    The winner gets a `gift`, money or both. Money is a fixed `amount`, or a `share` of the pot in
    percent.
    """

    category: Category
    amount: int = 0
    share: int = 0
    gift: str = ""
    tie: TieBreak = TieBreak.ROLL_OFF
    empty_handed: bool = False  # For a draw: only among those who won nothing else.
    of: str = ""  # The count or the roll that a general category is about.
    place: int = 1
    title: str = ""
    prop: str = ""  # For a `last` prize: what its holder keeps until someone takes it.
    by_round: bool = False  # For a `last` prize: all who got one in the latest round lead it.
    lowest_first: bool = False  # For an `order`.
    min_players: int = 0

    def __post_init__(self) -> None:
        if self.tie is TieBreak.SPLIT and not (self.amount or self.share):
            raise RuleError("gift_split", gettext_noop("A gift cannot be split."))

    @property
    def kind(self) -> Category:
        """Return its general category: `MOST` for `MOST_WINS`, and so on."""
        return SPELLED_OUT.get(self.category, (self.category,))[0]

    @property
    def about(self) -> str:
        """Return the count or the roll that it is for, or "" if it has none."""
        return SPELLED_OUT.get(self.category, (self.category, self.of))[1]

    def check(self, rules: HouseRules) -> None:
        """Raise `RuleError` unless its settings make sense together, and under these rules."""
        if self.category in (*OF_A_COUNT, *OF_A_ROLL):
            known = COUNTS if self.category in OF_A_COUNT else ROLLS
            named = (each.name for each in rules.named_rolls)
            validation.one_of("of", self.of or None, [*known, *named])
        validation.whole_number("place", self.place, 1, MAX_PLACE)
        for field, reason in self._misfits():
            raise Malformed(field, reason)

    def _misfits(self) -> list[tuple[str, str]]:
        is_last, has_money = self.kind is Category.LAST, bool(self.amount or self.share)
        faults = {
            "of": self.of not in ("", self.about) or (self.of and self.kind in _OF_NOTHING),
            "place": self.place > 1 and self.kind not in (Category.MOST, Category.FEWEST),
            "prop": self.prop and not is_last,
            "by_round": self.by_round and not is_last,
            "lowest_first": self.lowest_first and self.kind is not Category.ORDER,
            "empty_handed": self.empty_handed and self.kind is not Category.DRAW,
            "share": self.amount and self.share,
            "amount": has_money and self.kind is Category.ORDER,
            "tie": self.gift and self.tie is TieBreak.SPLIT,
        }
        return [(field, _MISFITS[field]) for field, is_wrong in faults.items() if is_wrong]


_OF_NOTHING = (Category.EVEN_RECORD, Category.DRAW, Category.CHOSEN)
_MISFITS = {
    "of": gettext_noop("This kind of prize is not for a count or a roll of your choice."),
    "place": gettext_noop("Only a prize for the most or the fewest can have a place."),
    "prop": gettext_noop("Only a prize for the last of a roll can have a prop."),
    "by_round": gettext_noop("Only a prize for the last of a roll can go by round."),
    "lowest_first": gettext_noop("Only a picking order can go from the lowest."),
    "empty_handed": gettext_noop("Only a draw can be among those with no prize."),
    "share": gettext_noop("A prize has a fixed amount or a share of the pot, and not both."),
    "amount": gettext_noop("A picking order is for gifts, and cannot pay money."),
    "tie": gettext_noop("A gift cannot be split."),
}


@dataclass(frozen=True, slots=True)
class Pot:
    """Says where one night's money goes: `stakes + outside + short` is all `amounts` + `kitty`."""

    stakes: int
    amounts: tuple[int | None, ...]  # By prize. None for a gift, or a prize that is left out.
    kitty: int = 0  # What is left of the stakes.
    short: int = 0  # What the fixed amounts need beyond the stakes.
    outside: int = 0  # Fixed amounts that the house means to pay from elsewhere.


@dataclass(frozen=True, slots=True)
class PrizeList:
    """Holds a house's prizes in order. `stake` is what each player puts into the pot."""

    prizes: tuple[Prize, ...]
    stake: int = 0
    one_each: bool = False
    amounts_from_pot: bool = False  # Even where the shares total 100%.

    def __post_init__(self) -> None:
        total = sum(prize.share for prize in self.prizes)
        if total > WHOLE_POT:
            reason = gettext_noop("The shares of a pot can total 100%% at most, not %(total)s%%.")
            raise RuleError("shares_not_whole", reason, total=total)
        if total and not self.stake:
            raise RuleError("no_stake", gettext_noop("Say what each player puts into the pot."))

    @property
    def pot_pays_fixed_amounts(self) -> bool:
        """Return whether fixed amounts come out of the pot before the shares divide it."""
        is_all_shared = sum(prize.share for prize in self.prizes) == WHOLE_POT
        return bool(self.stake) and (self.amounts_from_pot or not is_all_shared)

    def check(self, rules: HouseRules) -> None:
        """Raise `RuleError` unless every prize makes sense under these rules."""
        for prize in self.prizes:
            prize.check(rules)

    def times(self, factor: int) -> "PrizeList":
        """Return the list with all its money multiplied, as from whole to minor units."""
        prizes = tuple(replace(prize, amount=prize.amount * factor) for prize in self.prizes)
        return replace(self, prizes=prizes, stake=self.stake * factor)

    def pot(self, players: int, seed: str) -> Pot:
        """Return what each prize is worth with this many players, and what is left or short."""
        offered = [
            prize if players >= prize.min_players else Prize(prize.category)
            for prize in self.prizes
        ]
        stakes, shares = self.stake * players, [prize.share for prize in offered]
        fixed = sum(prize.amount for prize in offered if not prize.share)
        outside = 0 if self.pot_pays_fixed_amounts else fixed
        left = stakes + outside - fixed
        *parts, kitty = divide(max(left, 0), [*shares, WHOLE_POT - sum(shares)], f"{seed}/pot")
        amounts = tuple(
            part if prize.share else prize.amount or None
            for prize, part in zip(offered, parts, strict=True)
        )
        return Pot(stakes, amounts, kitty, max(-left, 0), outside)

    def amounts(self, players: int, seed: str) -> list[int | None]:
        """Return what each prize is worth with this many players, or None for a gift."""
        return list(self.pot(players, seed).amounts)


def divide(amount: int, weights: Sequence[int], seed: str) -> list[int]:
    """Share minor units out by weight. Odd cents go by seeded draw, and none is lost."""
    whole = sum(weights)
    parts = [amount * weight // whole for weight in weights]
    rounded_down = [at for at, weight in enumerate(weights) if amount * weight % whole]
    for at in Random(seed).sample(rounded_down, amount - sum(parts)):
        parts[at] += 1
    return parts
