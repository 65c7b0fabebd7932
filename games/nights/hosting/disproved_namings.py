"""Withdraws the host's choice of who got a first or a last, once a correction disproves it."""

from collections.abc import Iterator
from contextlib import contextmanager

from core.accounts.models import User
from core.audit.recording import record
from games.nights.hosting.rounds import announce_results
from games.nights.house import House
from games.nights.house.props import BUNCOS
from games.nights.log_actions import FIRST_LAPSED, LAST_LAPSED, roll_phrase
from games.nights.models import NamedHolder, Night, Round
from games.nights.storage import cards
from games.nights.storage.entries import load_log
from games.nights.storage.locks import lock_night
from games.nights.storage.namings import namings_that_entries_back


@contextmanager
def withdrawing_disproved_namings(
    night: Night, corrected: Round, table: int, by: User
) -> Iterator[None]:
    """Withdraw the host's choice for a first or a last, if a correction rules that player out.

    A choice that the entries never backed is the host's own knowledge, and it stays. In the round
    in play, other tables have yet to report, so only her own table can rule her out.
    """
    rules = House.stored(night.rules).rules
    among = night.entrants.all()
    if corrected.is_open:
        among = among.filter(seats__round=corrected, seats__table=table)
    before = namings_that_entries_back(night, rules, among)
    yield
    after = namings_that_entries_back(night, rules, among) if before else []
    for named in (each for each in before if each not in after):
        # Any earlier choice that this one replaced must not come back.
        replaced = NamedHolder.objects.filter(
            entrant__night=night, of=named.of, is_last=named.is_last
        )
        (replaced.filter(round=named.round_id) if named.is_last else replaced).delete()
        if named.round and (named.of, named.is_last) == (BUNCOS, True):
            round_ = corrected if named.round == corrected else named.round
            round_.last_bunco, round_.last_bunco_named = None, False
            round_.save(update_fields=["last_bunco", "last_bunco_named"])
            if round_.is_closed and round_ != corrected:
                cards.store_round_cards(round_, load_log(round_, rules))
        action = LAST_LAPSED if named.is_last else FIRST_LAPSED
        record(by, action, night, name=named.entrant, roll=roll_phrase(named.of, night))
        if corrected.is_open:
            announce_results(lock_night(night.pk))
