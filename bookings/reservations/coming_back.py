"""Let someone who canceled after the cut-off get her booking back, and not pay a second time."""

from collections import defaultdict
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from bookings.events.capacity import occupancy_of
from bookings.events.models import Event
from bookings.reservations.booking import reinstate
from bookings.reservations.finding import parties_called
from bookings.reservations.models import ACTIVE, Booking, PaidBy, Status, Ticket
from bookings.reservations.party_changes import remove_guests
from bookings.reservations.payment_hooks import payment_provider
from bookings.reservations.waitlist import lock_booking
from core.accounts.models import User
from core.players.names import name_key
from core.refusal import Refused

MOST_SHOWN = 3  # At the door, for the letters typed so far.


def paid_and_canceled(booking: Booking) -> bool:
    """Return whether a booking was canceled after the cut-off, and has not been made again."""
    return (
        booking.status == Status.CANCELLED
        and _canceled_late(booking.event).filter(pk=booking.pk).exists()
        and not new_bookings(booking)
    )


def is_listed_elsewhere(booking: Booking) -> bool:
    """Return whether a booking was canceled after the cut-off, and its name is in another party."""
    is_canceled = booking.status == Status.CANCELLED
    is_late = is_canceled and _canceled_late(booking.event).filter(pk=booking.pk).exists()
    return is_late and bool(new_bookings(booking))


def seats_to_get_back(booking: Booking) -> int:
    """Return how many seats the booker of such a booking could get back by herself now."""
    if not (paid_and_canceled(booking) and booking.own_ticket.rebooking_url):
        return 0
    return max(min(booking.seats, occupancy_of(booking.event).left), 0)


def booking_to_get_back(event: Event, name: str, email: str | None = None) -> Booking | None:
    """Return the booking that was paid for and canceled under this name, and any given address."""
    hers = (
        each
        for each in _canceled_late(event)
        if name_key(each.name) == name_key(name) and email in (None, each.email)
    )
    active = Ticket.objects.active().filter(booking__event=event)
    return next((e for e in hers if not active.filter(player=e.own_ticket.player_id)), None)


def late_cancelers(event: Event, typed: str) -> list[Booking]:
    """Return the first few parties with a typed name that paid and canceled.

    Someone who has a new booking is left out once its seats are paid for or free.
    """
    canceled = list(_canceled_late(event)) if typed else []
    called = parties_called(event, typed) if canceled else set()
    found = (each for each in canceled if each.pk in called)
    return [each for each in found if all(map(owes_for_a_seat, new_bookings(each)))][:MOST_SHOWN]


def owes_for_a_seat(booking: Booking) -> bool:
    return any(each.due for each in booking.tickets.all())


def new_bookings(canceled: Booking) -> list[Booking]:
    """Return the other active bookings in which someone has the name of this one's booker."""
    active = canceled.event.bookings.filter(status__in=ACTIVE).exclude(pk=canceled.pk)
    return list(active.filter(tickets__player__name_key=name_key(canceled.name)).distinct())


def get_ready_to_return(booking: Booking, by: User | None) -> list[str]:
    """Take off a late cancellation any guests who now have another seat, and return their names.

    Their own bookings are never touched, since the booker may cancel again. Refuse if she herself
    is checked in on another booking. She would be on the list twice, and removing the wrong one
    would split her wins. Call this with the event locked.
    """
    if not _canceled_late(booking.event).filter(pk=booking.pk).exists():
        return []
    others = Ticket.objects.active().filter(booking__event=booking.event)
    if others.filter(player__name_key=name_key(booking.name)).exclude(checked_in_at=None).exists():
        reason = _(
            "This booking stays canceled, because %(name)s is checked in on another one. "
            "If her old payment should count, make that seat free."
        )
        raise Refused("already_booked", reason % {"name": booking.name})
    guests = booking.tickets.filter(position__gt=0, unnamed=False).select_related("player")
    leaving = [each for each in guests if _has_another_seat(each, others)]
    paying = others.filter(booking__status=Status.HELD, booking__unasked=False)
    if guest := next((each for each in leaving if _has_another_seat(each, paying)), None):
        reason = _(
            "Nothing was changed, because %(name)s has started to pay for a seat of her own. "
            "Ask her to finish or to go back from the payment page, and then try again."
        )
        raise Refused("already_booked", reason % {"name": guest.player.name})
    _shrink(booking, leaving, by)
    return [each.player.name for each in leaving]


def _has_another_seat(guest: Ticket, others: QuerySet[Ticket]) -> bool:
    """Return whether a guest is in another booking. A first name alone matches only a walk-in."""
    has_her_name = Q(player__name_key=guest.player.name_key)
    if len(guest.player.name.split()) < 2:
        has_her_name &= Q(booking__walked_in=True)
    return others.filter(Q(player=guest.player_id) | has_her_name).exists()


def _shrink(booking: Booking, guests: list[Ticket], by: User | None) -> None:
    if guests:
        remove_guests(booking, guests, by)
        booking.seats -= len(guests)
        booking.save(update_fields=["seats"])


def card_payers(event: Event) -> dict[str, set[UUID]]:
    """Return the bookings that a card paid for, confirmed or canceled late, by their name's key."""
    paid = event.bookings.filter(status=Status.CONFIRMED, tickets__paid_by=PaidBy.CARD)
    by_name = defaultdict(set)
    for bookings in (paid, _canceled_late(event)):
        for pk, name in bookings.values_list("pk", "name"):
            by_name[name_key(name)].add(pk)
    return by_name


def _canceled_late(event: Event) -> QuerySet[Booking]:
    if not event.venue.takes_card_payments:
        return event.bookings.none()
    return payment_provider().with_kept_money(event.bookings.filter(status=Status.CANCELLED))


@transaction.atomic
def come_back(booking: Booking, seats: int, *, by: User | None = None) -> list[str]:
    """Undo a late cancellation with this many seats, and return the guests who have their own.

    Unlike staff, she takes no seat that is on offer. A smaller party loses its unnamed guests
    first, and then its latest.
    """
    lock_booking(booking)
    if booking.status != Status.CANCELLED:
        return []
    no_room = Refused("sold_out", _("Sorry, those seats can no longer be had here. Ask the host."))
    if not 0 < seats <= seats_to_get_back(booking):
        raise no_room
    left_out = get_ready_to_return(booking, by)
    guests = booking.tickets.filter(position__gt=0).order_by("-unnamed", "-position")
    _shrink(booking, list(guests[: max(booking.seats - seats, 0)]), by)
    try:
        reinstate(booking, by=by)
    except Refused as refusal:  # Its reasons are worded for staff.
        raise no_room from refusal
    return left_out
