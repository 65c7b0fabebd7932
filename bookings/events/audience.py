"""Count who hears when events move or are canceled.

Reservations are a higher package, so they register their counter here.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from uuid import UUID

from bookings.events.models import Event
from core.mail.delivery import mail_is_set_up


@dataclass(frozen=True, slots=True)
class Audience:
    """An audience is the people who have booked, are waiting or are invited. Each counts once."""

    mailed: int = 0
    not_mailed: int = 0

    @property
    def size(self) -> int:
        return self.mailed + self.not_mailed


AudienceCounter = Callable[[Sequence[Event]], Audience]
_audience_counters: list[AudienceCounter] = []
DigestHook = Callable[[Event, str], list[UUID]]
_digest_hooks: list[DigestHook] = []


def register_audience_counter(counting: AudienceCounter) -> None:
    """Register a hook that counts some events' bookers, with an email address and without."""
    _audience_counters.append(counting)


def audience_of(events: Sequence[Event]) -> Audience:
    counts = [counting(events) for counting in _audience_counters] if events else []
    mailed = sum(each.mailed for each in counts) if mail_is_set_up() else 0
    return Audience(mailed, sum(each.size for each in counts) - mailed)


def register_digest_hook(digesting: DigestHook) -> None:
    """Register a hook that tells some bookers of an event's news in one mail for many dates.

    It gets the event and the site's address, and returns the ids of the bookings that it covers.
    """
    _digest_hooks.append(digesting)


def queue_digests(event: Event, site: str) -> list[UUID]:
    """Run every digest hook, and return the bookings that need no mail about this date alone."""
    return [pk for digesting in _digest_hooks for pk in digesting(event, site)]
