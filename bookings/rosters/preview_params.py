"""Read the parameters that every preview of a spreadsheet takes from its request."""

from collections.abc import Callable, Sequence

from django.http import HttpRequest

from core.sheets.reading import Sheet

MOST_SKIPPED_SHOWN = 1000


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
