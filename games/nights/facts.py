"""Reading seats and entries into the rules library's values, and writing them back."""

import json
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from typing import Any
from uuid import UUID, uuid4

from django.db.models import Q, QuerySet, TextField
from django.db.models.functions import Cast

from core.accounts.models import User
from core.compiled import compiled, insert
from games.nights.models import Entry, Night, Round, Seat, Table
from games.rules import round as rules_round
from games.rules.entries import Bell, read_entry, write_entry
from games.rules.entries import Entry as RulesEntry
from games.rules.house import HouseRules
from games.rules.log import Line, Log
from games.rules.seating import SEATS, Seating

UNDO = "undo"
ON_SCREEN = "on_screen"  # Marks dice that the site rolled.
Rows = QuerySet[Entry, tuple[int | None, UUID, str]]


def load_log(round_: Round, rules: HouseRules, only: Table | None = None) -> Log:
    """The entries that count, at every table or at `only` one."""
    rows = _at_one_table(round_.pk, only.pk) if only else _in_the_room(round_.pk)
    read = [(table, str(uid), _read(data)) for table, uid, data in rows]
    undone = {(table, entry) for table, _uid, entry in read if isinstance(entry, str)}
    lines = (
        Line(entry, table, uid)
        for table, uid, entry in read
        if not isinstance(entry, str) and (table, uid) not in undone
    )
    tables = [only.number] if only else range(1, round_.table_count + 1)
    return Log.of(rules_round.Round.begin(rules, round_.number, tables), lines)


def _as_text(entries: QuerySet[Entry]) -> Rows:
    return entries.order_by("pk").values_list("table__number", "uid", Cast("data", TextField()))


@compiled
def _in_the_room(round_id: UUID) -> Rows:
    return _as_text(Entry.objects.filter(round=round_id))


@compiled
def _at_one_table(round_id: UUID, table_id: int) -> Rows:
    at_it, bells = Q(round=round_id, table=table_id), Q(round=round_id, table=None)
    return _as_text(Entry.objects.filter(at_it | bells))


@lru_cache(maxsize=2048)
def _read(text: str) -> RulesEntry | str:
    """An undo gives the id that it undoes. Most taps in a room are one of a few dozen texts."""
    data = json.loads(text)
    if data["type"] == UNDO:
        return str(data["undoes"])
    return Bell(data["by_host"]) if "by_host" in data else read_entry(data)


def entry_data(line: Line) -> dict[str, Any]:
    rang = {"by_host": line.entry.by_host} if isinstance(line.entry, Bell) else {}
    return {**write_entry(line.entry), **rang}


def undo_data(undoes: str) -> dict[str, Any]:
    return {"type": UNDO, "undoes": undoes}


def store_entry(
    round_: Round,
    table: Table | None,
    data: Mapping[str, Any],
    *,
    uid: UUID | None = None,
    by: User | None = None,
) -> None:
    insert(Entry(round=round_, table=table, uid=uid or uuid4(), data=data, by=by))


def load_seatings(rounds: list[Round]) -> list[Seating]:
    """In the rules library, a player is her entrant's name."""
    places: dict[UUID, dict[tuple[int | None, int | None], str]] = defaultdict(dict)
    sitting_out = defaultdict(list)
    seats = Seat.objects.filter(round__in=rounds).order_by("pk")
    for round_id, table, seat, name in seats.values_list(
        "round", "table", "number", "entrant__name"
    ):
        if table is None:
            sitting_out[round_id].append(name)
        else:
            places[round_id][table, seat] = name
    return [
        Seating(
            tuple(
                tuple(places[round_.pk].get((table, seat)) for seat in range(1, SEATS + 1))
                for table in range(1, round_.table_count + 1)
            ),
            tuple(sitting_out[round_.pk]),
        )
        for round_ in rounds
    ]


def store_seating(night: Night, round_: Round, seating: Seating) -> None:
    ids = dict(night.entrants.values_list("name", "pk"))
    seated = [
        Seat(round=round_, entrant_id=ids[name], table=table, number=seat)
        for name, (table, seat) in seating.places()
    ]
    sitting_out = [Seat(round=round_, entrant_id=ids[name]) for name in seating.sitting_out]
    round_.seats.all().delete()
    Seat.objects.bulk_create(seated + sitting_out)
    round_.table_count = len(seating.tables)
    round_.save(update_fields=["table_count"])
    set_out_tables(night, round_.table_count)


def set_out_tables(night: Night, count: int) -> None:
    """Make sure that there are this many. A code that clashes with another is drawn again."""
    while missing := set(range(1, count + 1)).difference(
        night.tables.values_list("number", flat=True)
    ):
        tables = (Table(night=night, number=number) for number in missing)
        Table.objects.bulk_create(tables, ignore_conflicts=True)


def has_entries(round_: Round) -> bool:
    """Whether any entry at a table still counts. Each undo cancels exactly one."""
    entries = round_.entries.exclude(table=None)
    return entries.count() > 2 * entries.filter(data__type=UNDO).count()


def played_rounds(night: Night) -> list[Round]:
    return list(night.rounds.filter(status=Round.Status.CLOSED).order_by("number"))


def bell_has_rung(round_: Round) -> bool:
    """The only entries with no table are bells and their undoing."""
    latest = round_.entries.filter(table=None).order_by("pk").last()
    return latest is not None and latest.data["type"] != UNDO
