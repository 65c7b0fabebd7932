"""Find out what money an event has taken. Payments are a higher package, and register here."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from django.apps import apps

from bookings.events.models import Event
from bookings.events.movements import Movement
from core.ui.money import format_money


@dataclass(frozen=True, slots=True)
class Paid:
    """This says what has been paid for some events' seats."""

    anything: bool  # Even if it has gone back since.
    to_refund: Counter[str]  # What canceling them would send back to cards, by currency.


PaidCounter = Callable[[Sequence[Event]], Paid]
_paid_counters: list[PaidCounter] = []
RefundedCounter = Callable[[Sequence[Event]], int]
_refunded_counters: list[RefundedCounter] = []


def register_paid_counter(counting: PaidCounter) -> None:
    _paid_counters.append(counting)


def register_refunded_counter(counting: RefundedCounter) -> None:
    _refunded_counters.append(counting)


def has_moved_money(event: Event) -> bool:
    """Return whether any money has been taken or paid out for the event."""
    kinds = (each for each in apps.get_models() if issubclass(each, Movement))
    return any(each._default_manager.filter(event=event).exists() for each in kinds) or any(
        counting([event]).anything for counting in _paid_counters
    )


def parties_to_pay_again(events: Sequence[Event]) -> int:
    """Return how many parties were refunded for these nights, and owe again if they are on."""
    return sum(counting(events) for counting in _refunded_counters)


def refunds_in_words(events: Sequence[Event]) -> str:
    """Return the sum that canceling these events of one venue would refund, or "" for none."""
    sums = sum((counting(events).to_refund for counting in _paid_counters), Counter[str]())
    return " + ".join(
        format_money(amount, Event(venue=events[0].venue, currency=currency))
        for currency, amount in sorted(sums.items())
    )
