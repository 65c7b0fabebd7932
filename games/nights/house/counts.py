"""Lists what a house counts, as the columns of its forms and its cards."""

from typing import NamedTuple, TypeVar

from games.nights.house import House
from games.nights.house.words import outcome_word
from games.rules.dice import Outcome
from games.rules.named_rolls import HEAD_ROUNDS
from games.rules.prizes import OF_A_COUNT

FIT_A_PHONE = 3
Each = TypeVar("Each")


class Column(NamedTuple):
    of: str  # "buncos", "minis", "wipeouts", or a named roll's name.
    heading: str
    is_named: bool = False


def count_columns(house: House) -> list[Column]:
    """Return a column for each roll that goes on a card under this house's rules."""
    triples = {"buncos": Outcome.BUNCO, "minis": Outcome.MINI}
    if house.rules.wipeout:
        triples["wipeouts"] = Outcome.WIPEOUT
    return [
        *(Column(of, outcome_word(each, house.customs)) for of, each in triples.items()),
        *(Column(each.name, each.name, is_named=True) for each in house.rules.named_rolls),
    ]


def in_groups(columns: list[Each]) -> list[list[Each]]:
    """Split columns into groups that each fit a phone beside a name."""
    return [columns[at : at + FIT_A_PHONE] for at in range(0, len(columns), FIT_A_PHONE)]


def own_counts(house: House) -> list[str]:
    """Return the counts that this house keeps beyond wins, losses, buncos and points."""
    for_prizes = {each.about for each in house.prizes.prizes if each.kind in OF_A_COUNT}
    kept = for_prizes | ({"wipeouts"} if house.rules.wipeout else set())
    usual = [of for of in ("minis", "wipeouts", HEAD_ROUNDS) if of in kept]
    return [*usual, *(each.name for each in house.rules.named_rolls)]


def shows_extras(house: House) -> bool:
    """Return whether any of the house's own counts is among a card's extras."""
    return bool(set(own_counts(house)) - {"minis", "wipeouts"})
