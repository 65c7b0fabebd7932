"""Decides who gets each prize, as far as the cards and the house's tie-breaks can say."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from random import Random

from games.rules.cards import Card, Extras
from games.rules.holders import Prop
from games.rules.leaders import Scores, leaders_of
from games.rules.prizes import OF_A_ROLL, Category, Prize, PrizeList, TieBreak
from games.rules.seating import Player


class Verdict(StrEnum):
    GIVEN = "given"
    TIED = "tied"
    UNCLAIMED = "unclaimed"
    WAITING = "waiting"  # Who may win it depends on a tie that is still open.
    LEFT_OUT = "left_out"  # Too few played.


@dataclass(frozen=True, slots=True)
class Decision:
    """Says how one prize stands, and names its winners or its tied leaders."""

    verdict: Verdict
    players: tuple[Player, ...] = ()


def decide(
    prize_list: PrizeList,
    cards: Mapping[Player, Card],
    prop: Prop,
    seed: str,
    given: Mapping[int, Collection[Player]],
    extras: Mapping[Player, Extras] | None = None,
    holders: Mapping[int, Prop] | None = None,
) -> list[Decision]:
    """Return what the cards say of each prize.

    `given` has the winners, by position, of any prize already given. Such a prize is still decided
    here, so that the caller can see if a correction has changed it. `holders` has who got the roll
    of each `first` and `last` prize, by position. A last bunco that is not there goes by `prop`.
    """
    for_last_bunco = {
        at: prop
        for at, prize in enumerate(prize_list.prizes)
        if (prize.kind, prize.about) == (Category.LAST, "buncos")
    }
    scores = Scores(cards, extras or {})
    judging = _Judging(prize_list, scores, {**for_last_bunco, **(holders or {})}, seed, given)
    # A draw among the empty-handed needs every other prize first, wherever it is listed.
    for at, _prize in sorted(enumerate(prize_list.prizes), key=lambda each: each[1].empty_handed):
        judging.decide(at)
    return [judging.decisions[at] for at in range(len(prize_list.prizes))]


@dataclass(slots=True)
class _Judging:
    """Decides prizes one after another, and remembers who has won or may yet win one."""

    prize_list: PrizeList
    scores: Scores
    holders: Mapping[int, Prop]
    seed: str
    given: Mapping[int, Collection[Player]]
    decisions: dict[int, Decision] = field(default_factory=dict)
    won: set[Player] = field(default_factory=set)
    may_win: set[Player] = field(default_factory=set)

    def decide(self, at: int) -> Decision:
        if at not in self.decisions:
            self.decisions[at] = self._decision(at, self.prize_list.prizes[at])
        return self.decisions[at]

    def _decision(self, at: int, prize: Prize) -> Decision:
        if len(self.scores.cards) < prize.min_players:
            self.won.update(self.given.get(at, ()))
            return Decision(Verdict.LEFT_OUT)
        seed, prop = f"{self.seed}/{at}", self.holders.get(at, Prop())
        if prize.kind is Category.ORDER:  # Everyone is in it, so it is nobody's one prize.
            order = tuple(leaders_of(prize, self.scores, seed=seed))
            return Decision(Verdict.GIVEN if order else Verdict.UNCLAIMED, order)
        placed, earlier_is_open = self._earlier_places(prize)
        exclusive = prize.empty_handed or (self.prize_list.one_each and prize.kind not in OF_A_ROLL)
        without = placed | self.won if exclusive else placed
        names = leaders_of(prize, self.scores, prop.holders, seed, without)
        in_doubt = self.may_win if prize.kind is Category.DRAW else self.may_win.intersection(names)
        if at in self.given:
            self.won.update(self.given[at])
        elif earlier_is_open or (exclusive and in_doubt):
            self.may_win.update(self.scores.cards.keys() - without)
            return Decision(Verdict.WAITING)
        decision = _break_tie(prize, names, self.scores.cards, prop)
        if at not in self.given:
            self._note(prize, decision)
        return decision

    def _note(self, prize: Prize, decision: Decision) -> None:
        if decision.verdict is Verdict.GIVEN:
            self.won.update(decision.players)
        else:
            self.may_win.update(
                self.scores.cards if prize.kind is Category.CHOSEN else decision.players
            )

    def _earlier_places(self, prize: Prize) -> tuple[set[Player], bool]:
        """Return who took an earlier place in this prize's count, and whether any is still open.

        A place that has no prize is taken by all of its leaders.
        """
        placed: set[Player] = set()
        is_open = False
        for place in range(1, prize.place):
            theirs = {
                at: self.decide(at)
                for at, each in enumerate(self.prize_list.prizes)
                if (each.kind, each.about, each.place) == (prize.kind, prize.about, place)
                and self.decide(at).verdict is not Verdict.LEFT_OUT
            }
            if not theirs:
                placed.update(leaders_of(prize, self.scores, without=placed))
            for at, decision in theirs.items():
                if at in self.given or decision.verdict is Verdict.GIVEN:
                    placed.update(self.given.get(at, decision.players))
                else:
                    is_open |= decision.verdict is not Verdict.UNCLAIMED
        return placed, is_open


def _break_tie(
    prize: Prize, names: list[Player], cards: Mapping[Player, Card], prop: Prop
) -> Decision:
    if not names:
        return Decision(Verdict.UNCLAIMED)
    if not prop.certain:
        return Decision(Verdict.TIED, tuple(names))
    if prize.tie is TieBreak.COUNT_BACK:
        records = {name: _count_back_key(cards.get(name, Card())) for name in names}
        best = (min if _is_for_bad_luck(prize) else max)(records.values())
        names = [name for name in names if records[name] == best]
    settled = len(names) == 1 or prize.tie is TieBreak.SPLIT
    return Decision(Verdict.GIVEN if settled else Verdict.TIED, tuple(names))


def _is_for_bad_luck(prize: Prize) -> bool:
    """Return whether the prize is for the worst night, so that a count-back goes to the lowest."""
    if prize.kind is Category.FEWEST:
        return prize.about not in ("losses", "wipeouts")
    return prize.kind is Category.MOST and prize.about == "losses"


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
