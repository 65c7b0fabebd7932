"""Take a payment at the door, and settle what becomes of any part that is more than is owed."""

from enum import StrEnum
from uuid import UUID

from django.db import transaction

from bookings.events.movements import Method
from bookings.reservations.models import Booking
from bookings.reservations.sales import take_with_gift
from bookings.reservations.takings import check_stands, locked, take_money
from core.accounts.models import User


class Rest(StrEnum):
    """This is what is done with the part of a payment that is more than is owed."""

    CHANGE = "change"  # It is handed straight back, and so is never recorded.
    GIFT = "gift"
    OWED_BACK = "owed_back"


class Overpaid(Exception):
    """Nothing was recorded, because the payment is `over` what is owed and nobody has said why."""

    def __init__(self, over: int) -> None:
        super().__init__(over)
        self.over = over


@transaction.atomic
def take_payment(
    booking: Booking,
    amount: int,
    method: Method,
    *,
    id: UUID,
    rest: tuple[Rest, int] | None = None,
    by: User,
) -> tuple[int, int]:
    """Record a payment, and return how much was recorded and how much of it was over.

    If it is more than is owed, raise `Overpaid` unless `rest` is a choice for that very excess.
    """
    booking = locked(booking)
    check_stands(booking)
    over = max(amount - booking.owed, 0)
    choice, agreed = rest or (None, 0)
    if over and agreed != over:
        raise Overpaid(over)
    if over and choice is Rest.GIFT:
        take_with_gift(booking, amount, over, method, id=id, by=by)
        return amount, over
    if choice is Rest.CHANGE:
        amount -= over
    take_money(booking, amount, method, id=id, by=by)
    return amount, over
