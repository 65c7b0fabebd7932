"""Follows one table through a round: its score, whose turn it is, and what it may still enter."""

from enum import StrEnum
from typing import NamedTuple

from games.rules.dice import Outcome, outcome_of
from games.rules.entries import (
    DICE,
    NONE_EACH,
    ONLY_AFTER_A_BUNCO,
    BySeat,
    Confirm,
    NamedCounts,
    NamedTally,
    Result,
    Roll,
    RollOff,
    Score,
    TableEntry,
    Tally,
    Totals,
    leader_of,
    named_counts,
)
from games.rules.errors import RuleError, gettext_noop
from games.rules.house import AfterBell, HouseRules, Tie
from games.rules.seating import SEATS, seats_of, team_of


class Way(StrEnum):
    """Says how a table is being scored. Its first entry decides that for the round."""

    TALLY = "tally"
    DICE = "dice"
    TOTALS = "totals"
    RESULT = "result"


class Phase(StrEnum):
    """Says how far a table has got in its round."""

    PLAYING = "playing"
    OWED = "owed"  # A dice table plays what the bell left it.
    GOING_AROUND = "going_around"  # A dice table plays four more turns to break a tie.
    LAST_TAPS = "last_taps"  # A tally table has a leader after the bell, and still takes taps.
    TIED = "tied"
    WON = "won"
    CONFIRMED = "confirmed"


class Table(NamedTuple):
    """Holds the state of one table in a round.

    Each entry makes a new one, which takes a tuple a fraction of a frozen dataclass's time.
    """

    rules: HouseRules
    target: int
    number: int
    way: Way | None = None
    score: Score = (0, 0)
    has_score: bool = True  # A host's result may name only the winner.
    buncos: BySeat = NONE_EACH
    minis: BySeat = NONE_EACH
    wipeouts: BySeat = NONE_EACH
    bell: bool = False
    stopped: bool = False  # For good: at the goal, or closed by totals or a result.
    turns: int = 0  # Complete turns at a dice table.
    last_turn: int = 0  # After the bell, a dice table plays until `turns` reaches this.
    going_around: bool = False
    rolling_off: bool = False
    decided: int | None = None  # The team that a roll-off or a result made the winner.
    confirmed: bool = False
    named: NamedCounts = ()

    @property
    def phase(self) -> Phase:
        if self.confirmed:
            return Phase.CONFIRMED
        if self.decided:
            return Phase.WON
        if not self.stopped and not self.bell:
            return Phase.PLAYING
        if not self.stopped and self.way is Way.DICE and self.turns < self.last_turn:
            return Phase.GOING_AROUND if self.going_around else Phase.OWED
        if leader_of(self.score) is None:
            return Phase.TIED
        return Phase.WON if self.stopped or self.way is Way.DICE else Phase.LAST_TAPS

    @property
    def winner(self) -> int | None:
        """Return the team that wins if the round closes now, if there is one."""
        if self.phase in (Phase.LAST_TAPS, Phase.WON, Phase.CONFIRMED):
            return self.decided or leader_of(self.score)
        return None

    @property
    def is_done(self) -> bool:
        """Return whether the table's result is final. Totals need no confirming."""
        return self.confirmed or (self.way is Way.TOTALS and self.winner is not None)

    @property
    def roller(self) -> int:
        """Return the seat that holds the dice at a dice table."""
        return self.turns % SEATS + 1

    @property
    def rings(self) -> bool:
        """Return whether this is a ringing table at the goal, or has a bunco that rings.

        A host's result never rings.
        """
        by_goal = self.rules.rings(self.number) and self._at_goal
        by_bunco = self.rules.bunco_rings and any(self.buncos)
        return self.way is not Way.RESULT and (by_goal or by_bunco)

    @property
    def counts(self) -> dict[str, BySeat]:
        """Return each seat's count of every roll that goes on a card, by the roll's name."""
        triples = {"buncos": self.buncos, "minis": self.minis, "wipeouts": self.wipeouts}
        return triples | dict(self.named)

    @property
    def takes_tallies(self) -> bool:
        closed = self.stopped or self.rolling_off or self.confirmed
        return self.way in (None, Way.TALLY) and not closed

    @property
    def takes_rolls(self) -> bool:
        closed = self.stopped or self.rolling_off or self.confirmed
        owed = not self.bell or self.turns < self.last_turn
        return self.way in (None, Way.DICE) and owed and not closed

    @property
    def _at_goal(self) -> bool:
        return max(self.score) >= self.rules.goal

    def outcome_of(self, entry: Roll | Tally | NamedTally) -> Outcome:
        """Return what a roll or a tally comes to in this round."""
        if isinstance(entry, Tally):
            return entry.outcome
        return outcome_of(self._dice_of(entry), self.target, self.rules)

    def named_roll_in(self, entry: Roll | Tally | NamedTally) -> str:
        """Return the name of the named roll that this entry counts as, or "" if it is none."""
        dice = self._dice_of(entry)
        return next((e.name for e in self.rules.named_rolls if e.counts(dice, self.target)), "")

    def _dice_of(self, entry: Roll | Tally | NamedTally) -> tuple[int, ...]:
        """Return an entry's three dice, or none if it does not tell them."""
        if isinstance(entry, Roll):
            return entry.dice
        if isinstance(entry, NamedTally):
            return self.rules.named_roll(entry.name).dice
        faces = {Outcome.BUNCO: self.target, Outcome.WIPEOUT: self.rules.wipeout_face}
        return (faces[entry.outcome],) * DICE if entry.outcome in faces else ()

    def hear_bell(self) -> "Table":
        """Return the table after the bell, with any turns that it is still owed."""
        if self.bell:
            return self
        last_turn = self.turns + (self.rules.after_bell is AfterBell.FINISH_TURN)
        if self.rules.everyone_rolls:
            last_turn = max(last_turn, SEATS)
        return self._replace(bell=True, last_turn=last_turn)._going_around_if_level()

    def enter(self, entry: TableEntry) -> "Table":
        """Return the table after one entry, or raise `RuleError` if the rules forbid it."""
        self._check_open_for(entry)
        match entry:
            case Roll():
                return self._roll(entry)
            case Tally() | NamedTally():
                return self._tally(entry)
            case Totals():
                return self._totals(entry)
            case Result():
                return self._result(entry)
            case RollOff():
                return self._roll_off(entry)
            case Confirm():
                return self._replace(confirmed=bool(self.final_winner()))

    def final_winner(self) -> int:
        """Return the winning team, or raise an error that says why there is none yet."""
        if self.winner:
            return self.winner
        code, reason = _NO_WINNER[self.phase]
        raise RuleError(code, reason).at(table=self.number)

    def _check_open_for(self, entry: TableEntry) -> None:
        if self.way is Way.RESULT or (self.way and isinstance(entry, Result)):
            if not isinstance(entry, Confirm):
                reason = gettext_noop("The host's result must be the table's only entry.")
                raise RuleError("has_result", reason)
        elif self.confirmed and not isinstance(entry, Confirm):
            reason = gettext_noop("This table has confirmed its result. Undo that first.")
            raise RuleError("confirmed", reason)
        elif self.decided and not isinstance(entry, Confirm):
            raise RuleError("decided", gettext_noop("A roll-off has already decided this table."))

    def _scored_by(self, way: Way) -> "Table":
        """Check that more play may be entered in this way."""
        if self.rolling_off:
            reason = gettext_noop("The roll-off dice were equal, so only another roll-off counts.")
            raise RuleError("rolling_off", reason)
        if self.way not in (None, way):
            raise RuleError("other_way", _SCORED_BY[self.way])
        if self.way is Way.TOTALS:
            raise RuleError("stopped", gettext_noop("This table's totals are already in."))
        if self.stopped:
            reason = gettext_noop("This table stopped when a team reached %(goal)s.")
            raise RuleError("stopped", reason, goal=self.rules.goal)
        return self if self.way else self._replace(way=way)

    def _roll(self, roll: Roll) -> "Table":
        table = self._scored_by(Way.DICE)
        if table.bell and table.turns >= table.last_turn:
            reason = gettext_noop("The bell has rung, and this table is owed no more rolls.")
            raise RuleError("bell_rung", reason)
        outcome = outcome_of(roll.dice, self.target, self.rules)
        table = table._credit(outcome, team_of(table.roller), table.roller)
        table = table._with_grab(roll, outcome)._with_named_roll(roll, table.roller)
        if not table.going_around:
            table = table._stopped_if_at_goal()
        if outcome.keeps_turn(self.rules):
            return table
        return table._replace(turns=table.turns + 1)._going_around_if_level()

    def _tally(self, tally: Tally | NamedTally) -> "Table":
        table, outcome = self._scored_by(Way.TALLY), self.outcome_of(tally)
        if outcome is Outcome.WIPEOUT and not self.rules.can_wipe_out(self.target):
            reason = gettext_noop("No roll is a wipeout in this round under these house rules.")
            raise RuleError("no_wipeout", reason)
        table = table._credit(outcome, tally.team, tally.seat)._with_grab(tally, outcome)
        return table._with_named_roll(tally, tally.seat)._stopped_if_at_goal()

    def _totals(self, totals: Totals) -> "Table":
        table = self._scored_by(Way.TOTALS)
        for team, score in enumerate(totals.score, 1):
            least = sum(
                totals.buncos[seat - 1] * self.rules.bunco_points
                + totals.minis[seat - 1] * self.rules.mini_points
                for seat in seats_of(team)
            )
            if score < least and not self.rules.wipeout:
                reason = gettext_noop(
                    "Team %(team)s has %(score)s, but its buncos and minis are worth %(least)s."
                )
                raise RuleError("totals_too_low", reason, team=team, score=score, least=least)
        return table._with_counts(totals)._replace(score=totals.score, stopped=True)

    def _result(self, result: Result) -> "Table":
        if result.score and leader_of(result.score) not in (None, result.winner):
            raise RuleError("winner_behind", gettext_noop("The winner has the lower score."))
        return self._with_counts(result)._replace(
            way=Way.RESULT,
            score=result.score or (0, 0),
            has_score=result.score is not None,
            stopped=True,
            decided=result.winner,
            confirmed=True,
        )

    def _roll_off(self, roll_off: RollOff) -> "Table":
        if self.phase is not Phase.TIED:
            code, reason = _NO_ROLL_OFF.get(self.phase, _NOT_TIED)
            raise RuleError(code, reason)
        return self._replace(way=self.way or Way.TALLY, rolling_off=True, decided=roll_off.winner)

    def _credit(self, outcome: Outcome, team: int, seat: int | None) -> "Table":
        if outcome is Outcome.MISS:
            return self
        gain = -self.score[team - 1] if outcome is Outcome.WIPEOUT else outcome.points(self.rules)
        if not outcome.goes_on_a_card:
            return self._replace(score=_plus(self.score, team, gain))
        return self._replace(
            score=_plus(self.score, team, gain),
            buncos=_plus(self.buncos, seat, outcome is Outcome.BUNCO),
            minis=_plus(self.minis, seat, outcome is Outcome.MINI),
            wipeouts=_plus(self.wipeouts, seat, outcome is Outcome.WIPEOUT),
        )

    def _with_grab(self, entry: Roll | Tally | NamedTally, outcome: Outcome) -> "Table":
        if entry.grabbed is None:
            return self
        if not self.rules.grab_points:
            raise RuleError("no_grab", gettext_noop("This house does not grab the dice."))
        if outcome is not Outcome.BUNCO:
            raise RuleError("no_grab", ONLY_AFTER_A_BUNCO)
        gains = (dice * self.rules.grab_points for dice in entry.grabbed)
        return self._replace(score=tuple(map(sum, zip(self.score, gains, strict=True))))

    def _with_named_roll(self, entry: Roll | Tally | NamedTally, seat: int | None) -> "Table":
        if not self.rules.named_rolls or not (name := self.named_roll_in(entry)):
            return self
        counts = dict(self.named)
        counts[name] = _plus(counts.get(name, NONE_EACH), seat, 1)
        return self._replace(named=named_counts(counts))

    def _with_counts(self, entry: Totals | Result) -> "Table":
        for name, _counts in entry.named:
            self.rules.named_roll(name)
        return self._replace(
            buncos=entry.buncos, minis=entry.minis, wipeouts=entry.wipeouts, named=entry.named
        )

    def _stopped_if_at_goal(self) -> "Table":
        if self._at_goal and self.rules.stops_at_goal(self.number):
            return self._replace(stopped=True)
        return self

    def _going_around_if_level(self) -> "Table":
        played_out = self.bell and not self.stopped and self.turns >= self.last_turn
        if played_out and self.rules.tie is Tie.GO_AROUND and leader_of(self.score) is None:
            return self._replace(going_around=True, last_turn=self.turns + SEATS)
        return self


def _plus(counts: tuple[int, ...], place: int | None, gain: int) -> tuple[int, ...]:
    if not (gain and place):
        return counts
    return (*counts[: place - 1], counts[place - 1] + gain, *counts[place:])


_SCORED_BY: dict[Way | None, str] = {
    Way.TALLY: gettext_noop("This table is being scored by tally for the whole round."),
    Way.DICE: gettext_noop("This table is being scored by dice for the whole round."),
    Way.TOTALS: gettext_noop("This table is being scored by totals for the whole round."),
}
_OWED = ("rolls_owed", gettext_noop("This table is still owed rolls after the bell."))
_NO_WINNER = {
    Phase.PLAYING: (
        "no_bell",
        gettext_noop("The bell has not rung, so this table is still in play."),
    ),
    Phase.OWED: _OWED,
    Phase.GOING_AROUND: (
        "going_around",
        gettext_noop("This table has not finished its go-around."),
    ),
    Phase.TIED: ("tied", gettext_noop("This table is tied, and has not broken the tie.")),
}
_NOT_TIED = ("not_tied", gettext_noop("Only a tied table rolls off."))
_NO_ROLL_OFF = {
    Phase.PLAYING: ("no_bell", gettext_noop("A roll-off must wait for the bell.")),
    Phase.OWED: _OWED,
    Phase.GOING_AROUND: (
        "going_around",
        gettext_noop("Under these house rules a dice table breaks a tie by going around."),
    ),
}
