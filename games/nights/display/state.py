"""Describes nights and tables as JSON, for the API, the streams and the pad."""

from functools import lru_cache

from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from core.live.stream import stream_path
from core.ui.links import absolute
from games.nights.display.pad import pad_state
from games.nights.display.types import (
    BellTest,
    Clock,
    FullTable,
    NightState,
    TableLinks,
    TableState,
)
from games.nights.house import House
from games.nights.models import Night
from games.nights.storage.room import TableInPlay


def night_state(night: Night, house: House, bell: bool) -> NightState:
    """Return the night's status, round, bell and clock.

    A night that is planned, or keyed in from cards, is at round 0.
    """
    round_ = night.current
    return {
        "status": night.status,
        "round": round_.number if round_ else 0,
        "round_id": str(round_.pk) if round_ else None,
        "rounds": house.rules.rounds,
        "table_count": round_.table_count if round_ else 0,
        "target": house.rules.target(round_.number) if round_ else None,
        "started": bool(round_ and round_.started_at),
        "bell": bell,
        "clock": clock_state(night, bell),
        "bell_test": _bell_test(night),
        "night_version": night.version,
        "layout": night.layout,
    }


def _bell_test(night: Night) -> BellTest | None:
    if not (night.bell_tests and night.is_before_play):
        return None
    return {
        "count": night.bell_tests,
        "text": _("This is a test of the bell. If you heard nothing, turn up the volume."),
        "if_silent": _("The host is testing the bell. Tap here to turn on its sound."),
    }


def clock_state(night: Night, bell: bool) -> Clock | None:
    """Return what the room is counting down to, if anything.

    `now` lets a phone allow for its own clock being wrong.
    """
    if not (night.break_until or night.next_round_at or night.bell_at):
        return None
    for label, until in [
        (_("Break. Back in"), night.break_until),
        (_("Next round in"), night.next_round_at),
        (_("Bell in"), None if bell else night.bell_at),
    ]:
        if until:
            return {"label": label, "until": until.timestamp(), "now": timezone.now().timestamp()}
    return None


def table_state(table: TableInPlay) -> TableState:
    """Return a table's seats and score, with the state of its night.

    It holds no key, since the big screen receives it too.
    """
    room = table.room
    return {
        **night_state(room.night, room.house, room.bell),
        "number": table.row.number,
        "version": table.row.version,
        "seats": [{"name": room.api_name(chair)} if chair else None for chair in table.chairs],
        "score": list(table.state.score),
        "way": table.state.way,
        "phase": table.state.phase,
        "winner": table.state.winner,
        "done": table.state.is_done,
    }


@lru_cache(maxsize=4096)
def table_path(route: str, key: str) -> str:
    """Return the path of one of a table's routes. Every tap's answer has two of them."""
    return reverse(route, args=[key])


def table_links(request: HttpRequest, table: TableInPlay) -> TableLinks:
    """Return a table's key, code and URLs. Anyone who has them can score there."""
    key = table.row.key
    return {
        "key": key,
        "code": table.row.code,
        "url": absolute(request, table_path("table", key)),
        "stream_url": absolute(request, stream_path("table", key)),
        "entries_url": absolute(request, table_path("api:entries", key)),
    }


def full_table_state(request: HttpRequest, table: TableInPlay) -> FullTable:
    """Return all that a pad needs: the table's state, its links and what the pad shows."""
    return {**table_state(table), **table_links(request, table), "pad": pad_state(table)}
