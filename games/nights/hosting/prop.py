"""Tracks the prop, which goes to whoever got the latest bunco."""

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from core.accounts.models import User
from core.audit.recording import record
from core.refusal import Refused
from games.nights import log_actions
from games.nights.display.props import props_on_show
from games.nights.hosting.rounds import announce_results
from games.nights.house import House
from games.nights.house.props import BUNCOS
from games.nights.house.words import roll_word
from games.nights.models import Entrant, Night, Round, RoundCard
from games.nights.storage.cards import store_round_cards
from games.nights.storage.entries import has_entries, load_log
from games.nights.storage.holdings import refresh_holdings
from games.nights.storage.locks import lock_night
from games.nights.storage.namings import store_last_named
from games.nights.storage.overview import Overview
from games.nights.storage.queries import played_rounds
from games.nights.storage.room import Room
from games.rules.cards import credited
from games.rules.holders import Prop
from games.rules.presets import Customs


def prop_of(night: Night) -> Prop:
    """Return who holds the prop after the closed rounds, and whether that is certain.

    Phones cannot show which table's bunco came last.
    """
    if night.is_from_cards:
        return Prop((night.prop_holder.name,) if night.prop_holder else ())
    round_ = _deciding_round(night)
    if round_ is None:
        return Prop()
    if round_.last_bunco and round_.last_bunco_named:
        return Prop((round_.last_bunco.name,))
    marks = dict(round_.cards.filter(last_bunco__gt=0).values_list("entrant__name", "last_bunco"))
    return Prop(
        tuple(sorted(marks)), certain=RoundCard.LastBunco.AT_HER_TABLE not in marks.values()
    )


def holders_now(room: Room) -> list[Entrant]:
    """Return who holds the prop now, going by the order in which taps arrived."""
    if room.round.last_bunco:
        return [room.round.last_bunco]
    if isinstance(room, Overview):
        if not any(any(table.state.buncos) for table in room.tables):
            return _holders_after_closed_rounds(room.night)
        room = room.latest_buncos()
    tables = {table.row.number: table for table in room.tables}
    for bunco in reversed(room.log.round.buncos):
        chairs = tuple(chair.name if chair else None for chair in tables[bunco.table].chairs)
        if names := {credited(chairs, seat, room.house.rules) for seat in bunco.seats} - {None}:
            return list(room.night.entrants.filter(name__in=names))
    return _holders_after_closed_rounds(room.night)


def holders_at_the_end(night: Night) -> list[Entrant]:
    """Return who to show as holding the prop for buncos once the night has ended.

    That is nobody if the house has no such prop, or if a prize for the last bunco names her.
    """
    return next((each.holders for each in props_on_show(night) if each.prop.of == BUNCOS), [])


def _holders_after_closed_rounds(night: Night) -> list[Entrant]:
    round_ = _deciding_round(night)
    if round_ and round_.last_bunco:
        return [round_.last_bunco]
    held = RoundCard.objects.filter(round=round_, last_bunco=RoundCard.LastBunco.IN_THE_ROOM)
    return [card.entrant for card in held.select_related("entrant")]


@transaction.atomic
def name_holder(entrant: Entrant, *, by: User | None) -> None:
    """Record that this entrant had the last bunco, whatever the entries say."""
    night = lock_night(entrant.night_id)
    if night.is_from_cards:
        changed, night.prop_holder = night.prop_holder_id != entrant.pk, entrant
    else:
        changed = _store_holder_on_a_round(night, entrant)
    if not changed:
        return
    if roll_word(BUNCOS, House.stored(night.rules).customs) == roll_word(BUNCOS, Customs()):
        record(by, log_actions.HOLDER_NAMED, night, name=entrant)
    else:
        roll = log_actions.roll_phrase(BUNCOS, night)
        record(by, log_actions.LAST_NAMED, night, name=entrant, roll=roll)
    refresh_holdings(night, is_a_pass=True)
    announce_results(night)


def rounds_to_name_her_in(night: Night, entrant: Entrant) -> list[Round]:
    """Return the rounds that are sure to count. Refuse if she has played in none of them.

    A round with no entry may yet be dropped.
    """
    played = played_rounds(night)
    in_play = night.is_playing and has_entries(night.round)
    rounds = [*played, night.round] if in_play else played
    if not entrant.seats.filter(round__in=rounds).exclude(table=None).exists():
        raise Refused(
            "has_not_played", _("%(name)s has not played a round yet.") % {"name": entrant.name}
        )
    return rounds


def _store_holder_on_a_round(night: Night, entrant: Entrant) -> bool:
    """Store the holder on the latest round that is sure to count. Return False for a repeat."""
    rules = House.stored(night.rules).rules
    round_ = rounds_to_name_her_in(night, entrant)[-1]
    is_news = store_last_named(round_, rules, BUNCOS, entrant)
    if not is_news and round_.last_bunco_named and round_.last_bunco_id == entrant.pk:
        return False
    later = night.rounds.filter(number__gt=round_.number, status=Round.Status.OPEN)
    later.update(last_bunco=None, last_bunco_named=False)
    round_.last_bunco, round_.last_bunco_named = entrant, True
    round_.save(update_fields=["last_bunco", "last_bunco_named"])
    if round_.is_closed:
        store_round_cards(round_, load_log(round_, rules))
    return True


def _deciding_round(night: Night) -> Round | None:
    """Return the last closed round that had a bunco or names a holder."""
    had_one = Q(
        pk__in=RoundCard.objects.filter(round__night=night, last_bunco__gt=0).values("round")
    )
    closed = night.rounds.filter(had_one | Q(last_bunco__isnull=False), status=Round.Status.CLOSED)
    return closed.order_by("number").last()
