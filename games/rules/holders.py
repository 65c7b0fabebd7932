"""Works out who got the night's first, or its latest, of a kind of roll."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.rules.cards import credited
from games.rules.named_rolls import TRIPLE_KINDS, TRIPLES
from games.rules.round import Round
from games.rules.seating import Player, Seating


@dataclass(frozen=True, slots=True)
class Prop:
    """Says who got the first or the last of a roll, such as the last bunco.

    It is not `certain` when several tables had one in that round.
    """

    holders: tuple[Player, ...] = ()
    certain: bool = True


@dataclass(frozen=True, slots=True)
class Rolled:
    """Names those whom one entry at a table gave a roll to. Totals can name several."""

    table: int
    players: frozenset[Player]


RoundsRolls = Sequence[Sequence[Rolled]]  # For each round of the night, in the order entered.


def who_rolled(of: str, round_: Round, seating: Seating) -> list[Rolled]:
    """Return each entry of a round that put this kind of roll on a card, in the order entered."""
    kinds, rolled = TRIPLE_KINDS if of == TRIPLES else (of,), []
    for feat in round_.feats:
        chairs = seating.tables[feat.table - 1]
        seats = (seat for kind in kinds for seat in feat.seats.get(kind, ()))
        players = (credited(chairs, seat, round_.rules) for seat in seats)
        if on_cards := frozenset(player for player in players if player is not None):
            rolled.append(Rolled(feat.table, on_cards))
    return rolled


def deciding_round(rounds: RoundsRolls, *, last: bool) -> list[Rolled]:
    """Return the entries of the first or the latest round that had any, the deciding one first."""
    entries = next(filter(None, reversed(rounds) if last else rounds), ())
    return list(reversed(entries) if last else entries)


def by_the_log(rounds: RoundsRolls, *, last: bool) -> Prop:
    """Return who got the first or the last, taking the order of entry for the order of rolling."""
    entries = deciding_round(rounds, last=last)
    return Prop(tuple(sorted(entries[0].players))) if entries else Prop()


def as_phones_know(rounds: RoundsRolls, *, last: bool) -> Prop:
    """Return who may have got the first or the last. Only one table's own order is known."""
    tables = {each.table: each.players for each in reversed(deciding_round(rounds, last=last))}
    return Prop(tuple(sorted(frozenset().union(*tables.values()))), certain=len(tables) < 2)


def in_the_latest_round(rounds: RoundsRolls) -> Prop:
    """Return everyone who got one in the latest round that had any."""
    players = (each.players for each in deciding_round(rounds, last=True))
    return Prop(tuple(sorted(frozenset().union(*players))))
