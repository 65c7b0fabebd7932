"""Defines house rules: every setting that can change a score or a move."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, replace
from enum import StrEnum
from functools import partial
from typing import Any

from games.rules import validation
from games.rules.errors import Malformed, RuleError, gettext_noop
from games.rules.named_rolls import NamedRoll, read_named_rolls

MAX_SETS = 12
MAX_TARGETS = 12
MAX_POINTS = 1000
RANGES = {  # The lowest and highest value of each setting that is a number.
    "sets": (1, MAX_SETS),
    "goal": (1, MAX_POINTS),
    "bunco_points": (1, MAX_POINTS),
    "mini_points": (0, MAX_POINTS),
    "pair_points": (1, MAX_POINTS),
    "grab_points": (0, MAX_POINTS),
    "move_every": (1, 12),
    "wipeout_face": (1, 6),
}


class Ringer(StrEnum):
    HEAD = "head"
    ANY = "any"
    HOST = "host"


class AfterBell(StrEnum):
    STOP = "stop"
    FINISH_TURN = "finish_turn"


class Tie(StrEnum):
    ONE_DIE = "one_die"
    GO_AROUND = "go_around"


class Rotation(StrEnum):
    CLASSIC = "classic"
    LADDER = "ladder"
    WINNERS_RING = "winners_ring"
    LOSERS_RING = "losers_ring"


class RingDirection(StrEnum):
    DOWN = "down"
    UP = "up"


class GhostCredit(StrEnum):
    PARTNER = "partner"
    NOBODY = "nobody"


@dataclass(frozen=True, slots=True)
class HouseRules:
    """Holds every setting that can change a score or a move.

    A new setting's default must be how nights were played without it, since stored nights get it.
    """

    sets: int = 1
    targets: tuple[int, ...] = (1, 2, 3, 4, 5, 6)
    goal: int = 21
    bunco_points: int = 21
    mini_points: int = 5
    mini_keeps_turn: bool = True
    wipeout: bool = False
    bell: Ringer = Ringer.HEAD
    tables_stop_at_goal: bool = False
    after_bell: AfterBell = AfterBell.STOP
    everyone_rolls: bool = False
    tie: Tie = Tie.ONE_DIE
    rotation: Rotation = Rotation.CLASSIC
    ghost_credit: GhostCredit = GhostCredit.PARTNER
    pair_points: int = 2
    grab_points: int = 0
    named_rolls: tuple[NamedRoll, ...] = ()
    head_keeps_partners: bool = False
    move_every: int = 1
    ring_direction: RingDirection = RingDirection.DOWN
    bunco_rings: bool = False
    wipeout_face: int = 1

    @property
    def rounds(self) -> int:
        """Return the number of rounds in the whole night."""
        return self.sets * len(self.targets)

    def target(self, round_number: int) -> int:
        """Return the number that a round rolls for.

        Rounds count on across sets, and each set starts the targets over.
        """
        return self.targets[(round_number - 1) % len(self.targets)]

    def rings(self, table: int) -> bool:
        """Return whether this table rings the bell when it reaches the goal."""
        return self.bell is Ringer.ANY or (self.bell is Ringer.HEAD and table == 1)

    def can_ring(self, table: int) -> bool:
        """Return whether anything that this table enters can ring the bell."""
        return self.bunco_rings or self.rings(table)

    def stops_at_goal(self, table: int) -> bool:
        """Return whether this table stops rolling when it reaches the goal."""
        return self.tables_stop_at_goal or self.rings(table)

    def can_wipe_out(self, target: int) -> bool:
        """Return whether any roll wipes out a team's score when rolling for this target."""
        return self.wipeout and target != self.wipeout_face

    def moves_after(self, round_number: int) -> bool:
        """Return whether teams change tables after this round."""
        return round_number % self.move_every == 0

    def named_roll(self, name: str) -> NamedRoll:
        """Return the house's roll of this name, or raise `RuleError`."""
        for roll in self.named_rolls:
            if roll.name == name:
                return roll
        reason = gettext_noop("This house has no roll that is called %(name)s.")
        raise RuleError("no_such_roll", reason, name=validation.quoted(name))

    def may_become(self, other: "HouseRules") -> bool:
        """Return whether a night that has an entry may change from these rules to `other`.

        Only the number of sets may change, and only upward.
        """
        return other.sets >= self.sets and replace(other, sets=self.sets) == self

    def changed(self, settings: Mapping[str, object]) -> "HouseRules":
        """Return these rules with some settings replaced by values from JSON."""
        for name in settings:
            if name not in _READERS:
                reason = gettext_noop("%(name)s is not a house rule. The settings are: %(known)s.")
                raise Malformed(
                    name, reason, name=validation.quoted(name), known=", ".join(_READERS)
                )
        return replace(self, **{name: _READERS[name](name, raw) for name, raw in settings.items()})

    def settings(self) -> dict[str, object]:
        """Return every setting as JSON."""
        return {field.name: _as_json(getattr(self, field.name)) for field in fields(self)}


def _as_json(value: object) -> object:
    if isinstance(value, tuple):
        return [each.as_json() if isinstance(each, NamedRoll) else each for each in value]
    return value.value if isinstance(value, StrEnum) else value


def _targets(field: str, value: object) -> tuple[int, ...]:
    faces = validation.list_of(field, value, 1, MAX_TARGETS)
    return tuple(validation.whole_number(field, face, 1, 6) for face in faces)


def _reader(name: str) -> Callable[[str, object], Any]:
    """Return the function that checks a setting, going by the type of its default."""
    default = getattr(HouseRules(), name)
    match default:
        case bool():
            return validation.flag
        case StrEnum():
            return partial(validation.member, kind=type(default))
        case int():
            return partial(validation.whole_number, low=RANGES[name][0], high=RANGES[name][1])
    return {"targets": _targets, "named_rolls": read_named_rolls}[name]


_READERS = {field.name: _reader(field.name) for field in fields(HouseRules)}
