"""Choose which guests leave a party, and take them off it."""

from collections.abc import Sequence

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from bookings.reservations import log_actions
from bookings.reservations.late_cancellations import was_canceled_late
from bookings.reservations.models import Booking, Ticket
from core.accounts.models import User
from core.audit.recording import record
from core.players.matching import forget_if_unused
from core.refusal import Refused


def guests_beyond(booking: Booking, seats: int) -> list[Ticket]:
    """Return the guests that a party loses to fit these seats: unnamed first, then the latest."""
    guests = booking.tickets.filter(position__gt=0).order_by("-unnamed", "-position")
    return list(guests[: max(booking.seats - seats, 0)])


def guests_seated_elsewhere(booking: Booking) -> list[Ticket]:
    """Return the guests of a late cancellation who now have another seat."""
    if not was_canceled_late(booking):
        return []
    others = Ticket.objects.active().filter(booking__event=booking.event)
    guests = booking.tickets.filter(position__gt=0, unnamed=False).select_related("player")
    return [each for each in guests if _has_a_seat(each, others)]


def drop_guests_seated_elsewhere(booking: Booking, by: User | None) -> list[Ticket]:
    """Take those guests off a booking that is about to be restored, and return them.

    Their own bookings are never touched, since the booker may cancel again. Call this with the
    event locked.
    """
    leaving = guests_seated_elsewhere(booking)
    paying = Ticket.objects.at_the_checkout().filter(booking__event=booking.event)
    if guest := next((each for each in leaving if _has_a_seat(each, paying)), None):
        reason = _(
            "Nothing was changed, because %(name)s has started to pay for a seat of her own. "
            "Ask her to finish or to go back from the payment page, and then try again."
        )
        raise Refused("already_booked", reason % {"name": guest.player.name})
    shrink_canceled_party(booking, leaving, by)
    return leaving


def _has_a_seat(guest: Ticket, among: QuerySet[Ticket]) -> bool:
    """Return whether a guest has one of these tickets. A first name matches only a walk-in."""
    has_her_name = Q(player__name_key=guest.player.name_key)
    if len(guest.player.name.split()) < 2:
        has_her_name &= Q(booking__walked_in=True)
    return among.filter(Q(player=guest.player_id) | has_her_name).exists()


def shrink_canceled_party(booking: Booking, guests: Sequence[Ticket], by: User | None) -> None:
    """Take guests off a party that holds no seats, so there are none to offer and no mail."""
    if guests:
        remove_guests(booking, guests, by)
        booking.seats -= len(guests)
        booking.save(update_fields=["seats"])


def remove_guests(booking: Booking, tickets: Sequence[Ticket], by: User | None) -> None:
    """Delete guests' tickets, and log it. The caller saves the party's new size."""
    for ticket in tickets:
        ticket.delete()
        if ticket.unnamed or not by:  # The log names a guest whom staff remove.
            forget_if_unused(ticket.player)
    guests = [log_actions.A_GUEST.of() if each.unnamed else each for each in tickets]
    record(by, log_actions.SHRANK, booking, name=booking, count=len(tickets), guests=guests)
