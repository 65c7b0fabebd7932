"""Read dates as spreadsheets have them. Where they could be read two ways, the user is asked."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache

from babel.dates import get_day_names, get_month_names
from django.db import models
from django.utils.translation import gettext_lazy as _

from core.players.names import search_key

LANGUAGES = ("en", "de", "fr", "es", "nl")
LEAP_YEAR = 2000  # Stands in for a year that is not given.
FIRST_YEAR = 2000
EXCELS_DAY_ZERO = date(1899, 12, 30)
TIME = re.compile(r"[ t]\d{1,2}:\d\d.*")
MONTH_AND_YEAR = re.compile(r"[a-z]+ ?[-/]\d\d")
LONGEST = 60

Written = tuple[int | None, int, int]  # Year, month, day.


class Order(models.TextChoices):
    MONTH_FIRST = "month_first", _("Month first")
    DAY_FIRST = "day_first", _("Day first")
    MONTH_AND_YEAR = "month_and_year", _("A month and a year")


@dataclass(frozen=True, slots=True)
class Dates:
    """These are the dates that were read from a sheet, or what must be asked to read them."""

    days: dict[str, date]  # By their text. Empty while there is a question.
    example: str = ""
    # The ways to read `example`, if there are several.
    orders: Sequence[tuple[Order, Written]] = ()
    first_month: int | None = None  # Of the first date that has no year, if any has none.


@cache
def _month_numbers() -> dict[str, int]:
    names = {
        search_key(name).strip("."): number
        for language in LANGUAGES[::-1]
        for width in ("wide", "abbreviated")
        for number, name in get_month_names(width, locale=language).items()
    }
    return {**names, "sept": 9}


@cache
def _filler_words() -> set[str]:
    """Return the words that a date may have and that say nothing, such as weekdays and "th"."""
    weekdays = {
        search_key(name).strip(".")
        for language in LANGUAGES
        for width in ("wide", "abbreviated")
        for name in get_day_names(width, locale=language).values()
    }
    return {
        *weekdays,
        "tues",
        "thurs",
        "st",
        "nd",
        "rd",
        "th",
        "of",
        "de",
    } - _month_numbers().keys()


def read_date(text: str, order: Order) -> Written | None:
    """Return the year, month and day in a text, or None if it is no date. The year may be None."""
    text = TIME.sub("", search_key(text[:LONGEST].replace("'", "-").replace("’", "-")))
    words = [each for each in re.findall(r"[^\W\d]+", text) if each not in _filler_words()]
    numbers = re.findall(r"[0-9]+", text)
    if len(words) > 1 or (words and words[0] not in _month_numbers()):
        return None
    if words and order is Order.MONTH_AND_YEAR and MONTH_AND_YEAR.fullmatch(text):
        numbers = [f"20{numbers[0]}"]
    with suppress(ValueError, OverflowError):
        year, month, day = (
            _read_with_month_name(_month_numbers()[words[0]], numbers)
            if words
            else _read_numbers(numbers, order)
        )
        year = year + 2000 if year is not None and year < 100 else year
        date(LEAP_YEAR if year is None else year, month, day)
        return year, month, day
    return None


def _read_with_month_name(month: int, numbers: list[str]) -> Written:
    years = [int(each) for each in numbers if len(each) == 4]
    day, *more = [int(each) for each in numbers if len(each) != 4] or [1]
    return _at_most_one([*years, *more]), month, day


def _at_most_one(numbers: list[int]) -> int | None:
    if len(numbers) > 1:
        raise ValueError(numbers)
    return numbers[0] if numbers else None


def _read_numbers(numbers: list[str], order: Order) -> Written:
    lengths, values = [len(each) for each in numbers], list(map(int, numbers))
    if lengths == [5]:
        return (EXCELS_DAY_ZERO + timedelta(days=values[0])).timetuple()[:3]
    if lengths == [8]:
        return date.fromisoformat(numbers[0]).timetuple()[:3]
    first, second, *third = values
    if lengths[0] == 4:
        (day,) = third or [1]
        return first, second, day
    if lengths[1] == 4 and not third:
        return second, first, 1
    year = _at_most_one(third)
    return (year, first, second) if order is Order.MONTH_FIRST else (year, second, first)


def is_a_date(text: str) -> bool:
    return any(read_date(text, order) for order in Order)


def read_dates(
    texts: Iterable[str], today: date, order: str = "", since: date | None = None
) -> Dates:
    """Read all of a sheet's dates in one way, or return what must be asked first.

    A date with no year is the first such date from `since` on. Results are never in the future.
    """
    texts = list(dict.fromkeys(texts))
    ways = _best_readings(texts, today)
    example = _ambiguous_text(texts, list(ways.values()))
    orders = (
        [(each, way.get(example) or next(iter(way.values()))) for each, way in ways.items()]
        if example
        else []
    )
    chosen = ways.get(Order(order)) if order in Order.values else None
    reading = chosen or next(iter(ways.values()))
    first_month = next((month for year, month, _day in reading.values() if year is None), None)
    if (orders and not chosen) or (first_month and not since):
        return Dates({}, example, orders, first_month)
    days = {
        text: day
        for text, written in reading.items()
        if (day := _to_date(written, since)) and day <= today
    }
    return Dates(days, example, orders, first_month)


def _best_readings(texts: list[str], today: date) -> dict[Order, dict[str, Written]]:
    """Return each distinct way to read the texts, unless another reads those and more."""
    readings = {order: _reading(texts, order, today) for order in Order}
    best: dict[Order, dict[str, Written]] = {}
    for order, reading in readings.items():
        is_beaten = any(reading.keys() < other.keys() for other in readings.values())
        if not is_beaten and reading not in best.values():
            best[order] = reading
    return best


def _ambiguous_text(texts: list[str], readings: list[dict[str, Written]]) -> str:
    """Return a text that is read as two dates, or else one that only some of the readings take."""
    for text in texts:
        if len({reading[text] for reading in readings if text in reading}) > 1:
            return text
    for text in texts:
        if len({text in reading for reading in readings}) > 1:
            return text
    return ""


def _reading(texts: list[str], order: Order, today: date) -> dict[str, Written]:
    """Return the texts that are dates in this order, unless too early or in the future."""
    read = {text: written for text in texts if (written := read_date(text, order))}
    return {
        text: (year, month, day)
        for text, (year, month, day) in read.items()
        if year is None or (year >= FIRST_YEAR and date(year, month, day) <= today)
    }


def _to_date(written: Written, since: date | None) -> date | None:
    year, month, day = written
    if year is None and since:
        year = since.year + (month < since.month)
    with suppress(ValueError):
        return date(year or 0, month, day)
    return None
