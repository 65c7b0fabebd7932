"""Store bookings, their tickets, purchases and takings, and the messages that staff send."""

from bookings.reservations.models.bookings import (
    ACTIVE,
    ANSWER_LENGTH,
    AWAITING_A_YES,
    HOLDING_STOCK,
    NOTE_LENGTH,
    SEATED,
    SETTLED_WITHOUT_MONEY,
    STANDING,
    TABLE_LENGTH,
    Booking,
    KeptSeats,
    PaidBy,
    Status,
    Ticket,
    TicketQuerySet,
)
from bookings.reservations.models.messages import MESSAGE_LENGTH, SUBJECT_LENGTH, Audience, Message
from bookings.reservations.models.money import FormerBooker, Purchase, Taking

__all__ = [
    "ACTIVE",
    "ANSWER_LENGTH",
    "AWAITING_A_YES",
    "HOLDING_STOCK",
    "MESSAGE_LENGTH",
    "NOTE_LENGTH",
    "SEATED",
    "SETTLED_WITHOUT_MONEY",
    "STANDING",
    "SUBJECT_LENGTH",
    "TABLE_LENGTH",
    "Audience",
    "Booking",
    "FormerBooker",
    "KeptSeats",
    "Message",
    "PaidBy",
    "Purchase",
    "Status",
    "Taking",
    "Ticket",
    "TicketQuerySet",
]
