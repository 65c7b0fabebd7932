"""Words who holds each prop, for tickets, screens and pads."""

from django.utils.text import capfirst, get_text_list
from django.utils.translation import gettext as _

from games.nights.display.types import PropCheer, PropsState, PropState
from games.nights.house import House
from games.nights.house.props import BUNCOS, kinds_in, props_of
from games.nights.models import Night
from games.nights.storage.claims import players_credited
from games.nights.storage.holdings import HeldProp, held_props, props_at
from games.nights.storage.room import TableInPlay
from games.rules.dice import Outcome
from games.rules.entries import NamedTally, Roll, Tally
from games.rules.prizes import Category
from games.rules.seating import SEATS

COUNTED_AS = {Outcome.BUNCO: "buncos", Outcome.MINI: "minis", Outcome.WIPEOUT: "wipeouts"}


def props_on_show(night: Night) -> list[HeldProp]:
    """Return the props that a night's pages show, with their holders.

    Once it has ended, those with no holder are left out, and so are those that a prize goes by,
    since its award names the winner.
    """
    if not night.is_finished:
        return held_props(night) if night.is_playing else []
    prizes = House.stored(night.rules).prizes.prizes
    awarded = {each.about for each in prizes if each.kind is Category.LAST}
    if not (props := [each for each in props_at(night) if each.of not in awarded]):
        return []
    if night.is_from_cards:
        holders = [night.prop_holder] if night.prop_holder else []
        held = [HeldProp(each, holders, []) for each in props if each.of == BUNCOS]
    else:
        held = [each for each in held_props(night) if each.prop in props]
    return [each for each in held if each.holders]


def props_state(night: Night) -> PropsState:
    """Return the props on show, with their holders' public names."""
    return {"version": night.holdings_version, "props": list(map(_state, props_on_show(night)))}


def _state(held: HeldProp) -> PropState:
    names = [each.public_name for each in held.holders]
    return {
        "name": str(capfirst(held.prop.name)),
        "holders": names,
        "held_by": ", ".join(each.shown_name for each in held.holders) or _("Nobody yet"),
        "passed_in": held.passed_in,
    }


def prop_cheer(table: TableInPlay) -> PropCheer | None:
    """Return what to celebrate, if the table's latest entry was a roll that takes a prop."""
    house, state = table.room.house, table.state
    last = table.lines[-1].entry if table.lines else None
    props = props_of(house.customs, house.prizes)
    if not props or not isinstance(last, Roll | Tally | NamedTally):
        return None
    outcome = state.outcome_of(last)
    counts = {COUNTED_AS.get(outcome), state.named_roll_in(last)}
    if not (taken := [each.name for each in props if counts.intersection(kinds_in(each.of))]):
        return None
    if isinstance(last, Roll):
        seat = state.roller if outcome.keeps_turn(state.rules) else (state.turns - 1) % SEATS + 1
    else:
        seat = last.seat or 0
    if not players_credited(table.chairs, [("", seat)], state.rules):
        return None
    words = {
        "name": table.rolls_for(seat),
        "prop": str(get_text_list(list(taken), _("and"))).lower(),
    }
    return {"id": table.lines[-1].id, "text": _("%(name)s has the %(prop)s!") % words}
