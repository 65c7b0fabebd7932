"""Read a sheet into nights of cards."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date

from dateutil.relativedelta import relativedelta
from django.utils.translation import gettext as _

from bookings.rosters import cells
from bookings.rosters.headings import ColumnKind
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
    """These are the user's answers about what a sheet does not say."""

    order: str = ""
    since: date | None = None  # The month that it begins in, if its dates have no year.
    figure: str = ""  # What a lone number under a date is.
    day: date | None = None  # Of its only night or its first, if it has no dates at all.
    every: str = ""  # How far apart its numbered nights are: a key of `GAPS`.


@dataclass(frozen=True, slots=True)
class Found:
    """This is one person's result on one night, before its date is read."""

    who: Listed
    when: str
    figures: dict[str, int]
    column: int


@dataclass(frozen=True, slots=True)
class Results:
    """These are the nights that were read from a sheet, or the questions to answer first."""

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
    """Read a file's sheets, each turned so that its names run down the side."""
    return list(map(names_down_the_side, read_sheets(content)))


def guess_sheet(sheets: Sequence[Sheet]) -> int:
    """Return the index of the first sheet that looks like results, or else 0."""
    return next((at for at, sheet in enumerate(sheets) if guess_layout(sheet).columns), 0)


def nothing_found() -> str:
    """Return the message for a sheet that has no results."""
    return _(
        "No results were found. Looked for a column of names, and beside it either columns headed "
        "Date, Wins, Losses, Buncos or Points, or a column for each night, headed by its date."
    )


def read_results(sheet: Sheet, layout: Layout, answers: Answers, today: date) -> Results:
    found: list[Found] = []
    skipped: list[Skipped] = []
    for each in _results_in(sheet, layout):
        if isinstance(each, Found):
            found.append(each)
        else:
            skipped.append(each)
        if len(found) + len(skipped) > MAX_CARDS:
            raise Unreadable(_("One import can have at most 20,000 results. Split the file."))
    return _group_into_nights(found, skipped, answers, today)


def _group_into_nights(
    found: list[Found], skipped: list[Skipped], answers: Answers, today: date
) -> Results:
    """Group the results into nights, or else return the questions that must be answered first."""
    texts = filter(None, (each.when for each in sorted(found, key=lambda each: each.column)))
    dates = read_dates(texts, today, answers.order, answers.since)
    numbered = {
        each.when: int(number[1]) for each in found if (number := NUMBERED.fullmatch(each.when))
    }
    asks = _answers_needed(found, dates, has_numbered_nights=bool(numbered))
    is_chosen = {"order": answers.order in dict(dates.orders)}
    if unanswered := [name for name in asks if not is_chosen.get(name, getattr(answers, name))]:
        return Results(dates, asks, unanswered)
    days = dates.days | (_days_from_answers(numbered, answers) if "day" in asks else {})
    nights, refused = _cards_by_night(found, days, answers.figure, today)
    _check_size(nights)
    all_skipped = sorted([*skipped, *refused], key=lambda each: each.row)
    return Results(dates, asks, [], dict(sorted(nights.items())), all_skipped)


def _answers_needed(found: list[Found], dates: Dates, *, has_numbered_nights: bool) -> list[str]:
    """Return the names of the fields of `Answers` that this sheet needs."""
    needs = {
        "order": bool(dates.orders),
        "since": dates.first_month is not None,
        "figure": any(Column.NIGHT in each.figures for each in found),
        "day": has_numbered_nights or (bool(found) and not any(each.when for each in found)),
        "every": has_numbered_nights,
    }
    return [name for name, needed in needs.items() if needed]


def _days_from_answers(numbered: dict[str, int], answers: Answers) -> dict[str, date]:
    """Return the day of each numbered night, or of the one night of a sheet with no dates."""
    assert answers.day
    if not numbered:
        return {"": answers.day}
    first = min(numbered.values())
    return {
        text: answers.day + GAPS[answers.every] * (number - first)
        for text, number in numbered.items()
    }


def _cards_by_night(
    found: list[Found], days: dict[str, date], lone_figure: str, today: date
) -> tuple[dict[date, dict[Listed, Card]], list[Skipped]]:
    """Return each night's cards, and the results that could not be made into cards."""
    nights: dict[date, dict[Listed, Card]] = defaultdict(dict)
    skipped = []
    people = _entries_by_identity([each.who for each in found])
    for each in found:
        who, day = people[each.who.identity], days.get(each.when)
        figures = {
            lone_figure if name == Column.NIGHT else str(name): count
            for name, count in each.figures.items()
        }
        if day is None or day > today or day.year < FIRST_YEAR:
            why = _bad_date_in_words(each.when, day)
        elif _has_too_large_a_figure(figures):
            why = _("A number is too large")
        elif who in nights[day]:
            why = _("She has a result for %(day)s already") % {"day": each.when[:SHOWN] or day}
        else:
            nights[day][who] = Card(**figures)
            continue
        skipped.append(Skipped(each.who.row, why, who.name))
    return nights, skipped


def _bad_date_in_words(text: str, day: date | None) -> str:
    if not text and not day:
        return _("No date")
    return _("“%(text)s” is not a date from 2000 to today") % {"text": text[:SHOWN] or day}


def _has_too_large_a_figure(figures: dict[str, int]) -> bool:
    return any(
        count > (MAX_SCORE if name == Column.POINTS else MAX_COUNT)
        for name, count in figures.items()
    )


def _check_size(nights: dict[date, dict[Listed, Card]]) -> None:
    if len(nights) > MAX_NIGHTS or any(len(each) > MAX_PLAYERS for each in nights.values()):
        reason = _("One import can have at most 1,000 nights, each of at most %(most)s players.")
        raise Unreadable(reason % {"most": f"{MAX_PLAYERS:,}"})


def _entries_by_identity(entries: list[Listed]) -> dict[tuple[str, str], Listed]:
    """Return the entry that stands for each name and address.

    Rows with no address are hers too, where only one person of that name has an address.
    """
    first: dict[tuple[str, str], Listed] = {}
    addressed = defaultdict(list)
    for each in entries:
        if first.setdefault(each.identity, each) is each and each.email:
            addressed[name_key(each.name)].append(each)
    return {
        (name, email): addressed[name][0] if not email and len(addressed[name]) == 1 else each
        for (name, email), each in first.items()
    }


def _results_in(sheet: Sheet, layout: Layout) -> Iterator[Found | Skipped]:
    """Yield each result in the sheet, or the reason that it is skipped."""
    header, date_columns = layout.headings(sheet), layout.holding(Column.DATE)
    nights = _figure_columns_by_night(sheet, layout)
    # People write a date once, on the sheet's tab or in a row, and leave it out of the rows below.
    when = sheet.name if is_a_date(sheet.name) else ""
    for row in layout.body(sheet) if nights else []:
        if row.cells == header.cells:
            continue
        if "" in nights and (lone_date := _lone_date_in(row)):
            when = lone_date
            continue
        name = _tidy_name(name_in(row, layout, header))
        when = next(filter(None, map(row.cell, date_columns)), when)
        if cells.is_no_name(name) or A_SUM.fullmatch(name) or len(name) > NAME_LENGTH:
            yield Skipped(row.number, _("Not a name") if name else _("No name"), name[:SHOWN])
            continue
        email = cells.address_in(" ".join(map(row.cell, layout.holding(ColumnKind.EMAIL))))
        results = [
            _result(row, Listed(row.number, name, email), day or when, columns)
            for day, columns in nights.items()
        ]
        yield from filter(None, results)
        if not any(results):
            yield Skipped(row.number, _("No result"), name)


def _figure_columns_by_night(sheet: Sheet, layout: Layout) -> dict[str, dict[str, int]]:
    """Return the column of each figure, by the text that names its night.

    That text is empty for the columns whose night is given row by row.
    """
    header, has_date_column = layout.headings(sheet), bool(layout.holding(Column.DATE))
    nights: dict[str, dict[str, int]] = defaultdict(dict)
    for at, figure in layout.columns.items():
        if figure == Column.NIGHT:
            nights[date_over(sheet, header, at) or header.cell(at)].setdefault(figure, at)
        elif figure in FIGURES:
            nights["" if has_date_column else date_over(sheet, header, at)].setdefault(figure, at)
    return nights


def _lone_date_in(row: Row) -> str:
    """Return the row's only cell if it is a date. It needs a digit, as April may be a player."""
    filled = [cell for cell in row.cells if cell]
    is_date = len(filled) == 1 and any(map(str.isdigit, filled[0])) and is_a_date(filled[0])
    return filled[0] if is_date else ""


def _tidy_name(name: str) -> str:
    """Rewrite a name as the venue may know it, so that "Park, Sue (sub)" becomes "Sue Park"."""
    last, comma, first = (part.strip() for part in A_MARK.sub("", name).partition(","))
    is_reversed = first and "," not in first and first.casefold().strip(".") not in SUFFIXES
    return f"{first} {last}" if is_reversed else f"{last}{comma} {first}".strip()


def _result(row: Row, who: Listed, when: str, columns: dict[str, int]) -> Found | Skipped | None:
    """Return one row's result for one night, or None if she did not play."""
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
    """Read a whole number, which may have its thousands set apart, as in 1,250."""
    return cells.number_in(re.sub(r"(?<=^\d)[,. ](?=\d{3}$)|(?<=^\d\d)[,. ](?=\d{3}$)", "", cell))
