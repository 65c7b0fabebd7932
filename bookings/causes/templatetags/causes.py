"""Give other pages an event's cause and its sponsors."""

from collections.abc import Sequence
from itertools import cycle, islice
from time import time

from django import template

from bookings.causes.models import Sponsor
from bookings.causes.progress import progress_of
from bookings.events.models import Event

SHOWN_AT_ONCE = 6
SCREEN_SECONDS = 15  # `screen.js` fetches the big screen this often.

register = template.Library()
register.simple_tag(progress_of)


@register.simple_tag
def sponsors_of(event: Event) -> list[Sponsor]:
    return list(event.sponsors.all()) if event.has_cause else []


@register.filter
def in_turn(sponsors: Sequence[Sponsor], turn: int | None = None) -> Sequence[Sponsor]:
    """Return the few sponsors whose turn it is, on a table's card or else by the clock."""
    if len(sponsors) <= SHOWN_AT_ONCE:
        return sponsors
    turn = int(time() / SCREEN_SECONDS) if turn is None else turn - 1
    first = turn * SHOWN_AT_ONCE % len(sponsors)
    return list(islice(cycle(sponsors), first, first + SHOWN_AT_ONCE))
