"""Reads and writes the night file, which holds a night's finished rounds as JSON."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

from games.rules import validation
from games.rules.entries import Bell, read_entry, write_entry
from games.rules.errors import Malformed, RuleError, gettext_noop
from games.rules.house import HouseRules
from games.rules.log import Line
from games.rules.presets import Preset, read_rules, write_rules
from games.rules.seating import MAX_TABLES, SEATS, Player, Seating

FORMAT = 1
ENTRY_TYPES = ("roll", "tally", "totals", "result", "roll_off", "bell")
MAX_ITEMS = 1_000_000


@dataclass(frozen=True, slots=True)
class FiledRound:
    """Holds one round of a night file: its seats, its entries and any named last bunco."""

    seating: Seating
    log: tuple[Line, ...]
    last_bunco: Player | None = None


@dataclass(frozen=True, slots=True)
class NightFile:
    """Holds a whole night file: its rules and its rounds."""

    preset: Preset
    rules: HouseRules
    rounds: tuple[FiledRound, ...]


@contextmanager
def located(*, round: int | None = None, table: int | None = None) -> Iterator[None]:
    """Name the round or the table in any rule error raised inside."""
    try:
        yield
    except RuleError as error:
        error.at(round=round, table=table)
        raise


def read_night(value: object) -> NightFile:
    """Check a night file's JSON and return it as values. Its rounds are not played yet."""
    data = validation.mapping("A night file", value)
    if (version := data.get("format")) != FORMAT or version is True:
        reason = gettext_noop("This version reads night files of format %(known)s, not %(value)s.")
        raise Malformed("format", reason, known=FORMAT, value=validation.quoted(version))
    preset, rules = read_rules(data.get("rules"))
    rounds = []
    for number, each in enumerate(
        validation.list_of("rounds", data.get("rounds"), 0, MAX_ITEMS), 1
    ):
        with located(round=number):
            if number > rules.rounds:
                reason = gettext_noop("These house rules end the night after round %(last)s.")
                raise RuleError("no_more_rounds", reason, last=rules.rounds)
            rounds.append(_read_round(validation.mapping("A round", each)))
    return NightFile(preset, rules, tuple(rounds))


def write_night(night: NightFile) -> dict[str, object]:
    """Return a night file as JSON."""
    return {
        "format": FORMAT,
        "rules": write_rules(night.preset, night.rules),
        "rounds": [_write_round(round_) for round_ in night.rounds],
    }


def _read_round(data: Mapping[str, object]) -> FiledRound:
    validation.refuse_misspellings(data, ("last_bunco",))
    tables = []
    for number, chairs in enumerate(
        validation.list_of("seats", data.get("seats"), 1, MAX_TABLES), 1
    ):
        with located(table=number):
            names = validation.list_of("seats", chairs, SEATS, SEATS)
            tables.append(tuple(_read_player("seats", name) for name in names))
    seating = Seating(tuple(tables))
    log = tuple(
        _read_line(each) for each in validation.list_of("log", data.get("log"), 0, MAX_ITEMS)
    )
    return FiledRound(seating, log, _read_player("last_bunco", data.get("last_bunco")))


def _read_player(field: str, value: object) -> Player | None:
    if value is None or (isinstance(value, str) and value.strip()):
        return value
    reason = gettext_noop("%(field)s takes a player's name or null, not %(value)s.")
    raise Malformed(field, reason, value=validation.quoted(value))


def _read_line(value: object) -> Line:
    data = validation.mapping("An entry", value)
    if validation.one_of("type", data.get("type"), ENTRY_TYPES) == "bell":
        return Line(Bell())
    table = validation.whole_number("table", data.get("table"), 1, MAX_ITEMS)
    with located(table=table):
        return Line(read_entry(data), table)


def _write_round(round_: FiledRound) -> dict[str, object]:
    log = [
        write_entry(line.entry) | ({"table": line.table} if line.table else {})
        for line in round_.log
    ]
    holder = {"last_bunco": round_.last_bunco} if round_.last_bunco else {}
    return {"seats": [list(chairs) for chairs in round_.seating.tables], "log": log, **holder}
