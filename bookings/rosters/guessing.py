"""Work out how to read a sheet, whether it is a guest list or results, and ask when unsure.

A `SheetKind` knows the words of one kind of sheet. This module finds the row of headings, lays
staff's choices over the guess, and tries each other reading that the headings leave open. It asks a
question only if two readings give different people or figures.
"""

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, field

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from bookings.rosters import cells
from bookings.rosters.headings import NAMES
from bookings.rosters.layout import ROWS_ABOVE_HEADINGS, ROWS_SAMPLED, Choices, Layout
from bookings.rosters.other_rows import titles_over_a_table
from core.refusal import Invalid
from core.sheets.reading import Row, Sheet, column_letter

LONGEST_LABEL = 40
NO_CHOICES = Choices()


@dataclass(frozen=True, slots=True)
class Way:
    """This is one way to settle a doubt."""

    label: str
    columns: Mapping[int, str]  # What it changes in the guess.


@dataclass(frozen=True, slots=True)
class Doubt:
    """This is something that a sheet's headings do not decide. The likeliest way comes first."""

    cause: str
    ways: Sequence[Way]


@dataclass(frozen=True, slots=True)
class Guess:
    """This is what a sheet's columns hold, supposing that a certain row has its headings."""

    columns: Mapping[int, str] = field(default_factory=dict)
    weight: int = 0  # How much of the row reads as headings.
    is_plain: bool = False  # It has words that nobody would write as an answer.
    by_cells: Collection[int] = ()  # The headings do not say what these hold, so the cells told.
    doubts: Sequence[Doubt] = ()

    @property
    def name_columns(self) -> list[int]:
        return [at for at, kind in self.columns.items() if kind in NAMES]


@dataclass(frozen=True, slots=True)
class SheetKind:
    """This is what the reader needs to know about guest lists, or about results."""

    guess_columns: Callable[[Sheet, Row, Sequence[Row]], Guess]
    can_be_headings: Callable[[Sheet, Row, Sequence[Row], Guess], bool]
    outcome: Callable[[Sheet, Layout], Hashable]  # The people or figures, or nothing if none.
    plural: Collection[str]  # A sheet can have several columns of these kinds.


@dataclass(frozen=True, slots=True)
class Reading:
    """A reading is a sheet with the way to read it, and how sure that is."""

    sheet: Sheet
    layout: Layout
    choices: Choices
    header_is_sure: bool
    unsure_columns: Collection[int]
    question: Doubt | None  # Until it is answered, the layout is only the likeliest.

    def check_answered(self) -> None:
        """Raise `Invalid` if there is a question, with the parameters that would answer it."""
        if self.question:
            ways = [
                f"{way.label}: {' '.join(map(_as_parameter, way.columns.items()))}"
                for way in self.question.ways
            ]
            reason = _("%(cause)s Say which, with the column parameter. %(ways)s.")
            raise Invalid(
                "column", reason % {"cause": self.question.cause, "ways": ". ".join(ways)}
            )


def read_layout(sheet: Sheet, kind: SheetKind, choices: Choices = NO_CHOICES) -> Reading:
    """Return how to read a sheet: as staff have chosen, and otherwise as guessed."""
    header, guess = _find_headings(sheet, kind, choices.header)
    retyped = choices.retype(sheet)

    def layout_of(columns: Mapping[int, str]) -> Layout:
        return choices.layout(header, columns, kind.plural)

    columns, question = dict(guess.columns), None
    for doubt in guess.doubts:
        ways: dict[Hashable, Way] = {}
        for way in doubt.ways:
            if outcome := kind.outcome(retyped, layout_of({**columns, **way.columns})):
                ways.setdefault(outcome, way)
        columns |= next(iter(ways.values()), doubt.ways[0]).columns
        if len(ways) > 1 and not question:
            question = Doubt(doubt.cause, list(ways.values()))
    disputed = {at for way in question.ways for at in way.columns} if question else set()
    unsure = {*guess.by_cells, *disputed} - choices.columns.keys()
    is_sure = guess.is_plain or choices.header is not None
    return Reading(retyped, layout_of(columns), choices, is_sure, unsure, question)


def column_label(header: Row, column: int) -> str:
    """Return a column's letter, and its heading if it has one."""
    words = {"letter": column_letter(column)}
    words["heading"] = Truncator(header.cell(column)).chars(LONGEST_LABEL)
    return (
        _("“%(heading)s” (column %(letter)s)") if words["heading"] else _("Column %(letter)s")
    ) % words


def _as_parameter(column: tuple[int, str]) -> str:
    return f"{column_letter(column[0])}={column[1] or 'none'}"


def _find_headings(sheet: Sheet, kind: SheetKind, chosen: int | None) -> tuple[int, Guess]:
    """Return the number of the row of headings, or 0, and what the columns hold.

    The first row that can be headings is taken, unless a later one says more and is not one of the
    rows under it. So a title loses to the headings, and the headings never lose to a player.
    """
    best: tuple[int, Guess] | None = None
    for at, row in enumerate(sheet.rows[: ROWS_ABOVE_HEADINGS if chosen is None else None]):
        if chosen not in (None, row.number) or (best and _is_a_players_row(row, best[1])):
            continue
        body = sheet.rows[at + 1 : at + 1 + ROWS_SAMPLED]
        guess = kind.guess_columns(sheet, row, body)
        if chosen:
            return chosen, guess
        if kind.can_be_headings(sheet, row, body, guess) and (not best or _beats(guess, best[1])):
            best = row.number, guess
    top = chosen or max(titles_over_a_table(sheet), default=0)
    body = [row for row in sheet.rows if row.number > top][:ROWS_SAMPLED]
    return best or (chosen or 0, kind.guess_columns(sheet, Row(0, []), body))


def _is_a_players_row(row: Row, above: Guess) -> bool:
    return any(cells.is_a_persons_name(row.cell(at)) for at in above.name_columns)


def _beats(later: Guess, earlier: Guess) -> bool:
    if not earlier.name_columns:
        return bool(later.name_columns) or later.weight > earlier.weight
    is_credible = later.is_plain and bool(later.name_columns)
    return is_credible and (later.weight > earlier.weight or not earlier.is_plain)
