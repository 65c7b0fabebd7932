"""Describe what someone asks to book."""

import json
from dataclasses import astuple, dataclass, field, replace

from bookings.events.models import MAX_PARTY
from bookings.reservations.orders import (
    Order,
)
from core.crypto import digest
from core.players.models import NAME_LENGTH
from core.players.names import GUEST_OF

MAX_GUESTS = MAX_PARTY - 1


@dataclass(frozen=True, slots=True)
class Party:
    """A party is what someone asks to book: herself, her guests, her answers and her order."""

    name: str
    email: str
    guests: tuple[str, ...] = ()  # A guest whose name comes later is "".
    answers: tuple[tuple[str, str], ...] = ()
    note: str = ""
    order: Order = field(default_factory=Order)
    # To the questions that are asked of each guest: the booker's answers, and then her guests'.
    guest_answers: tuple[tuple[tuple[str, str], ...], ...] = ()

    @property
    def seats(self) -> int:
        return 1 + len(self.guests)

    @property
    def digest(self) -> str:
        """Return a hash that tells a repeated request from a changed one."""
        *asked, order, guest_answers = astuple(self)
        asked += [each for each in (order, guest_answers) if any(each)]
        return digest(json.dumps(asked, default=str))

    def answers_for(self, position: int) -> dict[str, str]:
        """Return what one person answered to the questions that are asked of each guest."""
        hers = self.guest_answers[position] if position < len(self.guest_answers) else ()
        return {question: answer for question, answer in hers if answer}

    def filling(self, seats: int) -> "Party":
        """Return the party with unnamed guests in the rest of this many seats."""
        return replace(self, guests=self.guests + ("",) * (seats - self.seats))


def guest_of(name: str) -> str:
    """Return the name that stands in for an unnamed guest, such as "Guest of Ana"."""
    return (GUEST_OF % {"name": name})[:NAME_LENGTH].strip()
