"""Tell staff how a booking stands after they have changed it."""

from collections.abc import Sequence

from django.http import HttpRequest
from django.utils.translation import gettext as _

from bookings.reservations.access import refund_words
from bookings.reservations.bills import spent_words
from bookings.reservations.late_cancellations import new_bookings
from bookings.reservations.models import Booking, Status, Ticket
from core.ui.money import format_money


def status_message(request: HttpRequest, booking: Booking, seats_before: int = 0) -> str:
    """Say how a booking stands, and what became of its money and of the night's seats."""
    sentences: dict[str, str] = {
        Status.CONFIRMED: _("%(name)s is booked."),
        Status.WAITING: _("There is no room, so %(name)s is on the waitlist."),
        Status.OFFERED: _("%(name)s has an offer."),
        Status.HELD: _("A seat is kept for %(name)s."),
        Status.CANCELLED: _("%(name)s’s booking is canceled. You can restore it below."),
        Status.EXPIRED: _("%(name)s’s offer has run out."),
        Status.SUPPORTER: _("%(name)s is a supporter, and has no seat."),
    }
    money = refund_words(request, booking)
    if not money and booking.has_card_money and not booking.is_active:
        money.append(_("Its card payment follows the venue’s refund terms."))
    event = booking.event
    if booking.to_give_back:
        amount = format_money(booking.to_give_back, event)
        money.append(_("The door has %(amount)s to give back.") % {"amount": amount})
    if not booking.stands:
        money += spent_words(booking)
    if booking.status == Status.CANCELLED and _is_in_the_game(booking):
        money.append(_("The game still seats her party. Change that under Players and seats."))
    if booking.is_confirmed and _is_in_the_game(booking, playing=False):
        money.append(
            _("Someone in her party is out of the game. Put her back under Players and seats.")
        )
    if seats_before not in (0, event.seats):
        money.append(_("The night now has %(seats)s seats.") % {"seats": event.seats})
    return " ".join([sentences[booking.status] % {"name": booking.name}, *money])


def _is_in_the_game(booking: Booking, *, playing: bool = True) -> bool:
    """Return whether anyone in the party is still playing in its night, or else has left it."""
    return booking.tickets.filter(
        player__entrances__night=booking.event_id,
        player__entrances__night__status="playing",
        player__entrances__playing=playing,
    ).exists()


def return_words(booking: Booking, left: Sequence[Ticket]) -> list[str]:
    """Return sentences on who in a restored party has another seat, given the guests who left."""
    twice = _(
        "That name is now on the list twice. If both are her, keep the booking that "
        "is checked in, or else the one that is paid for."
    )
    has_left = _(
        "%(name)s has another seat, and has left this party. If she has yet to pay, and "
        "this party paid for her, you can make that seat free."
    )
    about_guests = [has_left % {"name": each.player.name} for each in left]
    return [twice, *about_guests] if new_bookings(booking) else about_guests


def free_words(booking: Booking) -> str:
    """Return whether a party whose seats were made free has anything left to pay, in words."""
    if booking.owed:
        return _("Her seats are free. The rest of her bill is still to pay.")
    return _("Her party has nothing more to pay.")
