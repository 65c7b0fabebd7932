"""Read the parameters that every preview of a spreadsheet takes from its request."""

import re
from collections.abc import Callable, Collection, Sequence

from django.http import HttpRequest, QueryDict

from bookings.rosters.layout import NOT_USED, Choices
from bookings.rosters.parameters import LONGEST_CELL
from core.sheets.limits import MAX_COLUMNS
from core.sheets.reading import Sheet
from core.ui.text import one_line

MOST_SKIPPED_SHOWN = 1000
CHOSEN = "chosen"  # With this in the query, it holds every choice, and none is recalled.
A_COLUMN = re.compile(r"column-([0-9]{1,3})")
A_CELL = re.compile(r"cell-([0-9]{1,7})-([0-9]{1,3})")
SWITCH = {"on": True, "off": False}

Query = list[tuple[str, str]]


def choices_in(query: QueryDict, kinds: Collection[str]) -> Choices:
    """Return the choices in a preview's query string. Anything that makes no sense is left out."""
    values = {name: str(query[name]) for name in query}
    columns = {
        int(found[1]): kind
        for name, kind in values.items()
        if (found := A_COLUMN.fullmatch(name)) and int(found[1]) < MAX_COLUMNS
        if kind in (NOT_USED, *kinds)
    }
    put_back = places_in(query.getlist("skip"))
    cells = {
        (int(found[1]), int(found[2])): text
        for name, typed in values.items()
        if (found := A_CELL.fullmatch(name)) and (text := one_line(typed)[:LONGEST_CELL])
        if int(found[1]) not in put_back and int(found[2]) < MAX_COLUMNS
    }
    return Choices(
        header=min(places_in([values.get("header", "")]), default=None),
        columns=columns,
        repeats_are_seats=SWITCH.get(values.get("repeats", "")),
        taken=frozenset(places_in(" ".join(query.getlist("take")).split()) - put_back),
        cells=cells,
        everyone_has_paid=SWITCH.get(values.get("paid", "")),
    )


def query_of(choices: Choices) -> Query:
    """Return the query that `choices_in` reads as these choices."""
    words = {value: word for word, value in SWITCH.items()}
    switches = {"repeats": choices.repeats_are_seats, "paid": choices.everyone_has_paid}
    return [
        (CHOSEN, "1"),
        *([] if choices.header is None else [("header", str(choices.header))]),
        *((f"column-{at}", kind) for at, kind in choices.columns.items()),
        *((name, words[value]) for name, value in switches.items() if value is not None),
        *([("take", " ".join(map(str, sorted(choices.taken))))] if choices.taken else []),
        *((f"cell-{row}-{at}", text) for (row, at), text in choices.cells.items()),
    ]


def sheet_asked_for(
    request: HttpRequest, sheets: Sequence[Sheet], guess: Callable[[Sequence[Sheet]], int]
) -> int:
    """Return the index of the sheet that the query string names, or else of the guessed one."""
    numbers, asked = [str(number) for number in range(len(sheets))], request.GET.get("sheet", "")
    return numbers.index(asked) if asked in numbers else guess(sheets)


def strangers_in(request: HttpRequest) -> set[int]:
    """Return the places of those who were shown as someone we know, and were unticked."""
    return places_in(request.POST.getlist("guessed")) - places_in(request.POST.getlist("same"))


def places_in(posted: list[str]) -> set[int]:
    """Return the posted values that are places in a list, as numbers."""
    return {int(each) for each in posted if each.isdecimal() and len(each) < 9}
