"""Builds everything that a score pad shows, so that its script needs to know no rule."""

from typing import cast

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.nights.display.held_bell import held_at_table
from games.nights.display.labels import entry_label
from games.nights.display.prompts import at_goal, before_start, prompt
from games.nights.display.types import Cheer, Keeper, Key, LabeledEffect, Pad, Prompt, Stage
from games.nights.house.words import outcome_word
from games.nights.storage.room import TableInPlay
from games.rules.cards import credited
from games.rules.dice import Outcome, outcome_of, scoring_outcomes
from games.rules.entries import Entry, Result, Roll, RollOff, Tally
from games.rules.seating import SEATS, TEAMS, seats_of
from games.rules.table import Table, Way

MOST_KEYS_KEPT = 1000
_known_keys: dict[tuple[object, ...], list[list[Key]]] = {}


def pad_state(table: TableInPlay) -> Pad:
    """Return all that a pad shows for this table.

    `at_bell` is what it will show when the bell rings, so a bell makes no phone ask the server.
    """
    if not table.described:  # A tap describes its table for the streams, and again in its answer.
        table.described.update(_pad_state(table))
    return cast(Pad, table.described)


def _pad_state(table: TableInPlay) -> Pad:
    on_screen, stage = table.rolled_on_screen(), _stage(table, table.state)
    shown = {entry: _effect(table, entry) for entry in {line.entry for line in table.lines}}
    return {
        "teams": [{"names": team.names, "label": team.label} for team in table.teams],
        "stage": stage,
        "at_bell": stage if table.state.bell else _stage(table, table.state.hear_bell()),
        "before_start": before_start(table),
        "at_goal": at_goal(table),
        "has_score": table.state.has_score,
        "keys": _keys_of_both_teams(table),
        "chairs": [table.name(seat) for seat in range(1, SEATS + 1)],
        "keeper": _keeper(table),
        "cheer": _cheer(table),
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
    state, last = table.state, table.lines[-1] if table.lines else None
    match last and last.entry:
        case Tally(Outcome.BUNCO, seat=int(seat)):
            pass
        case Roll(dice) if outcome_of(dice, state.target, state.rules) is Outcome.BUNCO:
            seat = state.roller
        case _:
            return None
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


def _keys_of_both_teams(table: TableInPlay) -> list[list[Key]]:
    """Return the pad's buttons. They are the same for every tap of a round, so they are kept."""
    room, state = table.room, table.state
    depends_on = (*table.chairs, room.full_names, state.target, state.rules, room.house.customs)
    if (keys := _known_keys.get(found_by := (*depends_on, get_language()))) is None:
        if len(_known_keys) >= MOST_KEYS_KEPT:
            _known_keys.clear()
        keys = _known_keys[found_by] = [_keys(table, team) for team in TEAMS]
    return keys


def _keys(table: TableInPlay, team: int) -> list[Key]:
    """Return a team's buttons. One with several `taps` must ask who rolled."""
    return [
        {
            "score": outcome,
            "word": outcome_word(outcome, table.room.house.customs),
            "taps": [
                {
                    "entry": {"seat": tally.seat} if tally.seat else {"team": team},
                    "who": table.name(tally.seat) if tally.seat else None,
                    **_effect(table, tally),
                }
                for tally in _tallies(table, team, outcome)
            ],
        }
        for outcome in scoring_outcomes(table.state.target, table.state.rules)
    ]


def _tallies(table: TableInPlay, team: int, outcome: Outcome) -> list[Tally]:
    if not outcome.goes_on_a_card:
        return [Tally(outcome, team)]
    chairs = tuple(chair.name if chair else None for chair in table.chairs)
    seats = list(seats_of(team))
    if len({credited(chairs, seat, table.state.rules) for seat in seats}) == 1:
        seats = [seat for seat in seats if chairs[seat - 1]]  # Her ghost's rolls are hers anyway.
    return [Tally(outcome, team, seat) for seat in seats]


def _effect(table: TableInPlay, entry: Entry) -> LabeledEffect:
    """Return an entry's label and, for a tally, what it does to the score."""
    label = entry_label(table, entry)
    if not isinstance(entry, Tally):
        return {"label": label}
    points, resets = entry.outcome.points(table.state.rules), entry.outcome is Outcome.WIPEOUT
    return {"label": label, "team": entry.team, "points": points, "resets": resets}
