"""Store Stripe accounts, promo codes, card payments, refunds and disputes."""

from bookings.payments.models.accounts import MOST_REFUND_HOURS, PROBLEM_LENGTH, Account
from bookings.payments.models.payments import (
    STRIPE_ID,
    TOTAL_AMOUNT,
    UNDECIDED,
    Payment,
    PaymentLine,
    PaymentQuerySet,
)
from bookings.payments.models.promos import Promo, PromoSeat
from bookings.payments.models.refunds import CAN_BE_UNDONE, NO_FUNDS, Dispute, Reason, Refund

__all__ = [
    "CAN_BE_UNDONE",
    "MOST_REFUND_HOURS",
    "NO_FUNDS",
    "PROBLEM_LENGTH",
    "STRIPE_ID",
    "TOTAL_AMOUNT",
    "UNDECIDED",
    "Account",
    "Dispute",
    "Payment",
    "PaymentLine",
    "PaymentQuerySet",
    "Promo",
    "PromoSeat",
    "Reason",
    "Refund",
]
