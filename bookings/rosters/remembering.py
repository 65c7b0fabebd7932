"""Remember the choices that staff made about a list, and make them again for the next one."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bookings.events.models import Event
from bookings.rosters.guessing import NO_CHOICES, Reading
from bookings.rosters.headings import ANSWER, ColumnKind, words_of
from bookings.rosters.layout import ROWS_ABOVE_HEADINGS, Choices, Layout
from bookings.rosters.models import ImportChoices
from bookings.rosters.origins import mark
from bookings.rosters.reading import guess_layout, guess_sheet, read_guest_list, roster_of
from core.players.names import name_key
from core.sheets.reading import Row, Sheet

# A row is the same row although these change in it.
PASSING = (ColumnKind.PAID, ColumnKind.TABLE)


@dataclass(frozen=True, slots=True)
class Remembered:
    """This is what staff chose for the last list like this one."""

    choices: Choices = NO_CHOICES
    mail: bool = False
    pk: int | None = None


def usual_sheet(event: Event, sheets: Sequence[Sheet]) -> int:
    """Return the index of the sheet that was imported last time, or else of the guessed one."""
    places = {mark(event.pk, sheet.name): at for at, sheet in enumerate(sheets)}
    names = event.import_choices.order_by("-pk").values_list("sheet", flat=True)
    earlier = [places[name] for name in names if name in places]
    return earlier[0] if earlier else guess_sheet(sheets)


def recall(event: Event, sheet: Sheet) -> Remembered:
    """Return the choices that were made for the latest list with mostly the same headings."""
    for earlier in event.import_choices.order_by("-pk"):
        if (header := _header_in(event, sheet, earlier)) is None:
            continue
        places = _places(event, Layout(header).headings(sheet), earlier)
        kinds = {"", *ColumnKind.values, *(ANSWER + each for each in event.questions)}
        columns = {
            places[int(at)]: kind
            for at, kind in earlier.columns.items()
            if int(at) in places and kind in kinds
        }
        choices = Choices(header, columns, earlier.repeats_are_seats)
        layout = read_guest_list(sheet, choices).layout
        rows, items = _row_marks(event, sheet, layout), _rows_by_item(event, sheet, layout)
        taken = {row for item in items.keys() & earlier.taken for row in items[item]}
        numbers = {row_mark: number for number, row_mark in rows.items()}
        choices = replace(
            choices,
            taken=frozenset({*taken, *(numbers[e] for e in earlier.taken if e in numbers)}),
            cells={
                (numbers[row], places[at]): text
                for row, at, text in earlier.cells
                if row in numbers and at in places
            },
            everyone_has_paid=earlier.everyone_has_paid,
        )
        return Remembered(choices, earlier.mail, earlier.pk)
    return Remembered(Choices(repeats_are_seats=_were_repeats_seats(event, sheet) or None))


def remember(event: Event, sheet: Sheet, reading: Reading, *, mail: bool) -> None:
    """Store the choices of a reading, in place of those for the last such list.

    `sheet` is as it was uploaded, without the cells that were typed again.
    """
    choices, layout = reading.choices, reading.layout
    rows = _row_marks(event, sheet, layout)
    seats = [
        item for item, its in _rows_by_item(event, sheet, layout).items() if its <= choices.taken
    ]
    top = layout.headings(sheet) if layout.header else next(iter(sheet.rows), Row(0, []))
    event.import_choices.filter(pk=recall(event, sheet).pk or 0).delete()
    event.import_choices.create(
        sheet=mark(event.pk, sheet.name),
        headings=_heading_marks(event, top, sheet.width),
        has_headings=layout.header > 0,
        columns=dict(choices.columns),
        taken=[*seats, *(rows[number] for number in choices.taken if number in rows)],
        cells=[[rows[row], at, text] for (row, at), text in choices.cells.items() if row in rows],
        repeats_are_seats=choices.repeats_are_seats,
        everyone_has_paid=choices.everyone_has_paid,
        mail=mail,
    )


def _header_in(event: Event, sheet: Sheet, earlier: ImportChoices) -> int | None:
    """Return the row with an earlier list's headings, 0 if both have none, or else None."""
    theirs = set(earlier.headings) - {""}
    for row in sheet.rows[: ROWS_ABOVE_HEADINGS if earlier.has_headings else 1]:
        hers = set(_heading_marks(event, row)) - {""}
        if 3 * len(hers & theirs) >= 2 * len(hers | theirs) > 0:
            return row.number if earlier.has_headings else 0
    is_alike = not earlier.has_headings and sheet.width == len(earlier.headings) > 1
    return 0 if is_alike and not guess_layout(sheet).header else None


def _places(event: Event, header: Row, earlier: ImportChoices) -> dict[int, int]:
    """Return where each column of an earlier list is now."""
    now = {each: at for at, each in enumerate(_heading_marks(event, header)) if each}
    return {
        at: now.get(each, at)
        for at, each in enumerate(earlier.headings)
        if each in now or not (each and earlier.has_headings)
    }


def _heading_marks(event: Event, row: Row, width: int = 0) -> list[str]:
    words = [words_of(row.cell(at)) for at in range(max(width, len(row.cells)))]
    return [each and mark(event.pk, each) for each in _numbered(words)]


def _row_marks(event: Event, sheet: Sheet, layout: Layout) -> dict[int, str]:
    """Return a mark for each row, by its number. It is of the cells that say who is coming."""
    telling = [
        at
        for at, kind in layout.columns.items()
        if kind in ColumnKind.values and kind not in PASSING
    ]
    texts = [
        repr(sorted(map(row.cell, telling)) if telling else list(row.cells)) for row in sheet.rows
    ]
    marks = (mark(event.pk, each) for each in _numbered(texts))
    return dict(zip((row.number for row in sheet.rows), marks, strict=True))


def _rows_by_item(event: Event, sheet: Sheet, layout: Layout) -> dict[str, set[int]]:
    """Return the rows that would be skipped as no seat, by the mark of what they sign up for."""
    rows = defaultdict(set)
    if layout.holding(ColumnKind.ITEM):
        for each in roster_of(sheet, replace(layout, taken=frozenset())).skipped:
            if each.item:
                rows[mark(event.pk, each.item)].add(each.row)
    return rows


def _numbered(texts: Sequence[str]) -> list[str]:
    """Number each text that is not empty, so that the second "Name" differs from the first."""
    seen, numbered = Counter[str](), []
    for text in texts:
        seen[text] += 1
        numbered.append(text and f"{text} {seen[text]}")
    return numbered


def _were_repeats_seats(event: Event, sheet: Sheet) -> bool:
    """Return whether the imported bookings show that a list's repeated names were seats.

    That tells where its headings have changed, and where release 0.1.0 imported it.
    """
    old = event.bookings.filter(imported=True)
    sizes = {(name_key(name), seats) for name, seats in old.values_list("name", "seats")}
    if not sizes:
        return False
    layout = guess_layout(sheet)
    once, as_seats = (
        sum((each.identity[0], each.seats) in sizes for each in roster_of(sheet, way).entries)
        for way in (layout, replace(layout, repeats_are_seats=True))
    )
    return as_seats > once
