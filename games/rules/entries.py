"""Defines what can be entered during a round, and how each entry is written as JSON."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from games.rules import validation
from games.rules.dice import Outcome
from games.rules.errors import Malformed, gettext_noop
from games.rules.named_rolls import MAX_NAMED_ROLLS, NAME_LENGTH
from games.rules.seating import SEATS, team_of

MAX_SCORE = 99_999
MAX_COUNT = 999
ONLY_AFTER_A_BUNCO = gettext_noop("The dice are grabbed only after a bunco.")

Score = tuple[int, ...]  # team 1, team 2
BySeat = tuple[int, ...]  # seats 1 to 4
Grab = tuple[int, ...]  # The dice that team 1 and team 2 snatched after a bunco.
NamedCounts = tuple[tuple[str, BySeat], ...]  # Each named roll that anyone got, sorted by name.
DICE = 3
NONE_EACH: BySeat = (0,) * SEATS


@dataclass(frozen=True, slots=True)
class Roll:
    """Records the three dice of one roll."""

    dice: tuple[int, ...]
    grabbed: Grab | None = None


@dataclass(frozen=True, slots=True)
class Tally:
    """Records a scoring roll. The seat is known only for a roll that goes on a card."""

    outcome: Outcome
    team: int
    seat: int | None = None
    grabbed: Grab | None = None


@dataclass(frozen=True, slots=True)
class NamedTally:
    """Records a named roll at a tally table. It scores as its dice do, even if that is nothing."""

    name: str
    seat: int
    grabbed: Grab | None = None

    @property
    def team(self) -> int:
        return team_of(self.seat)


@dataclass(frozen=True, slots=True)
class Totals:
    """Records a table's whole round, copied from paper."""

    score: Score
    buncos: BySeat = NONE_EACH
    minis: BySeat = NONE_EACH
    wipeouts: BySeat = NONE_EACH
    named: NamedCounts = ()


@dataclass(frozen=True, slots=True)
class Result:
    """Records the host's word on a table, which replaces its other entries."""

    winner: int
    score: Score | None = None
    buncos: BySeat = NONE_EACH
    minis: BySeat = NONE_EACH
    wipeouts: BySeat = NONE_EACH
    named: NamedCounts = ()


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


TableEntry = Roll | Tally | NamedTally | Totals | Result | RollOff | Confirm
Entry = TableEntry | Bell
Fields = Mapping[str, object]


def leader_of(score: Score) -> int | None:
    """Return the team that is ahead, or None if they are level."""
    if score[0] == score[1]:
        return None
    return 1 if score[0] > score[1] else 2


def read_entry(data: Fields, types: tuple[str, ...] | None = None) -> Entry:
    """Read an entry from JSON. `types` narrows the kinds that are allowed."""
    kind = validation.one_of("type", data.get("type"), types or _READERS)
    if data.get("grabbed") is not None and kind not in ("roll", "tally"):
        raise Malformed("grabbed", ONLY_AFTER_A_BUNCO)
    return _READERS[kind](data)


def named_counts(counts: Mapping[str, BySeat]) -> NamedCounts:
    """Return each seat's counts of named rolls in the form that entries and tables hold."""
    return tuple(sorted((name, tuple(each)) for name, each in counts.items() if any(each)))


def write_entry(entry: Entry) -> dict[str, object]:
    """Return an entry as JSON."""
    match entry:
        case Roll(dice, grabbed):
            return {"type": "roll", "dice": list(dice), **_written_grab(grabbed)}
        case Tally(outcome, team, seat, grabbed):
            who = {"seat": seat} if seat else {"team": team}
            return {"type": "tally", "score": outcome.value, **who, **_written_grab(grabbed)}
        case NamedTally(name, seat, grabbed):
            which = {"score": "named", "name": name, "seat": seat}
            return {"type": "tally", **which, **_written_grab(grabbed)}
        case Totals(score):
            return {"type": "totals", "score": list(score), **_written_counts(entry)}
        case Result(winner, score):
            scores = {} if score is None else {"score": list(score)}
            return {"type": "result", "winner": winner, **scores, **_written_counts(entry)}
        case RollOff(winner, dice):
            return {"type": "roll_off", **({"dice": list(dice)} if dice else {"winner": winner})}
        case Confirm():
            return {"type": "confirm"}
        case Bell():
            return {"type": "bell"}


def _written_grab(grabbed: Grab | None) -> dict[str, object]:
    return {} if grabbed is None else {"grabbed": list(grabbed)}


def _written_counts(entry: Totals | Result) -> dict[str, object]:
    counts = {"buncos": entry.buncos, "minis": entry.minis, "wipeouts": entry.wipeouts}
    named = {"named": {name: list(each) for name, each in entry.named}} if entry.named else {}
    return {**{name: list(each) for name, each in counts.items() if any(each)}, **named}


def _grab(data: Fields) -> Grab | None:
    if data.get("grabbed") is None:
        return None
    grabbed = validation.whole_numbers("grabbed", data["grabbed"], 2, 0, DICE)
    if sum(grabbed) > DICE:
        raise Malformed("grabbed", gettext_noop("There are only three dice to grab."))
    return grabbed


def _named(data: Fields) -> NamedCounts:
    if data.get("named") is None:
        return ()
    counts = validation.mapping("named", data["named"])
    validation.list_of("named", list(counts), 0, MAX_NAMED_ROLLS)
    return named_counts(
        {
            validation.line("named", name, NAME_LENGTH): validation.whole_numbers(
                "named", each, SEATS, 0, MAX_COUNT
            )
            for name, each in counts.items()
        }
    )


def _counts(data: Fields, *names: str) -> list[BySeat]:
    return [
        NONE_EACH
        if data.get(name) is None
        else validation.whole_numbers(name, data[name], SEATS, 0, MAX_COUNT)
        for name in names
    ]


def _score(data: Fields) -> Score:
    return validation.whole_numbers("score", data.get("score"), 2, 0, MAX_SCORE)


def _roll(data: Fields) -> Roll:
    validation.refuse_misspellings(data, ("grabbed",))
    return Roll(validation.whole_numbers("dice", data.get("dice"), DICE, 1, 6), _grab(data))


def _tally(data: Fields) -> Tally | NamedTally:
    validation.refuse_misspellings(data, ("grabbed",))
    scoring = [outcome.value for outcome in Outcome if outcome is not Outcome.MISS]
    score = validation.one_of("score", data.get("score"), [*scoring, "named"])
    if score != "named" and not Outcome(score).goes_on_a_card:
        team = validation.whole_number("team", data.get("team"), 1, 2)
        return Tally(Outcome(score), team, None, _grab(data))
    seat = validation.whole_number("seat", data.get("seat"), 1, SEATS)
    if data.get("team") not in (None, team_of(seat)):
        reason = gettext_noop("Seat %(seat)s plays for team %(team)s.")
        raise Malformed("team", reason, seat=seat, team=team_of(seat))
    if score == "named":
        return NamedTally(validation.line("name", data.get("name"), NAME_LENGTH), seat, _grab(data))
    return Tally(Outcome(score), team_of(seat), seat, _grab(data))


def _totals(data: Fields) -> Totals:
    validation.refuse_misspellings(data, ("buncos", "minis", "wipeouts", "named"))
    buncos, minis, wipeouts = _counts(data, "buncos", "minis", "wipeouts")
    return Totals(_score(data), buncos, minis, wipeouts, _named(data))


def _result(data: Fields) -> Result:
    validation.refuse_misspellings(data, ("score", "buncos", "minis", "wipeouts", "named"))
    winner = validation.whole_number("winner", data.get("winner"), 1, 2)
    score = None if data.get("score") is None else _score(data)
    buncos, minis, wipeouts = _counts(data, "buncos", "minis", "wipeouts")
    return Result(winner, score, buncos, minis, wipeouts, _named(data))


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
    "roll": _roll,
    "tally": _tally,
    "totals": _totals,
    "result": _result,
    "roll_off": _roll_off,
    "confirm": lambda _: Confirm(),
    "bell": lambda _: Bell(),
}
