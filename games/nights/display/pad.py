"""Builds everything that a score pad shows, so that its script needs to know no rule."""

from typing import cast

from django.utils.translation import gettext as _

from games.nights.display.held_bell import held_at_table
from games.nights.display.keys import effect_of, keys_of
from games.nights.display.only_table import onward
from games.nights.display.prompts import at_bunco, at_goal, before_sending, before_start, prompt
from games.nights.display.props import prop_cheer
from games.nights.display.types import Cheer, Keeper, Pad, Prompt, Stage
from games.nights.storage.room import TableInPlay
from games.rules.dice import Outcome
from games.rules.entries import NamedTally, Result, Roll, RollOff, Tally
from games.rules.seating import SEATS
from games.rules.table import Table, Way


def pad_state(table: TableInPlay) -> Pad:
    """Return all that a pad shows for this table.

    `at_bell` is what it will show when the bell rings, so a bell makes no phone ask the server.
    """
    if not table.described:  # A tap describes its table for the streams, and again in its answer.
        table.described.update(_pad_state(table))
    return cast(Pad, table.described)


def _pad_state(table: TableInPlay) -> Pad:
    on_screen, stage = table.rolled_on_screen(), _stage(table, table.state)
    keys = keys_of(table)
    shown = {entry: effect_of(table, entry) for entry in {line.entry for line in table.lines}}
    pad: Pad = {
        "teams": [{"names": team.names, "label": team.label} for team in table.teams],
        "stage": stage,
        "at_bell": stage if table.state.bell else _stage(table, table.state.hear_bell()),
        "before_start": before_start(table),
        "at_goal": at_goal(table),
        "has_score": table.state.has_score,
        "at_bunco": at_bunco(table),
        "before_sending": before_sending(table),
        "keys": keys.by_team,
        "named_keys": keys.named,
        "grabs": keys.grabs,
        "chairs": [table.name(seat) for seat in range(1, SEATS + 1)],
        "keeper": _keeper(table),
        "cheer": _cheer(table),
        "prop_cheer": prop_cheer(table),
        "entries": [
            {
                "id": line.id,
                "can_undo": not isinstance(line.entry, Result) and line.id not in on_screen,
                "dice": line.entry.dice if isinstance(line.entry, Roll | RollOff) else None,
                **shown[line.entry],
            }
            for line in table.lines
        ],
    }
    if table.is_the_only_one:
        pad["onward"] = onward(table)
    return pad


def _keeper(table: TableInPlay) -> Keeper | None:
    row = table.row
    if not (table.heard_this_round and row.keeper):
        return None
    if row.keeper_seat:
        return {
            "phone": str(row.keeper),
            "text": _("%(name)s is keeping score") % {"name": table.name(row.keeper_seat)},
        }
    return {"phone": str(row.keeper), "text": _("Another phone is keeping score")}


def _cheer(table: TableInPlay) -> Cheer | None:
    """Return the bunco to celebrate, if the table's latest entry was one."""
    state, last = table.state, table.lines[-1].entry if table.lines else None
    if (
        not isinstance(last, Roll | Tally | NamedTally)
        or state.outcome_of(last) is not Outcome.BUNCO
    ):
        return None
    seat = state.roller if isinstance(last, Roll) else last.seat or 0
    return {
        "id": table.lines[-1].id,
        "word": table.room.house.customs.bunco_word,
        "name": table.rolls_for(seat),
    }


def _stage(table: TableInPlay, state: Table) -> Stage:
    headline, detail = prompt(table, state)
    over = table.room.night.is_finished or not table.in_use
    return {
        "phase": "finished" if over else state.phase,
        "winner": state.winner,
        "takes_tallies": state.takes_tallies and not over,
        "takes_rolls": state.takes_rolls and not over,
        "takes_totals": state.way is None and not over,
        "untouched": _untouched(table, state),
        "headline": headline,
        "detail": detail,
    }


def _untouched(table: TableInPlay, state: Table) -> dict[str, Prompt]:
    """Return the prompts for a table with no entry at the bell, by how its phone scores.

    Such a table is level only if it is scored by tally.
    """
    if state.way or not state.bell:
        return {}
    enter_totals = " ".join(filter(None, [held_at_table(table), _("Enter your totals below.")]))
    copy_in: Prompt = {"headline": _("The bell has rung"), "detail": enter_totals}
    headline, detail = prompt(table, state._replace(way=Way.DICE))
    return {Way.TOTALS: copy_in, Way.DICE: {"headline": headline, "detail": detail}}
