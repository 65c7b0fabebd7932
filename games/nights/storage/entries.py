"""Reads a round's entries into the rules library's values, and writes them back."""

import json
from collections.abc import Collection, Iterable, Mapping
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Any, NamedTuple
from uuid import UUID, uuid4

from django.db.models import Q, QuerySet, TextField
from django.db.models.functions import Cast

from core.accounts.models import User
from core.compiled import compiled, insert
from games.nights.models import Entry, Round, Table
from games.rules import round as rules_round
from games.rules.entries import Bell, read_entry, write_entry
from games.rules.entries import Entry as RulesEntry
from games.rules.house import HouseRules
from games.rules.log import Line, Log

UNDO = "undo"
ON_SCREEN = "on_screen"  # Marks dice that the site rolled.
WAITED = "waited"  # The seconds for which a roll waited on a phone with no signal.
Rows = QuerySet[Entry, tuple[int | None, UUID, str]]


class StoredEntry(NamedTuple):
    pk: int
    table: int | None
    entry: RulesEntry
    is_late: bool  # It was entered after its round had closed.
    arrived_at: datetime
    waited: int

    @property
    def made_at(self) -> datetime:
        return self.arrived_at - timedelta(seconds=self.waited)


def load_log(round_: Round, rules: HouseRules, only: Table | None = None) -> Log:
    """Return the log of the entries that count, at every table or at `only` one."""
    rows = _at_one_table(round_.pk, only.pk) if only else _in_the_room(round_.pk)
    return _replay(round_, rules, rows, [only.number] if only else range(1, round_.table_count + 1))


def load_log_at(round_: Round, rules: HouseRules, tables: Collection[Table]) -> Log:
    """Return the log of these tables' entries and the bell."""
    at_them = Q(round=round_, table__in=[each.pk for each in tables]) | Q(round=round_, table=None)
    rows = _as_text(Entry.objects.filter(at_them))
    return _replay(round_, rules, rows, [each.number for each in tables])


def load_possible_feats(round_: Round) -> list[StoredEntry]:
    """Return a round's entries that have not been undone, less the tallies that name no seat.

    Those are most of a room's entries, and put nothing on a card.
    """
    entries = round_.entries.filter(Q(data__has_key="seat") | ~Q(data__type="tally"))
    rows = entries.order_by("pk").values_list(
        "pk", "table__number", "uid", "created_at", Cast("data", TextField())
    )
    undone, found = set(), []
    for pk, table, uid, at, text in rows:
        if isinstance(entry := _entry_from_json(text), str):
            undone.add((table, entry))
            continue
        is_late = bool(round_.closed_at and at > round_.closed_at)
        waited = json.loads(text).get(WAITED, 0) if WAITED in text else 0
        found.append((str(uid), StoredEntry(pk, table, entry, is_late, at, waited)))
    return [each for uid, each in found if (each.table, uid) not in undone]


def _replay(
    round_: Round,
    rules: HouseRules,
    rows: Iterable[tuple[int | None, UUID, str]],
    tables: Iterable[int],
) -> Log:
    read = [(table, str(uid), _entry_from_json(data)) for table, uid, data in rows]
    undone = {(table, entry) for table, _uid, entry in read if isinstance(entry, str)}
    lines = (
        Line(entry, table, uid)
        for table, uid, entry in read
        if not isinstance(entry, str) and (table, uid) not in undone
    )
    return Log.of(rules_round.Round.begin(rules, round_.number, tables), lines)


def _as_text(entries: QuerySet[Entry]) -> Rows:
    return entries.order_by("pk").values_list("table__number", "uid", Cast("data", TextField()))


def _in_the_room(round_id: UUID) -> Rows:
    return _as_text(Entry.objects.filter(round=round_id))


@compiled
def _at_one_table(round_id: UUID, table_id: int) -> Rows:
    at_it, bells = Q(round=round_id, table=table_id), Q(round=round_id, table=None)
    return _as_text(Entry.objects.filter(at_it | bells))


@lru_cache(maxsize=2048)
def _entry_from_json(text: str) -> RulesEntry | str:
    """Return the entry that some stored JSON holds, or for an undo, the id that it undoes.

    It is cached, since most taps in a room are one of a few dozen texts.
    """
    data = json.loads(text)
    if data["type"] == UNDO:
        return str(data["undoes"])
    return Bell(data["by_host"]) if "by_host" in data else read_entry(data)


def entry_data(line: Line) -> dict[str, Any]:
    """Return the JSON under which a line of the log is stored."""
    rang = {"by_host": line.entry.by_host} if isinstance(line.entry, Bell) else {}
    return {**write_entry(line.entry), **rang}


def undo_data(undoes: str) -> dict[str, Any]:
    """Return the JSON of an entry that undoes the one with this id."""
    return {"type": UNDO, "undoes": undoes}


def store_entry(
    round_: Round,
    table: Table | None,
    data: Mapping[str, Any],
    *,
    uid: UUID | None = None,
    by: User | None = None,
) -> None:
    """Add an entry to a round, with no checks. A bell has no table."""
    insert(Entry(round=round_, table=table, uid=uid or uuid4(), data=data, by=by))


def has_entries(round_: Round) -> bool:
    """Return whether any entry at a table still counts. Each undo cancels exactly one."""
    entries = round_.entries.exclude(table=None)
    return entries.count() > 2 * entries.filter(data__type=UNDO).count()


def bell_has_rung(round_: Round) -> bool:
    """Return whether the round's bell has rung and has not been taken back.

    The only entries with no table are bells and their undoing.
    """
    latest = round_.entries.filter(table=None).order_by("pk").last()
    return latest is not None and latest.data["type"] != UNDO
