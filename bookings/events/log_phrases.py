"""Make the parts of the log's sentences that name an event, or say how its plan changed."""

from collections.abc import Iterable

from bookings.events import log_actions as log
from bookings.events.models import Event, Status
from bookings.events.plan import Plan
from core.audit.actions import Money, Phrase


def night_phrase(event: Event) -> Phrase:
    """Return the words that name an event by its title and day, as they are now."""
    return log.NIGHT.of(title=event.title, day=event.local_start.date())


def change_phrases(before: Plan, after: Plan, names: Iterable[str]) -> list[Phrase]:
    """Return a phrase for the change to each of these fields."""
    return [_change_phrase(before, after, name) for name in names]


def _change_phrase(before: Plan, after: Plan, name: str) -> Phrase:
    if name == "status":
        return (log.UNPUBLISHED if after.status == Status.DRAFT else log.PUBLISHED).of()
    if name in log.NEW_SETTING:
        return log.NEW_SETTING[name].of()
    old, new = (
        Money(each.price, each.currency) if name == "price" else getattr(each, name)
        for each in (before, after)
    )
    return log.NEW_VALUE[name].of(old=old, new=new)
