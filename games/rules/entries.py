"""Defines what can be entered during a round, and how each entry is written as JSON."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from games.rules import validation
from games.rules.dice import Outcome
from games.rules.errors import Malformed, gettext_noop
from games.rules.seating import SEATS, team_of

MAX_SCORE = 99_999
MAX_COUNT = 999

Score = tuple[int, ...]  # team 1, team 2
BySeat = tuple[int, ...]  # seats 1 to 4
NONE_EACH: BySeat = (0,) * SEATS


@dataclass(frozen=True, slots=True)
class Roll:
    """Records the three dice of one roll."""

    dice: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Tally:
    """Records a scoring roll. The seat is known only for a roll that goes on a card."""

    outcome: Outcome
    team: int
    seat: int | None = None


@dataclass(frozen=True, slots=True)
class Totals:
    """Records a table's whole round, copied from paper."""

    score: Score
    buncos: BySeat = NONE_EACH
    minis: BySeat = NONE_EACH


@dataclass(frozen=True, slots=True)
class Result:
    """Records the host's word on a table, which replaces its other entries."""

    winner: int
    score: Score | None = None
    buncos: BySeat = NONE_EACH
    minis: BySeat = NONE_EACH
    wipeouts: BySeat = NONE_EACH


@dataclass(frozen=True, slots=True)
class RollOff:
    """Records one die for each team at a tied table.

    `winner` is None after equal dice, and `dice` is None when only the winner was entered.
    """

    winner: int | None
    dice: tuple[int, ...] | None = None

    @classmethod
    def of(cls, dice: tuple[int, ...]) -> "RollOff":
        """Return the roll-off in which the two teams rolled these dice."""
        return cls(leader_of(dice), dice)


@dataclass(frozen=True, slots=True)
class Confirm:
    """Records that a table agrees with its result."""


@dataclass(frozen=True, slots=True)
class Bell:
    """Records the bell that ends a round, rung by the host or by a table's score."""

    by_host: bool = True


TableEntry = Roll | Tally | Totals | Result | RollOff | Confirm
Entry = TableEntry | Bell
Fields = Mapping[str, object]


def leader_of(score: Score) -> int | None:
    """Return the team that is ahead, or None if they are level."""
    if score[0] == score[1]:
        return None
    return 1 if score[0] > score[1] else 2


def read_entry(data: Fields, types: tuple[str, ...] | None = None) -> Entry:
    """Read an entry from JSON. `types` narrows the kinds that are allowed."""
    return _READERS[validation.one_of("type", data.get("type"), types or _READERS)](data)


def write_entry(entry: Entry) -> dict[str, object]:
    """Return an entry as JSON."""
    match entry:
        case Roll(dice):
            return {"type": "roll", "dice": list(dice)}
        case Tally(outcome, team, seat):
            who = {"seat": seat} if seat else {"team": team}
            return {"type": "tally", "score": outcome.value, **who}
        case Totals(score, buncos, minis):
            return {
                "type": "totals",
                "score": list(score),
                **_nonzero_counts(buncos=buncos, minis=minis),
            }
        case Result(winner, score, buncos, minis, wipeouts):
            counts = _nonzero_counts(buncos=buncos, minis=minis, wipeouts=wipeouts)
            scores = {} if score is None else {"score": list(score)}
            return {"type": "result", "winner": winner, **scores, **counts}
        case RollOff(winner, dice):
            return {"type": "roll_off", **({"dice": list(dice)} if dice else {"winner": winner})}
        case Confirm():
            return {"type": "confirm"}
        case Bell():
            return {"type": "bell"}


def _nonzero_counts(**counts: BySeat) -> dict[str, list[int]]:
    return {name: list(each) for name, each in counts.items() if any(each)}


def _counts(data: Fields, *names: str) -> list[BySeat]:
    return [
        NONE_EACH
        if data.get(name) is None
        else validation.whole_numbers(name, data[name], SEATS, 0, MAX_COUNT)
        for name in names
    ]


def _score(data: Fields) -> Score:
    return validation.whole_numbers("score", data.get("score"), 2, 0, MAX_SCORE)


def _tally(data: Fields) -> Tally:
    scoring = [outcome.value for outcome in Outcome if outcome is not Outcome.MISS]
    outcome = Outcome(validation.one_of("score", data.get("score"), scoring))
    if not outcome.goes_on_a_card:
        return Tally(outcome, validation.whole_number("team", data.get("team"), 1, 2))
    seat = validation.whole_number("seat", data.get("seat"), 1, SEATS)
    if data.get("team") not in (None, team_of(seat)):
        reason = gettext_noop("Seat %(seat)s plays for team %(team)s.")
        raise Malformed("team", reason, seat=seat, team=team_of(seat))
    return Tally(outcome, team_of(seat), seat)


def _totals(data: Fields) -> Totals:
    validation.refuse_misspellings(data, ("buncos", "minis"))
    return Totals(_score(data), *_counts(data, "buncos", "minis"))


def _result(data: Fields) -> Result:
    validation.refuse_misspellings(data, ("score", "buncos", "minis", "wipeouts"))
    winner = validation.whole_number("winner", data.get("winner"), 1, 2)
    score = None if data.get("score") is None else _score(data)
    return Result(winner, score, *_counts(data, "buncos", "minis", "wipeouts"))


def _roll_off(data: Fields) -> RollOff:
    if data.get("dice") is None:
        if data.get("winner") is None:
            raise Malformed("dice", gettext_noop("A roll-off needs its two dice or its winner."))
        return RollOff(validation.whole_number("winner", data["winner"], 1, 2))
    roll_off = RollOff.of(validation.whole_numbers("dice", data["dice"], 2, 1, 6))
    if data.get("winner") not in (None, roll_off.winner):
        raise Malformed("winner", gettext_noop("The winner is not the team with the higher die."))
    return roll_off


_READERS: dict[str, Callable[[Fields], Entry]] = {
    "roll": lambda data: Roll(validation.whole_numbers("dice", data.get("dice"), 3, 1, 6)),
    "tally": _tally,
    "totals": _totals,
    "result": _result,
    "roll_off": _roll_off,
    "confirm": lambda _: Confirm(),
    "bell": lambda _: Bell(),
}
