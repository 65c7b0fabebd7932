"""Says who got the first or the last of any roll, for the prizes that go by that."""

from collections.abc import Iterator, Sequence
from functools import cache

from django.db import transaction
from django.utils.translation import gettext as _

from core.accounts.models import User
from core.audit.recording import record
from core.refusal import Invalid
from games.nights import log_actions
from games.nights.hosting.prop import name_holder, prop_of, rounds_to_name_her_in
from games.nights.hosting.rounds import announce_results
from games.nights.house import House
from games.nights.house.props import BUNCOS, kinds_in, props_of
from games.nights.models import Entrant, NamedHolder, Night, Round
from games.nights.storage.cards import night_cards
from games.nights.storage.claims import RoundClaims
from games.nights.storage.entries import load_log
from games.nights.storage.holdings import refresh_holdings
from games.nights.storage.locks import lock_night
from games.nights.storage.namings import standing_lasts, store_last_named
from games.nights.storage.queries import played_rounds
from games.nights.storage.seats import load_seatings
from games.rules import round as rules_round
from games.rules.cards import count_of
from games.rules.holders import Prop, as_phones_know, in_the_latest_round, who_rolled
from games.rules.named_rolls import ROLLS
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

    lasts_named = cache(lambda round_: standing_lasts(round_, rules))
    rounds = played_rounds(night) if wanted else []

    def checked(prop: Prop, of: str, among: Sequence[Round], *, last: bool) -> Prop:
        """Leave it to the host if taps were made in another order than they were entered."""
        if not prop.holders:
            return prop
        found = (RoundClaims(each, rules).by_the_clock(of, last=last) for each in among)
        names = next(filter(None, found), frozenset()).union(prop.holders)
        return prop if len(names) == len(prop.holders) else Prop(tuple(sorted(names)), False)

    def candidates(prize: Prize) -> Iterator[Prop]:
        is_last = prize.kind is Category.LAST
        if (prize.about, is_last) == (BUNCOS, True) and (night.is_from_cards or not prize.by_round):
            yield checked(prop_of(night), BUNCOS, rounds[::-1], last=True)
            if night.is_from_cards and prize.category is Category.LAST:
                yield _anyone_whose_card_has(night, BUNCOS)
            return
        if (night.is_from_cards or not is_last) and (named := _named(night, prize.about, is_last)):
            yield Prop((named.entrant.name,))
        if night.is_from_cards:
            yield _anyone_whose_card_has(night, prize.about)
        for round_ in rounds[:: -1 if is_last else 1]:
            if is_last and not prize.by_round and prize.about in lasts_named(round_):
                yield Prop((lasts_named(round_)[prize.about],))
            rolls = [who_rolled(prize.about, *replayed(round_))]
            yield (
                in_the_latest_round(rolls)
                if prize.by_round
                else checked(
                    as_phones_know(rolls, last=is_last), prize.about, [round_], last=is_last
                )
            )

    return {
        at: next((each for each in candidates(prize) if each.holders), Prop())
        for at, prize in wanted.items()
    }


def _anyone_whose_card_has(night: Night, of: str) -> Prop:
    """Return who may have got the first or the last, if cards are all there is to go by."""
    names = sorted(
        each.entrant.name
        for each in night_cards(night)
        if any(count_of(kind, each.card, each.extras) for kind in kinds_in(of))
    )
    return Prop(tuple(names), certain=len(names) < 2)


def _named(night: Night, of: str, is_last: bool) -> NamedHolder | None:
    """Return the host's latest word on who got the first or the last of a roll."""
    rows = NamedHolder.objects.filter(entrant__night=night, of=of, is_last=is_last)
    counted = rows.exclude(round__status=Round.Status.DROPPED)
    return counted.select_related("entrant").order_by("pk").last()


def rolls_to_name(house: House) -> list[tuple[str, bool]]:
    """Return each roll that a prop or a prize goes by, and whether by its last or its first.

    The last bunco is always one of them.
    """
    props = ((each.of, True) for each in props_of(house.customs, house.prizes))
    prizes = (
        (each.about, each.kind is Category.LAST)
        for each in house.prizes.prizes
        if each.kind in OF_A_ROLL and not each.by_round
    )
    return list(dict.fromkeys([(BUNCOS, True), *props, *prizes]))


@transaction.atomic
def name_holder_of(entrant: Entrant, of: str, *, is_last: bool = True, by: User | None) -> None:
    """Record that this entrant got the last, or the first, of a roll, whatever the entries say.

    A later roll takes a last from her.
    """
    if (of, is_last) == (BUNCOS, True):
        name_holder(entrant, by=by)
        return
    night = lock_night(entrant.night_id)
    if _store_named(night, entrant, of, is_last):
        action = log_actions.LAST_NAMED if is_last else log_actions.FIRST_NAMED
        record(by, action, night, name=entrant, roll=log_actions.roll_phrase(of, night))
        refresh_holdings(night, is_a_pass=True)
        announce_results(night)


def _store_named(night: Night, entrant: Entrant, of: str, is_last: bool) -> bool:
    """Store the host's word. Return False if it is a repeat."""
    rules, round_ = House.stored(night.rules).rules, None
    if of not in (*ROLLS, *(each.name for each in rules.named_rolls)):
        raise Invalid("of", _("This house does not count that roll."))
    if not night.is_from_cards:
        rounds = rounds_to_name_her_in(night, entrant)
        if is_last:
            return store_last_named(rounds[-1], rules, of, entrant)
        # A first goes with her own first round, so that taking back a later one leaves it.
        seats = entrant.seats.filter(round__in=rounds).exclude(table=None)
        round_ = seats.earliest("round__number").round
    if (named := _named(night, of, is_last)) and named.entrant_id == entrant.pk:
        return False
    NamedHolder.objects.create(entrant=entrant, round=round_, of=of, is_last=is_last)
    return True
