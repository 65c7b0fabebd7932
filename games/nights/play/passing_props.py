"""Passes a house's props on as taps come in."""

from core.live.relay import publish
from games.nights.house.props import props_of
from games.nights.live.messages import props_message
from games.nights.play.taps import Tap, Undo
from games.nights.storage.claims import gains, players_credited
from games.nights.storage.holdings import store_holdings
from games.nights.storage.room import TableInPlay
from games.rules.entries import NamedTally, Roll, Tally
from games.rules.table import Table


def pass_props(before: Table, table: TableInPlay, tap: Tap) -> None:
    """Store and announce what a tap did to the props. One that moves none makes no query.

    A roll gives its prop straight to the roller. Only one that waited, an undo, totals or a result
    need the round.
    """
    house, night, after = table.room.house, table.room.night, table.state
    rolls = {prop.of for prop in props_of(house.customs, house.prizes)}
    moved = {of for of in rolls if gains(before, after, of) or gains(after, before, of)}
    rollers = {}
    if isinstance(tap.action, Roll | Tally | NamedTally) and not tap.may_be_overtaken:
        for of in moved:
            if names := players_credited(table.chairs, gains(before, after, of), house.rules):
                rollers[of] = names
    is_a_pass = not isinstance(tap.action, Undo)
    if moved and store_holdings(night, rollers, moved - rollers.keys(), is_a_pass=is_a_pass):
        publish(props_message(night))
