"""Group a sheet's results into nights of cards, or say what must be asked first."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date

from dateutil.relativedelta import relativedelta
from django.db import models
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from bookings.rosters import cells
from bookings.rosters.roster import Listed, Skipped
from core.players.names import search_key
from core.sheets.limits import Unreadable
from games.rules.cards import Card
from games.rules.entries import MAX_COUNT, MAX_SCORE
from games.rules.movement.roster import MAX_PLAYERS
from league.imports.dates import FIRST_YEAR, Dates, read_dates
from league.imports.layout import NUMBERED, Column
from league.imports.rows import SHOWN, Found

MAX_NIGHTS = 1000
GAPS = {
    "week": relativedelta(weeks=1),
    "fortnight": relativedelta(weeks=2),
    "month": relativedelta(months=1),
    "night": relativedelta(),  # They are the games of one night.
}


class Several(models.TextChoices):
    """These are the ways to read several rows that one player has for one night."""

    ADD = "add", gettext_lazy("Add them up")
    FIRST = "first", gettext_lazy("Use her first row")
    LAST = "last", gettext_lazy("Use her last row")


@dataclass(frozen=True, slots=True)
class Answers:
    """These are the user's answers about what a sheet does not say."""

    order: str = ""
    since: date | None = None  # The month that it begins in, if its dates have no year.
    figure: str = ""  # What a lone number under a date is.
    day: date | None = None  # Of its only night or its first, if it has no dates at all.
    every: str = ""  # How far apart its numbered nights are: a key of `GAPS`.
    several: str = ""  # One of `Several`.


@dataclass(frozen=True, slots=True)
class Results:
    """These are the nights that were read from a sheet, or the questions to answer first."""

    dates: Dates
    asks: Sequence[str]  # The names of the answers that this sheet needs.
    open: Sequence[str]  # Those of them that have not been given.
    nights: dict[date, dict[Listed, Card]] = field(default_factory=dict)
    skipped: list[Skipped] = field(default_factory=list)
    repeated: str = ""  # Someone who has several rows for one night, if that is asked about.

    @property
    def totals(self) -> dict[Listed, Card]:
        """Return each person's figures over all the nights."""
        totals = defaultdict[Listed, Card](Card)
        for cards in self.nights.values():
            for who, card in cards.items():
                totals[who] += card
        return totals

    @property
    def people(self) -> list[Listed]:
        return sorted(
            {who for cards in self.nights.values() for who in cards}, key=lambda each: each.row
        )


def group_into_nights(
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
    results, undated = _by_night_and_player(found, days, today)
    undated += [each for rows in results.values() for each in _take_out_totals(rows)]
    repeated = next((rows[0].who.name for rows in results.values() if _is_unclear(rows)), "")
    asks += ["several"] if repeated else []
    if repeated and not answers.several:
        return Results(dates, asks, ["several"], repeated=repeated)
    nights, refused = _cards_by_night(results, answers)
    _check_size(nights)
    all_skipped = sorted([*skipped, *undated, *refused], key=lambda each: each.row)
    return Results(dates, asks, [], dict(sorted(nights.items())), all_skipped, repeated)


def split_off_unplayed(
    found: list[Found], header: int, taken: frozenset[int]
) -> tuple[list[Found], list[Skipped]]:
    """Return the results, without the nights on which several people have nothing but zeros.

    Clubs fill a night that is yet to come with zeros. Where such a night is a column, it is
    skipped as the `header` row, and taking that row takes it.
    """
    nights, nights_in_row = defaultdict(list), Counter(each.who.row for each in found)
    for each in found:
        nights[each.when].append(each)
    kept, skipped = [], []
    for when, results in nights.items():
        is_played = any(any(each.figures.values()) for each in results)
        why = _("Everyone has zero, so nobody played")
        if is_played or len({each.who.identity for each in results}) == 1:
            kept += results
        elif any(nights_in_row[each.who.row] > 1 for each in results):
            kept += results if header in taken else []
            skipped += (
                [] if header in taken else [Skipped(header, why, when[:SHOWN], harmless=True)]
            )
        else:
            kept += [each for each in results if each.is_taken]
            skipped += [_skip(each, why) for each in results if not each.is_taken]
    return sorted(kept, key=lambda each: (each.who.row, each.column)), skipped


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
    first, days = min(numbered.values()), {}
    for text, number in numbered.items():
        with suppress(OverflowError, ValueError):  # It would fall after the year 9999.
            days[text] = answers.day + GAPS[answers.every] * (number - first)
    return days


def _by_night_and_player(
    found: list[Found], days: dict[str, date], today: date
) -> tuple[dict[tuple[date, Listed], list[Found]], list[Skipped]]:
    """Return each player's results for each night, and the results that have no such day."""
    results, skipped = defaultdict(list), []
    people = _entries_by_identity([each.who for each in found])
    for each in found:
        day = days.get(each.when)
        if day is None or day > today or day.year < FIRST_YEAR:
            why = _bad_date_in_words(each.when, day)
            skipped.append(
                Skipped(
                    each.who.row, why, each.who.name, column=each.date_column, can_be_taken=False
                )
            )
        else:
            results[day, people[each.who.identity]].append(each)
    return results, skipped


def _take_out_totals(results: list[Found]) -> list[Skipped]:
    """Remove the rows among one player's games that are no game, such as her total."""
    others = [
        e for e in results if (not e.game or cells.A_SUM.fullmatch(e.game)) and not e.is_taken
    ]
    if len(others) == len(results) or not any(each.game for each in results):
        return []
    results[:] = [each for each in results if each not in others]
    return [_skip(each, _("It is not one of her games, which are added up")) for each in others]


def _game_of(result: Found) -> tuple[str, str]:
    return result.game, result.when if NUMBERED.fullmatch(result.when) else ""


def _is_unclear(results: list[Found]) -> bool:
    """Return whether one player's results for a night differ, and are not of different games."""
    first: dict[tuple[str, str], Found] = {}
    return any(
        first.setdefault(_game_of(each), each).cells != each.cells and not each.is_taken
        for each in results
    )


def _cards_by_night(
    results: dict[tuple[date, Listed], list[Found]], answers: Answers
) -> tuple[dict[date, dict[Listed, Card]], list[Skipped]]:
    """Return each night's cards, and the results that are not on them."""
    nights: dict[date, dict[Listed, Card]] = defaultdict(dict)
    skipped = []
    for (day, who), hers in results.items():
        in_order = hers if answers.several == Several.LAST else hers[::-1]
        one_each = {_game_of(each): each for each in in_order}
        figures = Counter[str]()
        for each in hers:
            if answers.several == Several.ADD or each.is_taken or one_each[_game_of(each)] is each:
                figures.update(_named(each.figures, answers.figure))
            else:
                why = _("She has a result for %(day)s already") % {"day": each.when[:SHOWN] or day}
                skipped.append(_skip(each, why))
        if _has_too_large_a_figure(figures):
            why = _("A number is too large")
            skipped += [Skipped(each.who.row, why, who.name, column=each.column) for each in hers]
        else:
            nights[day][who] = Card(**figures)
    return nights, skipped


def _named(figures: dict[str, int], lone_figure: str) -> dict[str, int]:
    return {
        lone_figure if name == Column.NIGHT else str(name): count for name, count in figures.items()
    }


def _skip(result: Found, why: str) -> Skipped:
    return Skipped(result.who.row, why, f"{result.who.name}, {result.when[:SHOWN]}".strip(", "))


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

    Rows with no address are hers too, where only one person of that name has an address. So are
    rows that have her name without its accents.
    """
    first: dict[tuple[str, str], Listed] = {}
    addressed = defaultdict(list)
    for each in entries:
        if first.setdefault((search_key(each.name), each.email), each) is each and each.email:
            addressed[search_key(each.name)].append(each)
    people = {}
    for each in entries:
        hers = addressed[name := search_key(each.name)]
        people[each.identity] = (
            hers[0] if not each.email and len(hers) == 1 else first[name, each.email]
        )
    return people
