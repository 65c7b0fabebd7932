"""Lists the rolls that a house counts for each seat, as the columns of a form."""

from typing import NamedTuple

from games.nights.house import House
from games.nights.house.words import outcome_word
from games.rules.dice import Outcome

FIT_A_PHONE = 3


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


def in_groups(columns: list[Column]) -> list[list[Column]]:
    """Split columns into groups that each fit a phone beside a name."""
    return [columns[at : at + FIT_A_PHONE] for at in range(0, len(columns), FIT_A_PHONE)]
