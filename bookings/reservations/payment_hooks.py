"""Define what reservations need from card payments, a higher package that registers here."""

from collections import Counter
from collections.abc import Sequence
from typing import Protocol
from uuid import UUID

from django.db.models import QuerySet

from bookings.events.models import Event
from bookings.reservations.models import Booking

CODE_LENGTH = 30
HOLD_COOKIE = "paying"  # It has her ticket's key, so that the event's page can lead her back.


class Checkout(Protocol):
    """A checkout is a payment that the booker has been sent to make."""

    url: str  # At Stripe. Empty once there is nothing to pay.

    def get_absolute_url(self) -> str:
        """Return where her browser goes next."""


class PaymentProvider(Protocol):
    """A payment provider takes and refunds card payments for bookings."""

    def check_code(self, event: Event, code: str, network: str, seats: int) -> None:
        """Refuse a promo code that will not do, before any seat is held."""

    def has_codes(self, event: Event) -> bool:
        """Return whether any promo code can be used for this event."""

    def apply_code(self, booking: Booking, code: str) -> None:
        """Take a promo code's discount off her unpaid seats. Call with the event locked."""

    def remove_code(self, booking: Booking) -> None:
        """Put her unpaid seats back to their prices before a code. Call with the event locked."""

    def price_with_code(self, event: Event, code: str, prices: Sequence[int]) -> list[int]:
        """Return what seats at these prices would cost with a promo code."""

    def check_out(
        self, booking: Booking, *, code: str = "", extra: int = 0, id: UUID | None = None
    ) -> Checkout | None:
        """Start a checkout for what she owes, or for `extra` seats.

        It calls Stripe, so hold no lock.
        """

    def back_out(self, booking: Booking) -> None:
        """End her checkout, unless it turns out to be paid. It calls Stripe, so hold no lock."""

    def readdress(self, booking: Booking, former_key: str) -> None:
        """Give her payments her corrected name or address. She is still the one who paid."""

    def hand_back(self, booking: Booking) -> None:
        """Give a booker the payments that she made before she handed this booking on."""

    def paid_by_earlier_bookers(self, booking: Booking) -> set[UUID]:
        """Return the purchases that someone paid for by card before she handed the booking on."""

    def kept_for(self, booking: Booking, kind: int | None = None) -> int:
        """Return the money kept after the cut-off that would go toward a purchase, or a seat."""

    def seats_kept(self, booking: Booking) -> int:
        """Return how many seats a party gave up without a refund, and has not added again."""

    def with_kept_money(self, bookings: QuerySet[Booking]) -> QuerySet[Booking]:
        """Return those of these bookings that have kept money which could pay for something."""

    def money_words(self, booking: Booking) -> list[str]:
        """Return sentences on what is refunded, and what is not."""

    def refunds_so_far(self, booking: Booking) -> Counter[str]:
        """Return all that is refunded or kept, each sum under a sentence that lacks its amount."""

    def why_she_owes(self, booking: Booking) -> list[str]:
        """Return sentences that say why a party must pay again, or none if it need not."""

    def sync_with_seats(self, booking: Booking) -> None:
        """Bring her money into line with her seats. Call with the event locked."""


_providers: list[PaymentProvider] = []


def register_payment_provider(provider: PaymentProvider) -> None:
    _providers[:] = [provider]


def payment_provider() -> PaymentProvider:
    """Return the provider that is registered."""
    return _providers[0]
