"""Decides who gets each prize, as far as the cards and the house's tie-breaks can say."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from random import Random

from games.rules.cards import Card
from games.rules.prizes import Category, Prize, PrizeList, TieBreak, leaders
from games.rules.seating import Player


class Verdict(StrEnum):
    GIVEN = "given"
    TIED = "tied"
    UNCLAIMED = "unclaimed"
    WAITING = "waiting"  # Who may win it depends on a tie that is still open.


@dataclass(frozen=True, slots=True)
class Decision:
    """Says how one prize stands, and names its winners or its tied leaders."""

    verdict: Verdict
    players: tuple[Player, ...] = ()


@dataclass(frozen=True, slots=True)
class Prop:
    """Says who got the last bunco.

    It is not `certain` when several tables had one in that round.
    """

    holders: tuple[Player, ...] = ()
    certain: bool = True


def decide(
    prize_list: PrizeList,
    cards: Mapping[Player, Card],
    prop: Prop,
    seed: str,
    given: Mapping[int, Collection[Player]],
) -> list[Decision]:
    """Return what the cards say of each prize.

    `given` has the winners, by position, of any prize already given. Such a prize is still decided
    here, so that the caller can see if a correction has changed it.
    """
    decisions: dict[int, Decision] = {}
    won: set[Player] = set()
    may_win: set[Player] = set()
    # A draw among the empty-handed needs every other prize first, wherever it is listed.
    for at, prize in sorted(enumerate(prize_list.prizes), key=lambda each: each[1].empty_handed):
        one_each = prize_list.one_each and prize.category is not Category.LAST_BUNCO
        exclusive = one_each or prize.empty_handed
        field = {name: card for name, card in cards.items() if not (exclusive and name in won)}
        names = leaders(prize.category, field, prop.holders, f"{seed}/{at}")
        in_doubt = may_win if prize.category is Category.DRAW else may_win.intersection(names)
        if exclusive and in_doubt and at not in given:
            decisions[at] = Decision(Verdict.WAITING)
            may_win.update(field)
            continue
        decision = decisions[at] = _break_tie(prize, names, cards, prop)
        if at in given or decision.verdict is Verdict.GIVEN:
            won.update(given.get(at, decision.players))
        else:
            may_win.update(decision.players)
    return [decisions[at] for at in sorted(decisions)]


def _break_tie(
    prize: Prize, names: list[Player], cards: Mapping[Player, Card], prop: Prop
) -> Decision:
    if not names:
        return Decision(Verdict.UNCLAIMED)
    if prize.category is Category.LAST_BUNCO and not prop.certain:
        return Decision(Verdict.TIED, tuple(names))
    if prize.tie is TieBreak.COUNT_BACK:
        records = {name: _count_back_key(cards.get(name, Card())) for name in names}
        best = (min if prize.category is Category.MOST_LOSSES else max)(records.values())
        names = [name for name in names if records[name] == best]
    settled = len(names) == 1 or prize.tie is TieBreak.SPLIT
    return Decision(Verdict.GIVEN if settled else Verdict.TIED, tuple(names))


def _count_back_key(card: Card) -> tuple[int, int, int]:
    return card.wins, card.buncos, card.points


def roll_off(players: Sequence[Player], rng: Random) -> tuple[Player, dict[Player, list[int]]]:
    """Roll off a tie, and return the winner and everyone's dice.

    Each rolls one die, and the highest roll again until one is left.
    """
    dice: dict[Player, list[int]] = {player: [] for player in players}
    while len(players) > 1:
        for player in players:
            dice[player].append(rng.randint(1, 6))
        highest = max(dice[player][-1] for player in players)
        players = [player for player in players if dice[player][-1] == highest]
    return players[0], dice
