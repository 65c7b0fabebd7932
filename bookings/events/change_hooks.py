"""Hold the hooks through which higher packages adjust an event's bookings after it changes."""

from collections.abc import Callable
from datetime import date

from bookings.events.models import Event

ChangeHook = Callable[[Event], None]
_change_hooks: list[ChangeHook] = []
DateHook = Callable[[Event, date], None]
_date_hooks: list[DateHook] = []


def register_change_hook(fitting: ChangeHook) -> None:
    _change_hooks.append(fitting)


def run_change_hooks(event: Event) -> None:
    """Run every hook for an event that has just changed.

    Call it with the event locked. It raises `Refused` if someone would lose a seat.
    """
    for fitting in _change_hooks:
        fitting(event)


def register_date_hook(following: DateHook) -> None:
    """Register a hook that is called with an event and its new date, before it moves there."""
    _date_hooks.append(following)


def run_date_hooks(event: Event, new_date: date) -> None:
    """Run every hook, if this is not the event's date on the venue's clock. It must be locked."""
    if new_date != event.local_start.date():
        for following in _date_hooks:
            following(event, new_date)
