"""Change a party: its size, its names, and who holds the booker's seat."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from uuid import UUID, uuid4

from django.db import transaction
from django.utils.translation import gettext as _

from bookings.reservations import log_actions
from bookings.reservations.added_seats import take_away_added_seats
from bookings.reservations.booking import cancel, settle_price
from bookings.reservations.booking_checks import check_not_cancelled, check_open, check_size
from bookings.reservations.earlier_bookings import booking_of
from bookings.reservations.emails.notices import Notice, email_booker
from bookings.reservations.gifts import gifts_id, keep_gifts
from bookings.reservations.leaving_guests import guests_beyond, remove_guests
from bookings.reservations.models import ACTIVE, SEATED, Booking, Purchase, Status, Ticket
from bookings.reservations.orders import (
    Seats,
    check_whole_tickets,
    more_seats,
    quote,
    save_purchases,
)
from bookings.reservations.party import Party, guest_of
from bookings.reservations.payment_hooks import payment_provider
from bookings.reservations.saving import save_with_webhooks_and_refunds
from bookings.reservations.waitlist import advance_waitlist, last_place, lock_booking
from core.accounts.models import User
from core.audit.recording import record
from core.players.matching import forget_if_unused, player_for
from core.players.models import Player
from core.players.names import name_key
from core.refusal import Refused
from core.ui.links import new_key


@transaction.atomic
def add_seats(
    booking: Booking, ticket_ids: Sequence[UUID], *, by_staff: bool = False, by: User | None = None
) -> None:
    """Add an unnamed guest for each ticket id, if the party may grow.

    The client makes the ids, so that a double tap adds one seat.
    """
    left = _lock_to_change(booking)
    if Ticket.objects.filter(pk__in=ticket_ids).exists():
        return
    check_may_grow(
        booking, booking.extra_seats + len(ticket_ids), left + booking.extra_seats, by_staff
    )
    if not by_staff and pays_to_grow(booking, len(ticket_ids)):
        raise Refused("pay_first", _("To add seats, open your ticket and pay for them there."))
    if booking.status == Status.WAITING:
        booking.place = last_place(booking.event)  # Or her new guests would pass those behind her.
    add_guests(booking, ticket_ids, seats=more_seats(booking, len(ticket_ids), by_staff=by_staff))
    record(by, log_actions.GREW, booking, name=booking, count=len(ticket_ids))


def pays_to_grow(booking: Booking, more: int = 1) -> bool:
    """Return whether a booker must go through a checkout to get this many more seats."""
    is_paid_first = booking.event.is_paid_first and booking.is_confirmed
    return is_paid_first and payment_provider().seats_kept(booking) < more


def check_may_grow(booking: Booking, more: int, left: int, by_staff: bool = False) -> None:
    """Raise `Refused` unless the party may have `more` seats, with this many `left`."""
    check_open(booking.event, by_staff)
    check_size(booking.event, booking.seats + more, by_staff)
    if left < more and booking.status != Status.WAITING:
        raise Refused("sold_out", _("Sorry, there is no free seat to add. Your booking stands."))


def add_guests(
    booking: Booking, ticket_ids: Sequence[UUID], site: str = "", seats: Seats | None = None
) -> None:
    """Create a ticket for an unnamed guest under each id.

    Call it with the event locked, having made sure of the seats.
    """
    last = max(ticket.position for ticket in booking.tickets.all())
    seats = seats or more_seats(booking, len(ticket_ids), by_staff=True)
    for position, (pk, price) in enumerate(zip(ticket_ids, seats.prices, strict=True), last + 1):
        player = player_for(booking.venue, guest_of(booking.name))
        booking.tickets.create(
            id=pk, position=position, player=player, unnamed=True, kind=seats.kind, price=price
        )
    _save_new_size(booking, site)


@transaction.atomic
def drop_guests(
    booking: Booking,
    ticket_ids: Sequence[UUID],
    *,
    even_if_paid: bool = False,
    by: User | None = None,
) -> int:
    """Remove guests from a party, and return how many went. Their seats are offered together.

    Refuse if one is checked in, or has paid at the door. With `even_if_paid`, her money stays in
    the takings until staff give it back. Only staff give up part of a ticket of several seats.
    """
    _lock_to_change(booking)
    tickets = booking.tickets.filter(pk__in=ticket_ids, position__gt=0).select_related("player")
    if booking.event.has_price_list and not by:
        check_whole_tickets(booking, list(tickets))
    for ticket in tickets:
        if ticket.checked_in_at or (ticket.is_paid_at_the_door and not even_if_paid):
            reason = _("%(name)s is checked in or has paid. Ask the host to change this.")
            if by:
                reason = _("%(name)s is checked in or has paid. Undo that on the guest list first.")
            raise Refused("ticket_in_use", reason % {"name": ticket.player.name})
    if count := len(tickets):
        remove_guests(booking, list(tickets), by)
        freed = count - take_away_added_seats(booking, count) if booking.status in SEATED else 0
        _save_new_size(booking, freed=freed)
    return count


@transaction.atomic
def resize_party(
    booking: Booking, seats: int, *, by_staff: bool = False, by: User | None = None
) -> Booking:
    """Give a party this many seats.

    One that shrinks loses its unnamed guests first, and then its latest.
    """
    _lock_to_change(booking)
    if seats > booking.seats:
        add_seats(
            booking, [uuid4() for _seat in range(seats - booking.seats)], by_staff=by_staff, by=by
        )
    drop_guests(booking, [each.pk for each in guests_beyond(booking, seats)], by=by)
    return booking


@transaction.atomic
def rename_guests(booking: Booking, names: Mapping[UUID, str], *, by: User | None = None) -> None:
    """Put these names on a party's tickets, by ticket id.

    Each ticket keeps its link. An empty name for a guest means that her name comes later.
    """
    _lock_to_change(booking)
    renamed = []
    for ticket in booking.tickets.select_related("player"):
        was = "" if ticket.unnamed else ticket.player.name
        if (name := names.get(ticket.pk, was)) != was and (name or ticket.position):
            renamed.append(ticket)
        if ticket.position:
            _set_name(ticket, name)
        elif name and name != ticket.player.name:
            _check_has_no_seat(booking, Party(name, booking.email))
            booking.name = name
            _set_name(ticket, name, booking.email)
    if renamed:
        save_with_webhooks_and_refunds(booking)
        record(by, log_actions.RENAMED, booking, name=booking, names=renamed)


@transaction.atomic
def correct_party(
    booking: Booking,
    party: Party,
    *,
    by_staff: bool = False,
    by: User | None = None,
    code: str = "",
    total: int | None = None,
) -> Booking:
    """Make a booking what its form now says.

    A new address gets a new link, since the old one may have gone to a mistyped address. The promo
    `code` and the `total` are as for `book`.
    """
    _lock_to_change(booking)
    if booking.request_digest == party.digest and not booking.request_id:
        return booking  # The second tap of a double tap.
    asked = party.digest
    if booking.event.has_price_list:
        party = party.filling(_order_again(booking, party, by_staff, by))
    else:
        resize_party(booking, party.seats, by_staff=by_staff, by=by)
    _check_has_no_seat(booking, party)
    settle_price(booking, code, total, by_staff)
    own_ticket, *guests = booking.tickets.select_related("player")
    for position, ticket in enumerate([own_ticket, *guests]):
        if ticket.answers != (answers := party.answers_for(position)):
            Ticket.objects.filter(pk=ticket.pk).update(answers=answers)
    former_key = own_ticket.key
    if party.email != booking.email:
        own_ticket.key = new_key()
    booking.name, booking.email, booking.request_digest = party.name, party.email, asked
    booking.answers = {question: answer for question, answer in party.answers if answer}
    booking.request_id, booking.note = "", party.note if by_staff else booking.note
    save_with_webhooks_and_refunds(booking)
    _set_player(own_ticket, player_for(booking.venue, party.name, party.email))
    for guest, name in zip(guests, party.guests, strict=True):
        _set_name(guest, name)
    payment_provider().readdress(booking, former_key)
    record(by, log_actions.CORRECTED, booking, name=booking)
    email_booker(booking)
    return booking


def _order_again(booking: Booking, party: Party, by_staff: bool, by: User | None) -> int:
    """Replace the order of a party that has paid nothing, and return how many seats it now has."""
    if booking.takings.exists() or booking.has_card_money:
        reason = _("This booking has been paid for. Open its ticket to change it.")
        raise Refused("already_paid", reason)
    event = booking.event
    wanted = quote(event, party.order, party.seats, by_staff=by_staff, waits=True).seats
    if len(wanted.prices) > booking.seats:
        check_size(event, party.seats, by_staff)
        check_open(event, by_staff)
        if event.is_paid_first and booking.is_confirmed and not by_staff:
            raise Refused("pay_first", _("To add seats, open your ticket and pay for them there."))
    payment_provider().remove_code(booking)
    booking.tickets.update(kind=None)
    resize_party(booking, len(wanted.prices), by_staff=True, by=by)
    booking.tickets.update(kind=None)  # Nor may the seats that she added count against her.
    booking.purchases.exclude(extra=None, kind=Purchase.Kind.CHANCES).delete()
    order = replace(party.order, ticket=wanted.kind.pk if wanted.kind else None)
    waits = booking.status == Status.WAITING
    priced = quote(event, order, party.seats, by_staff=by_staff, waits=waits)
    seats = priced.seats
    for ticket, price in zip(booking.tickets.all(), seats.prices, strict=True):
        ticket.reprice(seats.kind, price or 0)
    save_purchases(booking, priced.purchases, by=by)
    return booking.seats


@transaction.atomic
def use_code(booking: Booking, code: str, *, by: User | None = None) -> None:
    """Take a promo code's discount off the unpaid seats of a party that has booked already."""
    _lock_to_change(booking)
    before = booking.total
    payment_provider().apply_code(booking, code)
    if booking.total != before:
        record(by, log_actions.CODE_USED, booking, name=booking)


@transaction.atomic
def hand_over(ticket: Ticket, name: str, email: str, *, by: User | None = None) -> Ticket:
    """Hand the booker's seat to a substitute, and return her ticket.

    The substitute becomes the booker, with a new link. Any guests stay in the party, and a gift
    stays its giver's.
    """
    booking = ticket.booking
    _lock_to_change(booking)
    fresh = booking.own_ticket
    if fresh.key != ticket.key:
        return fresh  # The second tap of a double tap.
    if not booking.is_confirmed or fresh.checked_in_at:
        raise Refused("not_confirmed", _("Only a booked seat that is not in use can be handed on."))
    player = None
    if waiting := _waiting_alone(booking, name, email):
        player, email = waiting.own_ticket.player, email or waiting.email
        cancel(waiting, quietly=True)
    _check_has_no_seat(booking, Party(name, email))
    keep_gifts(booking, by=by)
    if last := booking.takings.last():
        hers = {"player": fresh.player, "gifts_id": gifts_id(booking, fresh.key)}
        booking.former_bookers.get_or_create(last_taking=last, defaults=hers)
    booking.name, booking.email, booking.answers, booking.note = name, email, {}, ""
    booking.mailed_at = booking.resent_at = booking.reminded_of = None
    # Each of these would lead her to the new link.
    booking.request_id, booking.form_id, booking.invitation = "", "", None
    fresh.former_key, fresh.key = fresh.key, new_key()
    Ticket.objects.filter(pk=fresh.pk).update(answers={})
    _set_player(fresh, player or player_for(booking.venue, name, email))
    for guest in booking.tickets.filter(unnamed=True):
        _set_name(guest, "")
    payment_provider().hand_back(booking)
    save_with_webhooks_and_refunds(booking)
    record(by, log_actions.HANDED_OVER, booking, name=fresh)
    email_booker(booking, even_if_unmailed=True)
    return fresh


def _waiting_alone(booking: Booking, name: str, email: str) -> Booking | None:
    """Return the substitute's own unconfirmed booking for one seat, if she has one.

    A club's members have different names, so there a name is enough.
    """
    lined_up = booking.event.bookings.filter(unasked=True, status__in=ACTIVE)
    hers = booking_of(booking.event, Party(name, email))
    hers = hers or lined_up.filter(tickets__player__name_key=name_key(name)).first()
    return hers if hers and not hers.is_confirmed and hers.seats == 1 else None


def _lock_to_change(booking: Booking) -> int:
    left = lock_booking(booking)
    check_not_cancelled(booking.event)
    if booking.event.booking_closed:
        raise Refused("booking_closed", _("The game has started. Ask the host to change this."))
    if not booking.is_active:
        raise Refused("cancelled", _("This booking has ended, so it cannot be changed."))
    return left


def _save_new_size(booking: Booking, site: str = "", freed: int = 0) -> None:
    booking.seats = booking.tickets.count()
    save_with_webhooks_and_refunds(booking)
    if booking.mailed_at or not booking.unasked:
        email_booker(booking, Notice.CHANGED, site)
    advance_waitlist(booking.event, site, freed=freed)
    booking.refresh_from_db(fields=["status", "expires_at"])


def _check_has_no_seat(booking: Booking, party: Party) -> None:
    if booking_of(booking.event, party) not in (None, booking):
        reason = _("%(name)s already has a booking for this night.") % {"name": party.name}
        raise Refused("already_booked", reason, field="name")


def _set_name(ticket: Ticket, name: str, email: str = "") -> None:
    player, shown = ticket.player, name or guest_of(ticket.booking.name)
    ticket.unnamed = not name
    if name_key(shown) == player.name_key:
        if not player.tickets.exclude(pk=ticket.pk).exists():  # A link cannot respell a regular.
            Player.objects.filter(pk=player.pk).update(name=shown)
        ticket.save(update_fields=["unnamed"])
    else:
        _set_player(ticket, player_for(ticket.venue, shown, email))


def _set_player(ticket: Ticket, player: Player) -> None:
    former, ticket.player = ticket.player, player
    ticket.is_shown &= player == former  # Someone else has agreed to nothing.
    ticket.save(update_fields=["player", "unnamed", "key", "former_key", "is_shown"])
    forget_if_unused(former)
