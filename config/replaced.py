"""Keep the released functions whose successors take other arguments.

`core/former_names` points here.
"""

from typing import Any, cast

from bookings.reservations.models import Booking
from bookings.reservations.payment_hooks import PaymentProvider, register_payment_provider


def takes_cards(till: object) -> None:
    """Register a payment provider that has the methods of release 0.1.0."""
    register_payment_provider(cast(PaymentProvider, _FormerProvider(till)))


class _FormerProvider:
    def __init__(self, till: Any) -> None:
        self._till = till

    def __getattr__(self, name: str) -> Any:
        return getattr(self._till, name)

    def sync_with_seats(self, booking: Booking) -> None:
        self._till.square(booking)
