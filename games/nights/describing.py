"""Nights and tables as JSON, for the API, the streams and the pad."""

from typing import Any

from django.http import HttpRequest
from django.urls import reverse

from core.live.stream import path_of
from core.ui.links import absolute
from games.nights.house import House
from games.nights.models import Night
from games.nights.prompts import entry_label, prompt
from games.nights.room import TableInPlay
from games.nights.wording import outcome_word
from games.rules.cards import credited
from games.rules.dice import Outcome, scoring_outcomes
from games.rules.entries import Result, Tally
from games.rules.seating import TEAMS, seats_of
from games.rules.table import Table

Json = dict[str, Any]


def night_state(night: Night, house: House, bell: bool) -> Json:
    return {
        "status": night.status,
        "round": night.round.number,
        "round_id": str(night.round.pk),
        "rounds": house.rules.rounds,
        "target": house.rules.target(night.round.number),
        "bell": bell,
        "night_version": night.version,
    }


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
    }


def table_links(request: HttpRequest, table: TableInPlay) -> Json:
    key = table.row.key
    return {
        "key": key,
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
    return {
        "teams": [{"names": team.names, "label": team.label} for team in table.teams],
        "stage": _stage(table, table.state),
        "at_bell": _stage(table, table.state.hear_bell()),
        "keys": [_keys(table, team) for team in TEAMS],
        "entries": [
            {
                "id": line.id,
                "label": entry_label(table, line.entry),
                "can_undo": not isinstance(line.entry, Result),
                **(_effect(table, line.entry) if isinstance(line.entry, Tally) else {}),
            }
            for line in table.lines
        ],
    }


def _stage(table: TableInPlay, state: Table) -> Json:
    headline, detail = prompt(table, state)
    over = table.room.night.is_finished
    return {
        "phase": "finished" if over else state.phase,
        "winner": state.winner,
        "takes_tallies": state.takes_tallies and not over,
        "headline": headline,
        "detail": detail,
    }


def _keys(table: TableInPlay, team: int) -> list[Json]:
    """A team's buttons. One with several `taps` must ask who rolled."""
    return [
        {
            "score": outcome,
            "word": outcome_word(outcome, table.room.house.preset),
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
