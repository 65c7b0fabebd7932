"""Show a long list a page at a time, and search it by name."""

from collections.abc import Sequence
from typing import TypeVar

from django.core.paginator import Page, Paginator
from django.http import HttpRequest

from core.ui.text import one_line

Item = TypeVar("Item")
LONGEST_SEARCH = 200


def page_of(
    request: HttpRequest, items: Sequence[Item], size: int, showing: int = 0
) -> "Page[Item]":
    """Return the page that is asked for, or else the one that has the item at index `showing`."""
    return Paginator(items, size).get_page(request.GET.get("page", showing // size + 1))


def searched_for(request: HttpRequest) -> str:
    """Return what was typed into `ui/search.html`."""
    return one_line(request.GET.get("name", "")[:LONGEST_SEARCH])
