"""Hold the hooks through which higher packages adjust an event's bookings after it changes."""

from collections.abc import Callable

from bookings.events.models import Event

ChangeHook = Callable[[Event], None]
_change_hooks: list[ChangeHook] = []


def register_change_hook(fitting: ChangeHook) -> None:
    _change_hooks.append(fitting)


def run_change_hooks(event: Event) -> None:
    """Run every hook for an event that has just changed.

    Call it with the event locked. It raises `Refused` if someone would lose a seat.
    """
    for fitting in _change_hooks:
        fitting(event)
