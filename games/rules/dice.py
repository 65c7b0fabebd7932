"""Works out what one roll of three dice is worth."""

from collections.abc import Sequence
from enum import StrEnum

from games.rules.house import HouseRules


class Outcome(StrEnum):
    MISS = "miss"
    ONE = "one"
    TWO = "two"
    MINI = "mini"
    BUNCO = "bunco"
    WIPEOUT = "wipeout"

    def points(self, rules: HouseRules) -> int:
        """Return what the team gains. A wipeout gains nothing, and takes away what the team had."""
        match self:
            case Outcome.ONE:
                return 1
            case Outcome.TWO:
                return rules.pair_points
            case Outcome.MINI:
                return rules.mini_points
            case Outcome.BUNCO:
                return rules.bunco_points
            case _:
                return 0

    def keeps_turn(self, rules: HouseRules) -> bool:
        """Return whether the same player rolls again."""
        if self is Outcome.MINI:
            return rules.mini_keeps_turn
        return self not in (Outcome.MISS, Outcome.WIPEOUT)

    @property
    def goes_on_a_card(self) -> bool:
        """Return whether it is counted for the player who rolled it, as well as her team."""
        return self in (Outcome.MINI, Outcome.BUNCO, Outcome.WIPEOUT)


def outcome_of(dice: Sequence[int], target: int, rules: HouseRules) -> Outcome:
    """Return what three dice come to when rolling for this target."""
    hits = dice.count(target)
    if hits:
        return (Outcome.ONE, Outcome.TWO, Outcome.BUNCO)[hits - 1]
    if len(set(dice)) > 1:
        return Outcome.MISS
    return Outcome.WIPEOUT if rules.wipeout and dice[0] == rules.wipeout_face else Outcome.MINI


def scoring_outcomes(target: int, rules: HouseRules) -> list[Outcome]:
    """Return the rolls that a tally table enters when rolling for this target."""
    outcomes = [Outcome.ONE, Outcome.TWO, Outcome.MINI, Outcome.BUNCO]
    return [*outcomes, Outcome.WIPEOUT] if rules.can_wipe_out(target) else outcomes
