"""Provides the filters for the button that undoes the end of a night."""

from django import template

from games.paper.reopening import can_reopen, ending_mark

register = template.Library()
register.filter(can_reopen)
register.filter(ending_mark)


@register.filter
def beside(ones: list[object], others: list[object]) -> list[tuple[object, object]]:
    """Pair the items of two lists of the same length."""
    return list(zip(ones, others, strict=True))
