"""Closes a round with the results that the host has gathered from its tables."""

from collections.abc import Mapping

from django.db import transaction

from core.accounts.models import User
from games.nights.hosting.corrections import give_result
from games.nights.hosting.rounds import move_on
from games.nights.models import Night, Round
from games.nights.storage.locks import lock_round
from games.rules.entries import Result


@transaction.atomic
def close_with_results(round_: Round, results: Mapping[int, Result], *, by: User) -> Night:
    """Enter these tables' results, and begin the next round or end the night.

    It needs no bell. If any other table has no winner, it is refused, and nothing is entered.
    """
    lock_round(round_)
    for number, result in sorted(results.items()):
        give_result(round_, number, result, by=by)
    return move_on(round_, by=by)
