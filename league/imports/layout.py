"""Name the columns that a sheet of results can have, and tell them by their headings."""

import re

from django.db import models
from django.utils.translation import gettext_lazy as _

from bookings.rosters import headings
from bookings.rosters.headings import NAMES, ColumnKind
from bookings.rosters.layout import ROWS_ABOVE_HEADINGS
from core.sheets.reading import Row, Sheet
from league.imports.dates import is_a_date


class Column(models.TextChoices):
    DATE = "date", _("Date")
    WINS = "wins", _("Wins")
    LOSSES = "losses", _("Losses")
    BUNCOS = "buncos", _("Buncos")
    MINIS = "minis", _("Minis")
    POINTS = "points", _("Points")
    NIGHT = "night", _("One night’s result")
    GAME = "game", _("Which game of the night")
    PART = "part", _("One game’s result")


FIGURES = (Column.WINS, Column.LOSSES, Column.BUNCOS, Column.MINIS, Column.POINTS)
UNNAMED_FIGURES = (Column.NIGHT, Column.PART)  # The user says what a lone number in these is.
CHOICES = [*((each.value, each.label) for each in (*NAMES, ColumnKind.EMAIL)), *Column.choices]
WORDS = {
    Column.MINIS: r"(mini|baby|funco)s?([ -]?bun[ck]oe?s?)?",
    Column.BUNCOS: r"bun[ck]oe?s?|b",
    Column.WINS: r"((rounds|games) )?(wins?|won)|w|siege|victoires|ganadas",
    Column.LOSSES: r"((rounds|games) )?(loss(es)?|lost|loses)|l|niederlagen|defaites|perdidas",
    Column.POINTS: r"points?|pts|scores?|punkte|puntos",
}
A_FIGURE = {each: re.compile(rf"\b(?:{words})\b", re.IGNORECASE) for each, words in WORDS.items()}
A_RECORDS_HEADING = re.compile(
    r"record|(record )?((w|wins?|won|l|loss(es)?|lost) ?){2}( (b|t|d|buncos|ties|draws))?"
)
A_DATE = re.compile(
    r"((game|night|event|bunco) )?(date|night|day|month|when|played( on)?|datum|fecha)"
    r"|(week|wk|session|meeting)( (number|no|of))?|date (played|of (the )?(game|play|night|event))"
)
A_GAME = re.compile(r"(game|round|set|match|hand|half|rd|rnd|gm)( (number|no))?")
A_PART = re.compile(r"(game|round|set|match|half|g|r|s) ?(number )?\d{1,2}")
NUMBERED = re.compile(r"(?:week|wk|night|game|month|session) ?#?(\d{1,3})", re.IGNORECASE)
NOT_HER_NIGHTS = re.compile(
    r"\b(avg|average|most|rank|percent|pct|season|ytd|running|prizes?|cumulative|career|lifetime"
    r"|all.time|to date|streak|per|against|opponents?|behind|diff(erence)?|ratio|rate|last|previous"
    r"|high(est)?|best|raffles?|door|drawings?)\b|%",
    re.IGNORECASE,
)
MONEY = re.compile(
    r"[$€£¥]|\b(money|cash|amount|amt|dollars?|usd|eur|euros?|gbp|cad|pot|payout|paid|kitty|bucks)\b",
    re.IGNORECASE,
)


def kind_of(heading: str) -> str | None:
    """Return what a column with this heading holds, or None if it is of no use."""
    words, spaced = headings.words_of(heading), heading.replace("_", " ")
    figure = next((each for each in A_FIGURE if A_FIGURE[each].search(spaced)), None)
    if A_DATE.fullmatch(words):
        return Column.DATE
    if A_RECORDS_HEADING.fullmatch(words):
        return Column.WINS  # Its cells give her losses too.
    if figure and not headings.NAME.search(words):
        return None if NOT_HER_NIGHTS.search(spaced) or MONEY.search(spaced) else figure
    if names_a_night(heading):
        return Column.NIGHT
    if A_GAME.fullmatch(words) or A_PART.fullmatch(words):
        return Column.GAME if A_GAME.fullmatch(words) else Column.PART
    holds = headings.column_kind(heading)
    return str(holds) if holds in (*NAMES, ColumnKind.EMAIL) else None


def names_a_night(heading: str) -> bool:
    return is_a_date(heading) or bool(NUMBERED.fullmatch(heading))


def without_its_figure(heading: str) -> str:
    """Return the rest of a figure's heading, so that "Jan 4 wins" gives "Jan 4"."""
    for pattern in A_FIGURE.values():
        heading = pattern.sub("", heading.replace("_", " "))
    return heading.strip(" :-–()")


def date_over(sheet: Sheet, header: Row, column: int) -> str:
    """Return the text that names a column's night, or an empty text.

    It is in the column's own heading, as in "Jan 4 wins", or over several columns in the row above.
    """
    own = without_its_figure(header.cell(column))
    above = next(
        (row for row in sheet.rows[:ROWS_ABOVE_HEADINGS] if row.number == header.number - 1),
        Row(0, []),
    )
    over = next(filter(None, reversed(above.cells[: column + 1])), "")
    is_a_game_of_it = A_PART.fullmatch(headings.words_of(own)) and names_a_night(over)
    if names_a_night(own) and not is_a_game_of_it:
        return own
    return over if names_a_night(over) else ""
