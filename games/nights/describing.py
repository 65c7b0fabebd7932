"""Nights and tables as JSON, for the API, the streams and the pad."""

from typing import Any

from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from core.live.stream import path_of
from core.ui.links import absolute
from games.nights.house import House
from games.nights.models import Night
from games.nights.prompts import at_goal, before_start, entry_label, prompt
from games.nights.room import TableInPlay
from games.nights.wording import outcome_word
from games.rules.cards import credited
from games.rules.dice import Outcome, outcome_of, scoring_outcomes
from games.rules.entries import Result, Roll, RollOff, Tally
from games.rules.seating import SEATS, TEAMS, seats_of
from games.rules.table import Table, Way

Json = dict[str, Any]


def night_state(night: Night, house: House, bell: bool) -> Json:
    """A night that is planned, or keyed in from cards, is at round 0."""
    round_ = night.current
    return {
        "status": night.status,
        "round": round_.number if round_ else 0,
        "round_id": str(round_.pk) if round_ else None,
        "rounds": house.rules.rounds,
        "target": house.rules.target(round_.number) if round_ else None,
        "started": bool(round_ and round_.started_at),
        "bell": bell,
        "clock": clock_state(night, bell),
        "night_version": night.version,
        "layout": night.layout,
    }


def clock_state(night: Night, bell: bool) -> Json | None:
    """What the room is counting down to. `now` lets a phone allow for its own clock being wrong."""
    for label, until in [
        (_("Break. Back in"), night.break_until),
        (_("Next round in"), night.next_round_at),
        (_("Bell in"), None if bell else night.bell_at),
    ]:
        if until:
            return {"label": label, "until": until.timestamp(), "now": timezone.now().timestamp()}
    return None


def table_state(table: TableInPlay) -> Json:
    """This holds no key, since the big screen hears it too."""
    room = table.room
    return {
        **night_state(room.night, room.house, room.bell),
        "number": table.row.number,
        "version": table.row.version,
        "seats": [chair and {"name": room.name(chair)} for chair in table.chairs],
        "score": list(table.state.score),
        "way": table.state.way,
        "phase": table.state.phase,
        "winner": table.state.winner,
        "done": table.state.is_done,
    }


def table_links(request: HttpRequest, table: TableInPlay) -> Json:
    key = table.row.key
    return {
        "key": key,
        "code": table.row.code,
        "url": absolute(request, table.row.get_absolute_url()),
        "stream_url": absolute(request, path_of("table", key)),
        "entries_url": absolute(request, reverse("api:entries", args=[key])),
    }


def whole_table(request: HttpRequest, table: TableInPlay) -> Json:
    return {**table_state(table), **table_links(request, table), "pad": pad_state(table)}


def pad_state(table: TableInPlay) -> Json:
    """All that a pad shows, so that its script needs to know no rule.

    `at_bell` is what it will show when the bell rings, so a bell makes no phone ask the server.
    """
    if not table.described:  # A tap describes its table for the streams, and again in its answer.
        table.described.update(_pad_state(table))
    return table.described


def _pad_state(table: TableInPlay) -> Json:
    on_screen, stage = table.rolled_on_screen(), _stage(table, table.state)
    shown = {
        entry: {"label": entry_label(table, entry)}
        | (_effect(table, entry) if isinstance(entry, Tally) else {})
        for entry in {line.entry for line in table.lines}
    }
    return {
        "teams": [{"names": team.names, "label": team.label} for team in table.teams],
        "stage": stage,
        "at_bell": stage if table.state.bell else _stage(table, table.state.hear_bell()),
        "before_start": before_start(table),
        "at_goal": at_goal(table),
        "has_score": table.state.has_score,
        "keys": [_keys(table, team) for team in TEAMS],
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


def _keeper(table: TableInPlay) -> Json | None:
    row = table.row
    if not (table.heard_this_round and row.keeper):
        return None
    if row.keeper_seat:
        return {
            "phone": str(row.keeper),
            "text": _("%(name)s is keeping score") % {"name": table.name(row.keeper_seat)},
        }
    return {"phone": str(row.keeper), "text": _("Another phone is keeping score")}


def _cheer(table: TableInPlay) -> Json | None:
    """The bunco that the table's latest entry was, if it was one."""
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


def _stage(table: TableInPlay, state: Table) -> Json:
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


def _untouched(table: TableInPlay, state: Table) -> Json:
    """After the bell a table with no entry is level, unless its phone scores another way."""
    if state.way or not state.bell:
        return {}
    copy_in = {"headline": _("The bell has rung"), "detail": _("Enter your totals below.")}
    headline, detail = prompt(table, state._replace(way=Way.DICE))
    return {Way.TOTALS: copy_in, Way.DICE: {"headline": headline, "detail": detail}}


def _keys(table: TableInPlay, team: int) -> list[Json]:
    """A team's buttons. One with several `taps` must ask who rolled."""
    return [
        {
            "score": outcome,
            "word": outcome_word(outcome, table.room.house.customs),
            "taps": [
                {
                    "entry": {"seat": tally.seat} if tally.seat else {"team": team},
                    "who": table.name(tally.seat) if tally.seat else None,
                    "label": entry_label(table, tally),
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


def _effect(table: TableInPlay, tally: Tally) -> Json:
    points = tally.outcome.points(table.state.rules)
    return {"team": tally.team, "points": points, "resets": tally.outcome is Outcome.WIPEOUT}
