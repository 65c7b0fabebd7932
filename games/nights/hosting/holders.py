"""Says who got the first or the last of any roll, for the prizes that go by that."""

from collections.abc import Iterator, Sequence
from functools import cache

from django.db import transaction
from django.utils.translation import gettext as _

from core.accounts.models import User
from core.audit.recording import record
from core.refusal import Refused
from games.nights import log_actions
from games.nights.hosting.prop import name_holder, prop_of
from games.nights.hosting.rounds import announce_results
from games.nights.house import House
from games.nights.models import Entrant, NamedHolder, Night, Round
from games.nights.storage.entries import has_entries, load_log
from games.nights.storage.locks import lock_night
from games.nights.storage.queries import played_rounds
from games.nights.storage.seats import load_seatings
from games.rules import round as rules_round
from games.rules.holders import Prop, as_phones_know, in_the_latest_round, who_rolled
from games.rules.prizes import OF_A_ROLL, Category, Prize
from games.rules.seating import Seating


def holders_of(night: Night, prizes: Sequence[Prize]) -> dict[int, Prop]:
    """Return who leads each `first` and `last` prize after the closed rounds, by its position.

    It replays only as many rounds as it takes to find each.
    """
    wanted = {at: prize for at, prize in enumerate(prizes) if prize.kind in OF_A_ROLL}
    rules = House.stored(night.rules).rules

    @cache
    def replayed(round_: Round) -> tuple[rules_round.Round, Seating]:
        return load_log(round_, rules).round, load_seatings([round_])[0]

    def candidates(prize: Prize) -> Iterator[Prop]:
        is_last = prize.kind is Category.LAST
        if (prize.about, is_last) == ("buncos", True) and (
            night.is_from_cards or not prize.by_round
        ):
            yield prop_of(night)
            return
        named = _named(night, prize)
        if named and (night.is_from_cards or not is_last):
            yield Prop((list(named.values())[-1],))
        for round_ in played_rounds(night)[:: -1 if is_last else 1]:
            if round_.pk in named and not prize.by_round:
                yield Prop((named[round_.pk],))
            rolls = [who_rolled(prize.about, *replayed(round_))]
            yield (
                in_the_latest_round(rolls)
                if prize.by_round
                else as_phones_know(rolls, last=is_last)
            )

    return {
        at: next((each for each in candidates(prize) if each.holders), Prop())
        for at, prize in wanted.items()
    }


def _named(night: Night, prize: Prize) -> dict[object, str]:
    """Return the name that the host last gave for this prize in each round, by the round's id."""
    rows = NamedHolder.objects.filter(
        entrant__night=night, of=prize.about, is_last=prize.kind is Category.LAST
    )
    counted = rows.exclude(round__status=Round.Status.DROPPED).order_by("pk")
    return dict(counted.values_list("round", "entrant__name"))


@transaction.atomic
def name_holder_of(entrant: Entrant, of: str, *, is_last: bool = True, by: User | None) -> None:
    """Record that this entrant got the last, or the first, of a roll, whatever the entries say."""
    if (of, is_last) == ("buncos", True):
        name_holder(entrant, by=by)
        return
    night = lock_night(entrant.night_id)
    round_ = None if night.is_from_cards else _latest_round_that_counts(night)
    hers = NamedHolder.objects.filter(entrant__night=night, of=of, is_last=is_last)
    if hers.order_by("pk").values_list("entrant", "round").last() == (
        entrant.pk,
        round_ and round_.pk,
    ):
        return
    NamedHolder.objects.create(entrant=entrant, round=round_, of=of, is_last=is_last)
    action = log_actions.LAST_NAMED if is_last else log_actions.FIRST_NAMED
    record(by, action, night, name=entrant, roll=log_actions.roll_phrase(of, night))
    announce_results(night)


def _latest_round_that_counts(night: Night) -> Round:
    """Return the latest round with an entry. One that has none may yet be dropped."""
    if night.is_playing and has_entries(night.round):
        return night.round
    if not (played := played_rounds(night)):
        raise Refused("has_not_played", _("Nobody has played a round yet."))
    return played[-1]
