"""From a sheet to nights of cards."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date

from dateutil.relativedelta import relativedelta
from django.utils.translation import gettext as _

from bookings.rosters import cells
from bookings.rosters.headings import Holds
from bookings.rosters.layout import Layout
from bookings.rosters.roster import Listed, Skipped
from bookings.rosters.tables import name_in
from core.players.models import NAME_LENGTH
from core.players.names import SUFFIXES, name_key
from core.sheets.limits import Unreadable
from core.sheets.reading import Row, Sheet, read_sheets
from games.rules.cards import Card
from games.rules.entries import MAX_COUNT, MAX_SCORE
from games.rules.movement.roster import MAX_PLAYERS
from league.imports.dates import FIRST_YEAR, Dates, is_a_date, read_dates
from league.imports.layout import (
    FIGURES,
    NUMBERED,
    Column,
    date_over,
    guess_layout,
    names_down_the_side,
)

MAX_NIGHTS = 1000
MAX_CARDS = 20_000
# Wins, losses and perhaps buncos, as in "12-6-2" or "12W 6L".
A_RECORD = re.compile(
    r"(\d{1,3})(?: ?w,? ?| ?w? ?[-–/:] ?)(\d{1,3}) ?l?(?:[-–/:, ]+(\d{1,3}) ?b?)?", re.IGNORECASE
)
A_MARK = re.compile(r"\*+$|\s*\((sub|guest|host(ess)?|new)\)$", re.IGNORECASE)
AWAY = re.compile(r"x|a|abs(ent)?|out|away|dnp|sub|sick|no show", re.IGNORECASE)
A_SUM = re.compile(r"(average|avg|mean|host(ess)?|ghost)\b.*", re.IGNORECASE)
GAPS = {
    "week": relativedelta(weeks=1),
    "fortnight": relativedelta(weeks=2),
    "month": relativedelta(months=1),
}
SHOWN = 40


@dataclass(frozen=True, slots=True)
class Answers:
    """To what a sheet does not say."""

    order: str = ""
    since: date | None = None  # The month that it begins in, if its dates have no year.
    figure: str = ""  # What a lone number under a date is.
    day: date | None = None  # Of its only night or its first, if it has no dates at all.
    every: str = ""  # How far apart its numbered nights are: a key of `GAPS`.


@dataclass(frozen=True, slots=True)
class Found:
    who: Listed
    when: str
    figures: dict[str, int]
    column: int


@dataclass(frozen=True, slots=True)
class Results:
    dates: Dates
    asks: Sequence[str]  # The names of the answers that this sheet needs.
    open: Sequence[str]  # Those of them that have not been given.
    nights: dict[date, dict[Listed, Card]] = field(default_factory=dict)
    skipped: list[Skipped] = field(default_factory=list)

    @property
    def people(self) -> list[Listed]:
        return sorted(
            {who for cards in self.nights.values() for who in cards}, key=lambda each: each.row
        )


def results_sheets(content: bytes) -> list[Sheet]:
    return list(map(names_down_the_side, read_sheets(content)))


def guess_sheet(sheets: Sequence[Sheet]) -> int:
    return next((at for at, sheet in enumerate(sheets) if guess_layout(sheet).columns), 0)


def nothing_found() -> str:
    return _(
        "No results were found. Looked for a column of names, and beside it either columns headed "
        "Date, Wins, Losses, Buncos or Points, or a column for each night, headed by its date."
    )


def read_results(sheet: Sheet, layout: Layout, answers: Answers, today: date) -> Results:
    found: list[Found] = []
    skipped: list[Skipped] = []
    for each in _rows(sheet, layout):
        if isinstance(each, Found):
            found.append(each)
        else:
            skipped.append(each)
        if len(found) + len(skipped) > MAX_CARDS:
            raise Unreadable(_("One import can have at most 20,000 results. Split the file."))
    return _gather(found, skipped, answers, today)


def _gather(found: list[Found], skipped: list[Skipped], answers: Answers, today: date) -> Results:
    texts = filter(None, (each.when for each in sorted(found, key=lambda each: each.column)))
    dates = read_dates(texts, today, answers.order, answers.since)
    numbered = {
        each.when: int(number[1]) for each in found if (number := NUMBERED.fullmatch(each.when))
    }
    needs = {
        "order": bool(dates.orders),
        "since": dates.first_month is not None,
        "figure": any(Column.NIGHT in each.figures for each in found),
        "day": bool(numbered) or (bool(found) and not any(each.when for each in found)),
        "every": bool(numbered),
    }
    asks = [name for name, needed in needs.items() if needed]
    is_chosen = {"order": answers.order in dict(dates.orders)}
    if unanswered := [name for name in asks if not is_chosen.get(name, getattr(answers, name))]:
        return Results(dates, asks, unanswered)
    nights: dict[date, dict[Listed, Card]] = defaultdict(dict)
    people = _people([each.who for each in found])
    for each in found:
        who, day = people[each.who.identity], dates.days.get(each.when)
        if answers.day and each.when in numbered:
            day = answers.day + GAPS[answers.every] * (numbered[each.when] - min(numbered.values()))
        elif needs["day"] and not numbered:
            day = answers.day
        figures = {
            answers.figure if name == Column.NIGHT else str(name): count
            for name, count in each.figures.items()
        }
        if day is None or day > today or day.year < FIRST_YEAR:
            why = _("“%(text)s” is not a date from 2000 to today") % {
                "text": each.when[:SHOWN] or day
            }
            skipped.append(
                Skipped(each.who.row, why if each.when or day else _("No date"), who.name)
            )
        elif any(
            count > (MAX_SCORE if name == Column.POINTS else MAX_COUNT)
            for name, count in figures.items()
        ):
            skipped.append(Skipped(each.who.row, _("A number is too large"), who.name))
        elif who in nights[day]:
            why = _("She has a result for %(day)s already") % {"day": each.when[:SHOWN] or day}
            skipped.append(Skipped(each.who.row, why, who.name))
        else:
            nights[day][who] = Card(**figures)
    if len(nights) > MAX_NIGHTS or any(len(each) > MAX_PLAYERS for each in nights.values()):
        reason = _("One import can have at most 1,000 nights, each of at most %(most)s players.")
        raise Unreadable(reason % {"most": f"{MAX_PLAYERS:,}"})
    return Results(
        dates, asks, [], dict(sorted(nights.items())), sorted(skipped, key=lambda each: each.row)
    )


def _people(entries: list[Listed]) -> dict[tuple[str, str], Listed]:
    """Rows with no address are hers too, where only one of that name has an address."""
    first: dict[tuple[str, str], Listed] = {}
    addressed = defaultdict(list)
    for each in entries:
        if first.setdefault(each.identity, each) is each and each.email:
            addressed[name_key(each.name)].append(each)
    return {
        (name, email): addressed[name][0] if not email and len(addressed[name]) == 1 else each
        for (name, email), each in first.items()
    }


def _rows(sheet: Sheet, layout: Layout) -> Iterator[Found | Skipped]:
    header, date_columns = layout.headings(sheet), layout.holding(Column.DATE)
    figures = {at: each for at, each in layout.columns.items() if each in (*FIGURES, Column.NIGHT)}
    nights: dict[str, dict[str, int]] = defaultdict(dict)
    for at, figure in figures.items():
        over = "" if date_columns and figure != Column.NIGHT else date_over(sheet, header, at)
        nights[over or (header.cell(at) if figure == Column.NIGHT else "")].setdefault(figure, at)
    # People write a date once, on the sheet's tab or in a row, and leave it out of the rows below.
    when = sheet.name if is_a_date(sheet.name) else ""
    for row in layout.body(sheet) if figures else []:
        name, filled = _tidied(name_in(row, layout, header)), [cell for cell in row.cells if cell]
        if row.cells == header.cells:
            continue
        if (
            "" in nights
            and len(filled) == 1
            and any(map(str.isdigit, filled[0]))  # April and June may be players.
            and is_a_date(filled[0])
        ):
            when = filled[0]
            continue
        when = next(filter(None, map(row.cell, date_columns)), when)
        if cells.is_no_name(name) or A_SUM.fullmatch(name) or len(name) > NAME_LENGTH:
            yield Skipped(row.number, _("Not a name") if name else _("No name"), name[:SHOWN])
            continue
        email = cells.address_in(" ".join(map(row.cell, layout.holding(Holds.EMAIL))))
        results = [
            _result(row, Listed(row.number, name, email), day or when, columns)
            for day, columns in nights.items()
        ]
        yield from filter(None, results)
        if not any(results):
            yield Skipped(row.number, _("No result"), name)


def _tidied(name: str) -> str:
    """ "Park, Sue (sub)" is Sue Park, whom the venue may know."""
    last, comma, first = (part.strip() for part in A_MARK.sub("", name).partition(","))
    is_reversed = first and "," not in first and first.casefold().strip(".") not in SUFFIXES
    return f"{first} {last}" if is_reversed else f"{last}{comma} {first}".strip()


def _result(row: Row, who: Listed, when: str, columns: dict[str, int]) -> Found | Skipped | None:
    """None if she did not play."""
    figures: dict[str, int] = {}
    for figure, at in columns.items():
        cell = row.cell(at)
        if (number := _whole_number(cell)) is not None:
            figures[figure] = number
        elif figure in (Column.NIGHT, Column.WINS) and (record := A_RECORD.fullmatch(cell)):
            figures |= {Column.WINS: int(record[1]), Column.LOSSES: int(record[2])}
            figures |= {Column.BUNCOS: int(record[3])} if record[3] else {}
        elif not (cells.is_nothing(cell) or AWAY.fullmatch(cell)):
            why = _("“%(text)s” is not a whole number") % {"text": cell[:SHOWN]}
            if re.fullmatch(r"\d{4}-\d\d-\d\d", cell):
                why = _("Excel has turned this result into a date. Type it again as '12-6")
            return Skipped(row.number, why, f"{who.name}, {when[:SHOWN]}".strip(", "))
    return Found(who, when, figures, min(columns.values())) if figures else None


def _whole_number(cell: str) -> int | None:
    """With its thousands set apart, as in 1,250."""
    return cells.number_in(re.sub(r"(?<=^\d)[,. ](?=\d{3}$)|(?<=^\d\d)[,. ](?=\d{3}$)", "", cell))
