"""Reads and writes the night file, which holds a night's finished rounds as JSON."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from difflib import get_close_matches

from games.rules import validation
from games.rules.entries import read_entry, write_entry
from games.rules.errors import Malformed, RuleError, gettext_noop
from games.rules.house import HouseRules
from games.rules.log import Line
from games.rules.named_rolls import NAME_LENGTH
from games.rules.presets import Preset, read_rules, write_rules
from games.rules.prizes import MAX_PLACE, Category, Prize
from games.rules.seating import MAX_TABLES, SEATS, Player, Seating

FORMAT = 1
FORMATS = (FORMAT, 2)
FORMAT_1_SETTINGS = {
    *("preset", "sets", "targets", "goal", "bunco_points", "mini_points", "mini_keeps_turn"),
    *("wipeout", "bell", "tables_stop_at_goal", "after_bell", "everyone_rolls", "tie"),
    *("rotation", "ghost_credit"),
}
FORMAT_1_FIELDS = {"type", "table", "dice", "score", "team", "seat", "winner", "buncos", "minis"}
LISTED_CATEGORIES = (Category.MOST, Category.FEWEST, Category.FIRST, Category.LAST)
MAX_LISTED = 1000
ENTRY_TYPES = ("roll", "tally", "totals", "result", "roll_off", "bell")
MAX_ITEMS = 1_000_000


@dataclass(frozen=True, slots=True)
class FiledRound:
    """Holds one round of a night file: its seats, its entries and any holders that were named."""

    seating: Seating
    log: tuple[Line, ...]
    last_bunco: Player | None = None
    # The holders of other props whom the host named, by what the prop follows.
    last: Mapping[str, Player] = field(default_factory=dict)
    # Those whom the host named as having the night's first of a roll, in any one round.
    first: Mapping[str, Player] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class NightFile:
    """Holds a whole night file: its rules and its rounds."""

    preset: Preset
    rules: HouseRules
    rounds: tuple[FiledRound, ...]
    prizes: tuple[Prize, ...] = ()  # Only format 2 lists them.
    least_format: int = FORMAT

    @property
    def format(self) -> int:
        """Return the lowest format that holds its rules and its entries."""
        entries = (write_entry(line.entry) for each in self.rounds for line in each.log)
        fits = write_rules(self.preset, self.rules).keys() <= FORMAT_1_SETTINGS and all(
            entry.keys() <= FORMAT_1_FIELDS or entry == _as_format_1(entry) for entry in entries
        )
        return self.least_format if fits else FORMATS[-1]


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
    if (version := data.get("format")) not in FORMATS or version is True:
        reason = gettext_noop("This version reads night files of format 1 or 2, not %(value)s.")
        raise Malformed("format", reason, value=validation.quoted(version))
    preset, rules = read_rules(data.get("rules"))
    if is_first := version == FORMAT:
        for name in validation.mapping("rules", data["rules"]).keys() - FORMAT_1_SETTINGS:
            reason = gettext_noop("A night file with the setting %(name)s needs format 2.")
            raise Malformed("format", reason, name=name)
    rounds = []
    for number, each in enumerate(
        validation.list_of("rounds", data.get("rounds"), 0, MAX_ITEMS), 1
    ):
        with located(round=number):
            if number > rules.rounds:
                reason = gettext_noop("These house rules end the night after round %(last)s.")
                raise RuleError("no_more_rounds", reason, last=rules.rounds)
            rounds.append(_read_round(validation.mapping("A round", each), is_first))
    if is_first:
        return NightFile(preset, rules, tuple(rounds))
    listed = validation.list_of("prizes", data.get("prizes", []), 0, MAX_LISTED)
    prizes = tuple(_read_prize(each, rules) for each in listed)
    return NightFile(preset, rules, tuple(rounds), prizes, FORMATS[-1])


def write_night(night: NightFile) -> dict[str, object]:
    """Return a night file as JSON, in format 1 if its rules and entries fit that."""
    is_first = (version := night.format) == FORMAT
    listed = (each for each in night.prizes if each.kind in LISTED_CATEGORIES)
    return {
        "format": version,
        "rules": write_rules(night.preset, night.rules),
        **({} if is_first else {"prizes": list(map(_write_prize, listed))}),
        "rounds": [_write_round(round_, is_first) for round_ in night.rounds],
    }


def _read_prize(value: object, rules: HouseRules) -> Prize:
    data = validation.mapping("A prize", value)
    prize = Prize(
        Category(validation.one_of("category", data.get("category"), LISTED_CATEGORIES)),
        of=validation.line("of", data.get("of"), NAME_LENGTH),
        place=validation.whole_number("place", data.get("place", 1), 1, MAX_PLACE),
        by_round=validation.flag("by_round", data.get("by_round", False)),
    )
    prize.check(rules)
    return prize


def _write_prize(prize: Prize) -> dict[str, object]:
    place = {"place": prize.place} if prize.place > 1 else {}
    by_round = {"by_round": True} if prize.by_round else {}
    return {"category": prize.kind.value, "of": prize.about, **place, **by_round}


def _as_format_1(entry: Mapping[str, object]) -> dict[str, object]:
    """Return an entry without the fields that format 1 lacks, and has therefore always ignored."""
    newer = ["grabbed", "named", *(["wipeouts"] if entry.get("type") == "totals" else [])]
    return {
        key: value
        for key, value in entry.items()
        if not get_close_matches(key.lower(), newer, cutoff=validation.ALIKE)
    }


def _read_round(data: Mapping[str, object], is_first: bool) -> FiledRound:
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
        _read_line(each, is_first)
        for each in validation.list_of("log", data.get("log"), 0, MAX_ITEMS)
    )
    last, first = ({} if is_first else _read_named(data, key) for key in ("last", "first"))
    return FiledRound(seating, log, _read_player("last_bunco", data.get("last_bunco")), last, first)


def _read_named(data: Mapping[str, object], key: str) -> dict[str, Player]:
    named = validation.mapping(key, data.get(key, {}))
    return {of: name for of, each in named.items() if (name := _read_player(key, each))}


def _read_player(field: str, value: object) -> Player | None:
    if value is None or (isinstance(value, str) and value.strip()):
        return value
    reason = gettext_noop("%(field)s takes a player's name or null, not %(value)s.")
    raise Malformed(field, reason, value=validation.quoted(value))


def _read_line(value: object, is_first: bool) -> Line:
    data = validation.mapping("An entry", value)
    if is_first and not data.keys() <= FORMAT_1_FIELDS:
        data = _as_format_1(data)
    if validation.one_of("type", data.get("type"), ENTRY_TYPES) == "bell":
        return Line(read_entry(data))
    table = validation.whole_number("table", data.get("table"), 1, MAX_ITEMS)
    with located(table=table):
        return Line(read_entry(data), table)


def _write_round(round_: FiledRound, is_first: bool) -> dict[str, object]:
    log = [
        write_entry(line.entry) | ({"table": line.table} if line.table else {})
        for line in round_.log
    ]
    newer = {} if is_first else {"last": dict(round_.last), "first": dict(round_.first)}
    named = {"last_bunco": round_.last_bunco, **newer}
    holder = {key: value for key, value in named.items() if value}
    return {"seats": [list(chairs) for chairs in round_.seating.tables], "log": log, **holder}
