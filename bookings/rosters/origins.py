"""Remember where each imported seat came from, and find what has become of it here."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import NamedTuple
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _

from bookings.events.models import Event
from bookings.reservations.models import Booking, PaidBy, Ticket
from bookings.rosters.models import MARK_LENGTH, ImportChoices, Origin
from bookings.rosters.roster import Listed
from core.crypto import digest
from core.players.names import name_key, search_key

REMEMBERED_FOR = timedelta(days=30)  # After the night.
HAS_GUESTS = "has_guests"  # Among the details: her list had a column for the size of her party.


class Marks(NamedTuple):
    """These stand for what a list says about who someone is. What it does not say is ""."""

    order: str
    name: str
    plain_name: str
    email: str


class GuestSeat(NamedTuple):
    """This is a guest as the last list had her."""

    name: str  # A mark, or "" if she had no name.
    ticket: Ticket | None  # It is None if her seat has been given up here.
    is_imported: bool  # An import made the seat, so an import may take it away.


@dataclass(frozen=True, slots=True, eq=False)
class Earlier:
    """This is a party of an earlier list, with what it has here now."""

    origin: Origin
    booking: Booking
    ticket: Ticket | None
    guests: Sequence[GuestSeat]

    @property
    def marks(self) -> Marks:
        each = self.origin
        return Marks(each.order, each.name, each.plain_name, each.email)

    @property
    def imported_guests(self) -> list[Ticket]:
        """Return the guests' seats that an import made, and may still take away."""
        seats = [each.ticket for each in self.guests if each.ticket and each.is_imported]
        return [each for each in seats if not is_in_use(each)]

    @property
    def is_handed_on(self) -> bool:
        key = mark(self.booking.event_id, self.ticket.former_key) if self.ticket else ""
        return self.booking.is_active and bool(self.ticket) and key != self.origin.former_key

    @property
    def why_gone(self) -> str:
        """Return why she no longer has her seat, or "" if she has it."""
        if self.ticket and self.ticket.player.is_erased:
            return _("She had her details erased here")
        if self.is_handed_on and self.ticket:
            return _("She handed her seat on to %(name)s") % {"name": self.ticket.player.name}
        return "" if self.ticket and self.booking.is_active else _("Her seat was canceled here")


def mark(event_id: UUID, text: str) -> str:
    """Return a hash that recognizes a text at this one event, or "" for no text."""
    return digest(f"{event_id} {text}")[:MARK_LENGTH] if text else ""


def marks_of(event: Event, entry: Listed) -> Marks:
    texts = (entry.order, name_key(entry.name), search_key(entry.name), entry.email)
    return Marks(*(mark(event.pk, each) for each in texts))


def earlier_parties(event: Event, bookings: Iterable[Booking]) -> list[Earlier]:
    """Return the earlier lists' parties in these bookings, latest first. Prefetch their players.

    A booking that release 0.1.0 imported has no origin, and is taken to be as its list had it.
    """
    by_id = {each.pk: each for each in bookings}
    origins = [each for each in event.origins.order_by("-pk") if each.booking_id in by_id]
    remembered = {each.booking_id for each in origins}
    origins += [_as_booked(e) for e in by_id.values() if e.imported and e.pk not in remembered]
    parties = [_with_its_seats(each, by_id[each.booking_id]) for each in origins]
    return [each for each in parties if not (each.origin.is_closed and each.why_gone)]


def origin_of(
    entry: Listed, ticket: Ticket, guests: Iterable[GuestSeat], earlier: Earlier | None = None
) -> Origin:
    """Return the unsaved origin of a party that is being imported, in place of any earlier one."""
    booking, before = ticket.booking, earlier.origin if earlier else Origin()
    marks = marks_of(booking.event, entry)
    has_guests = {HAS_GUESTS: "yes"} if replace(entry, guests=()).says_her_guests else {}
    is_hers = not earlier or not earlier.is_handed_on or ticket.player.name_key == entry.identity[0]
    return Origin(
        event_id=booking.event_id,
        booking=booking,
        ticket=ticket.pk,
        former_key=mark(booking.event_id, ticket.former_key) if is_hers else before.former_key,
        order=marks.order or before.order,
        name=marks.name,
        plain_name=marks.plain_name,
        email=marks.email if entry.says_her_address else before.email,
        guests=[[name, seat and str(seat.pk), is_imported] for name, seat, is_imported in guests],
        details=before.details | detail_marks(booking.event_id, entry) | has_guests,
    )


def detail_marks(event_id: UUID, entry: Listed) -> dict[str, str]:
    """Return the mark of each detail that a list gives and that could also be changed here."""
    return {kind: mark(event_id, text) for kind, text in entry.details.items()}


def is_in_use(ticket: Ticket) -> bool:
    """Return whether a seat is checked in or was paid for here, so that no list may take it."""
    is_paid_here = ticket.paid is not None and ticket.paid_by != PaidBy.ELSEWHERE
    return ticket.checked_in_at is not None or is_paid_here or ticket.part_paid > 0


def forget_old_imports() -> None:
    """Delete what is remembered of the lists for nights that are long over."""
    long_ago = timezone.now() - REMEMBERED_FOR
    for model in (Origin, ImportChoices):
        model.objects.filter(event__starts_at__lt=long_ago).delete()


def _as_booked(booking: Booking) -> Origin:
    own, *guests = booking.tickets.all()
    seats = [
        GuestSeat("" if each.unnamed else mark(booking.event_id, each.player.name_key), each, True)
        for each in guests
    ]
    origin = origin_of(Listed(0, booking.name, booking.email), own, seats)
    origin.former_key = ""
    return origin


def _with_its_seats(origin: Origin, booking: Booking) -> Earlier:
    tickets = {str(each.pk): each for each in booking.tickets.all()}
    guests = [GuestSeat(name, tickets.get(pk), is_ours) for name, pk, is_ours in origin.guests]
    return Earlier(origin, booking, tickets.get(str(origin.ticket)), guests)
