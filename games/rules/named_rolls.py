"""Defines the rolls that a house gives a name to, and the words for what else a card counts."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.rules import validation
from games.rules.errors import Malformed, gettext_noop

MAX_NAMED_ROLLS = 4
NAME_LENGTH = 30
HEAD_ROUNDS = "head_rounds"
TRIPLES = "triples"
TRIPLE_KINDS = ("buncos", "minis", "wipeouts")
# What a prize can be `of`, beside a named roll: for its count, or for who rolled it first or last.
COUNTS = ("wins", "losses", *TRIPLE_KINDS, "points", HEAD_ROUNDS)
ROLLS = (*TRIPLE_KINDS, TRIPLES)


@dataclass(frozen=True, slots=True)
class NamedRoll:
    """Describes a roll that goes on the roller's card, and otherwise plays as its dice do."""

    name: str
    dice: tuple[int, ...]
    unless_bunco: bool = False

    def counts(self, dice: Sequence[int], target: int) -> bool:
        """Return whether these dice, in any order, count as this roll in a round for `target`."""
        is_a_bunco = dice.count(target) == len(dice)
        return sorted(dice) == sorted(self.dice) and not (self.unless_bunco and is_a_bunco)

    def as_json(self) -> dict[str, object]:
        return {"name": self.name, "dice": list(self.dice), "unless_bunco": self.unless_bunco}


def read_named_rolls(field: str, value: object) -> tuple[NamedRoll, ...]:
    """Read a house's named rolls from JSON. No two may share a name or their dice."""
    rolls: list[NamedRoll] = []
    for each in validation.list_of(field, value, 0, MAX_NAMED_ROLLS):
        roll = _read_named_roll(field, each)
        name = validation.quoted(roll.name)
        if roll.name in (*COUNTS, *ROLLS):
            reason = gettext_noop("%(name)s already means something else. Choose another name.")
            raise Malformed(field, reason, name=name)
        if any(roll.name == other.name for other in rolls):
            raise Malformed(field, gettext_noop("Two rolls have the name %(name)s."), name=name)
        if any(sorted(roll.dice) == sorted(other.dice) for other in rolls):
            reason = gettext_noop("%(name)s has the same dice as another named roll.")
            raise Malformed(field, reason, name=name)
        rolls.append(roll)
    return tuple(rolls)


def _read_named_roll(field: str, value: object) -> NamedRoll:
    data = validation.mapping(field, value)
    validation.refuse_misspellings(data, ("unless_bunco",))
    return NamedRoll(
        validation.line("name", data.get("name"), NAME_LENGTH),
        validation.whole_numbers("dice", data.get("dice"), 3, 1, 6),
        validation.flag("unless_bunco", data.get("unless_bunco", False)),
    )
