"""Tell apart the players of a season who share a name."""

from collections.abc import Iterable
from uuid import UUID

from core.players.models import Player
from core.players.names import make_distinct


def distinct_names(players: Iterable[Player], *, public: bool = False) -> dict[UUID, str]:
    """Return each player's full or public name, with a number if it repeats.

    They are numbered by who came first, so "Ann L. (2)" is the same person after the next night.
    """
    in_order = sorted(set(players), key=lambda each: (each.created_at, each.pk))
    names = make_distinct(each.public_name if public else each.name for each in in_order)
    return {each.pk: name for each, name in zip(in_order, names, strict=True)}
