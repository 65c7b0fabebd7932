"""Hooks through which higher packages adjust an event's bookings after the event has changed."""

from collections.abc import Callable

from bookings.events.models import Event

ChangeHook = Callable[[Event], None]
_change_hooks: list[ChangeHook] = []


def register_change_hook(fitting: ChangeHook) -> None:
    _change_hooks.append(fitting)


def run_change_hooks(event: Event) -> None:
    """Call with the event locked, once it has changed. Refused if someone would lose a seat."""
    for fitting in _change_hooks:
        fitting(event)
