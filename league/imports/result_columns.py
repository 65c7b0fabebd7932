"""Guess what each column of a sheet of results holds, from its heading and the cells under it."""

import re
from collections import defaultdict
from collections.abc import Sequence

from django.utils.translation import gettext as _

from bookings.rosters import cells, headings
from bookings.rosters.columns import Cells
from bookings.rosters.guessing import Doubt, Guess, Way, column_label
from bookings.rosters.headings import NAMES
from bookings.rosters.layout import NOT_USED
from bookings.rosters.name_columns import Columns, choose_names, names_by_cells, which_has_the_names
from core.sheets.reading import Row, Sheet
from league.imports.dates import is_a_date
from league.imports.layout import (
    A_PART,
    FIGURES,
    MONEY,
    UNNAMED_FIGURES,
    Column,
    date_over,
    kind_of,
    without_its_figure,
)

A_PLAIN_FIGURE = re.compile(r"((number|no|num)( of)?|count|my|her|players?|tonights?|rolled)?")
A_TOTAL = re.compile(
    r"((grand|night|nights|nightly) )?(totals?|final|sum|overall|tot)( number of)?"
)
A_DECIMAL = re.compile(r"\d+[.,]\d+")
NOT_A_PLAYER = re.compile(r"\b(partner|opponent|table|notes?|comments?|home|house|where|snacks?)")


def guess_columns(sheet: Sheet, header: Row, body: Sequence[Row]) -> Guess:
    """Return what each column holds, supposing that `header` is the row of headings."""
    under = Cells.by_column(body, len(header.cells))
    found: Columns = {
        at: kind
        for at, heading in enumerate(header.cells)
        if (kind := kind_of(heading)) and _fits(kind, under[at])
    }
    found = _with_games_marked(sheet, header, _with_one_date(found, under))
    found = _without_sums(sheet, header, found)
    weight = sum(2 if kind in FIGURES else 1 for kind in found.values())
    weight += any(kind in FIGURES and date_over(sheet, header, at) for at, kind in found.items())
    is_plain = any(kind in (*FIGURES, *NAMES) for kind in found.values())
    found, doubts = choose_names(found, header, under)
    doubts += _choose_figures(sheet, header, found)
    doubts += _may_be_money(header, under, found)
    if not any(kind in (*FIGURES, *UNNAMED_FIGURES) for kind in found.values()):
        return Guess(found, weight, doubts=doubts)
    names = _find_names(header, under, found)
    columns = {**names.columns, **found}
    return Guess(columns, weight, is_plain, names.columns.keys(), [*names.doubts, *doubts])


def can_be_headings(sheet: Sheet, row: Row, body: Sequence[Row], guess: Guess) -> bool:
    """Return whether a row reads as the headings of results, and not as a title or a result."""
    figures = [at for at, kind in guess.columns.items() if kind in (*FIGURES, *UNNAMED_FIGURES)]
    if not (figures and guess.name_columns):
        return False
    numbers = [
        cell for cell in row.cells if cells.number_in(cell) is not None and not is_a_date(cell)
    ]
    if len(numbers) > len(figures) / 2:
        return False
    over_names = [row.cell(at) for at in guess.name_columns if at in guess.by_cells]
    has_decimals = any(A_DECIMAL.fullmatch(row.cell(at)) for at in figures)
    is_a_result = any(map(cells.is_a_persons_name, over_names)) or (
        has_decimals and any(over_names)
    )
    return guess.is_plain or not is_a_result


def _fits(kind: str, under: Cells) -> bool:
    """Return whether a column's cells are what its heading leads one to expect."""
    if kind in NAMES:
        return not under.are_no_names
    if kind == Column.NIGHT and under.mostly(cells.is_a_persons_name):
        return False  # "May" and "June" are players too.
    return kind not in FIGURES or not under.mostly(MONEY.search)


def _with_one_date(found: Columns, under: Sequence[Cells]) -> Columns:
    """Drop a "Week" or a "Day" beside a column that has real dates."""
    dates = [at for at, kind in found.items() if kind == Column.DATE]
    best = max(dates, key=lambda at: under[at].share(_is_a_whole_date), default=None)
    return {at: kind for at, kind in found.items() if at == best or at not in dates}


def _is_a_whole_date(cell: str) -> bool:
    return any(map(str.isdigit, cell)) and is_a_date(cell)


def _with_games_marked(sheet: Sheet, header: Row, found: Columns) -> Columns:
    """Mark "Game 1" as part of a night where the night is named elsewhere.

    Games are not used where another column gives the wins or points of the whole night.
    """
    has_dates = Column.DATE in found.values()
    has_wholes = bool({Column.WINS, Column.POINTS} & set(found.values()))
    marked = {}
    for at, kind in found.items():
        is_a_game = A_PART.fullmatch(headings.words_of(header.cell(at)))
        is_dated = has_dates or date_over(sheet, header, at) != header.cell(at)
        if not (is_a_game and is_dated):
            marked[at] = kind
        elif not has_wholes:
            marked[at] = Column.PART
    return marked


def _without_sums(sheet: Sheet, header: Row, found: Columns) -> Columns:
    """Drop the figures with no date over them, if each night has its own columns. They are sums."""
    dated = {
        at
        for at, each in found.items()
        if each in (*FIGURES, Column.NIGHT) and date_over(sheet, header, at)
    }
    if not dated or Column.DATE in found.values():
        return found
    return {at: each for at, each in found.items() if at in dated or each not in FIGURES}


def _choose_figures(sheet: Sheet, header: Row, found: Columns) -> list[Doubt]:
    """Where several columns give one figure of one night, drop all but the one that counts.

    "Points" comes before "Total points", and that before the games that add up to it. Return a
    doubt for any others.
    """
    groups, has_dates = defaultdict(list), Column.DATE in found.values()
    for at, kind in found.items():
        if kind in FIGURES:
            groups[kind, "" if has_dates else date_over(sheet, header, at)].append(at)
    doubts = []
    for (kind, night), columns in groups.items():
        rest = {
            at: headings.words_of(without_its_figure(header.cell(at)).replace(night, ""))
            for at in columns
        }
        ranks = (A_PLAIN_FIGURE, A_TOTAL, A_PART)
        alike = ([at for at in columns if rank.fullmatch(rest[at])] for rank in ranks)
        best = next(filter(None, alike), columns)
        are_games = bool(A_PART.fullmatch(rest[best[0]]))
        for at in set(columns) - set(best if are_games else best[:1]):
            del found[at]
        if len(best) > 1 and not are_games:
            doubts.append(_which_has_the_figure(header, kind, best))
    return doubts


def _may_be_money(header: Row, under: Sequence[Cells], found: Columns) -> list[Doubt]:
    """Return the doubt about a lone "Won" whose cells are all round sums, beside other figures."""
    figures = [kind for kind in found.values() if kind in FIGURES]
    if Column.LOSSES in figures or len(figures) < 2:
        return []
    return [
        Doubt(
            _("%(column)s may be rounds won, or money won.") % {"column": column_label(header, at)},
            [Way(_("It is money"), {at: NOT_USED}), Way(_("It is rounds"), {at: Column.WINS})],
        )
        for at in found
        if headings.words_of(header.cell(at)) == "won" and _are_round_sums(under[at])
    ]


def _are_round_sums(under: Cells) -> bool:
    sums = [cells.amount_in(cell) or 0 for cell in under.all if cell]
    return len(sums) > 1 and any(sums) and not any(each % 5 for each in sums)


def _which_has_the_figure(header: Row, kind: str, columns: list[int]) -> Doubt:
    unused = dict.fromkeys(columns, NOT_USED)
    ways = [Way(column_label(header, at), unused | {at: kind}) for at in columns]
    ways.append(Way(_("All of them, added up"), dict.fromkeys(columns, kind)))
    cause = _("More than one column could be read as “%(figure)s”.")
    return Doubt(cause % {"figure": Column(kind).label}, ways)


def _find_names(header: Row, under: Sequence[Cells], found: Columns) -> Guess:
    """Find the players by their cells, if no heading tells.

    A player has one row for a night or a game, where a hostess or a place has many.
    """
    if set(found.values()) & set(NAMES):
        return Guess()
    free = [
        at
        for at, each in enumerate(under)
        if at not in found and each.may_be_names and not _is_not_the_player(header.cell(at))
    ]
    when = [under[at].all for at, kind in found.items() if kind in (Column.DATE, Column.GAME)]
    groups: list[Columns] = []
    for at in free:
        if not any(at in group for group in groups):
            is_one_heading = not header.cell(at + 1) or not header.cell(at)
            groups.append(names_by_cells(at, under, free if is_one_heading else []))

    def rows_told_apart(group: Columns) -> int:
        rows = zip(*(under[at].all for at in group), *when, strict=True)
        return len({row for row in rows if row[0]})

    most = max(map(rows_told_apart, groups), default=0)
    groups = [each for each in groups if rows_told_apart(each) == most]
    people = [each for each in groups if under[min(each)].given_names > 1 / 4] or groups
    doubts = [which_has_the_names(header, people, under)] if len(people) > 1 else []
    return Guess(people[0], doubts=doubts) if people else Guess()


def _is_not_the_player(heading: str) -> bool:
    words = headings.words_of(heading)
    is_a_title = len(words.split()) > 2 or headings.THE_GAME.search(words)
    others = (headings.OF_ANOTHER_PERSON, headings.ANOTHER_THINGS, NOT_A_PLAYER)
    return not is_a_title and any(each.search(words) for each in others)
