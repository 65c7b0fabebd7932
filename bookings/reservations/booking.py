"""Take and free seats."""

from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from bookings.events.models import MAX_SEATS, Event, Invitation
from bookings.reservations import log_actions, lookups
from bookings.reservations.added_seats import own_seats
from bookings.reservations.booking_checks import (
    check_can_come_back,
    check_not_cancelled,
    check_not_checked_in_elsewhere,
    check_open,
    check_room,
    check_size,
)
from bookings.reservations.checkin import give_free
from bookings.reservations.deadlines import TIME_TO_PAY
from bookings.reservations.earlier_bookings import earlier_booking
from bookings.reservations.emails.notices import email_booker
from bookings.reservations.floods import schedule_flood_check
from bookings.reservations.leaving_guests import drop_guests_seated_elsewhere
from bookings.reservations.models import ACTIVE, SEATED, Booking, Status, Ticket
from bookings.reservations.orders import (
    Quote,
    Seats,
    quote,
    save_purchases,
    seats_from_staff,
)
from bookings.reservations.party import Party, guest_of
from bookings.reservations.payment_hooks import payment_provider
from bookings.reservations.saving import save_with_webhooks_and_refunds
from bookings.reservations.stock import claim_stock
from bookings.reservations.waitlist import (
    advance_waitlist,
    empty_seats,
    end_booking,
    last_place,
    lock_booking,
    lock_seats,
    schedule_expiry,
    withdraw_offer,
)
from core.accounts.models import User
from core.audit.recording import record
from core.compiled import insert
from core.crypto import digest
from core.players.matching import add_player, known_player
from core.players.models import Player
from core.refusal import Refused


@transaction.atomic
def book(
    event: Event,
    party: Party,
    *,
    request_id: str = "",
    form_id: str = "",
    network: str = "",
    by_staff: bool = False,
    free: bool = False,
    waitlist: bool = False,
    invitation: Invitation | None = None,
    by: User | None = None,
    code: str = "",
    total: int | None = None,
    quietly: bool = False,
) -> Booking:
    """Seat the whole party, with all that it ordered, or nobody.

    With `waitlist`, a party that does not fit waits. As long as seats are left, staff can book a
    draft, a large party or outside the booking window, with payment to follow or `free`. For anyone
    else, the seats are only held if the event must be paid first. A promo `code` lowers the price
    of its seats, except at a night of one price that is paid first, whose checkout takes the code.
    With a `total` that she has seen, it refuses to book at any other. With `quietly`, she is sent
    no ticket.
    """
    event, left = lock_seats(event.pk)
    if earlier := earlier_booking(event, request_id):
        if earlier.request_digest != party.digest:
            reason = _("This Idempotency-Key was used for a different booking.")
            raise Refused("idempotency_key_reused", reason, status=422)
        return earlier
    check_open(event, by_staff)
    check_size(event, party.seats, by_staff)
    priced = _quote_party(event, party, left, by_staff, waitlist)
    if invitation and invitation.bookings.filter(status__in=ACTIVE).exists():
        raise Refused("invitation_used", _("This invitation has been used for a booking."))
    booking = Booking(
        event=event,
        name=party.name,
        email=party.email,
        answers={question: answer for question, answer in party.answers if answer},
        note=party.note,
        invitation=invitation,
        request_id=request_id and digest(request_id),
        request_digest=party.digest,
        form_id=form_id and digest(form_id),
        network=network,
    )
    party = party.filling(len(priced.seats.prices))
    if waitlist and party.seats > left:
        booking.status, booking.place = Status.WAITING, last_place(event)
    else:
        _claim_seats(booking, party.seats, left, by_staff)
    _issue_party_tickets(booking, party, priced.seats)
    save_purchases(booking, priced.purchases, by=by)
    settle_price(booking, code, total, by_staff)
    action = log_actions.BOOKED if booking.place is None else log_actions.PUT_IN_LINE
    record(by, action, booking, name=booking, count=booking.seats)
    if free:
        give_free(booking.tickets.all(), by=by)
    if booking.awaits_payment:
        schedule_expiry(booking)
    elif not quietly:
        email_booker(booking)
    return booking


def settle_price(booking: Booking, code: str, seen: int | None, by_staff: bool) -> None:
    """Apply a promo code as `book` says, and refuse a total other than the one that she saw."""
    if code and (by_staff or booking.event.has_price_list or not booking.event.is_paid_first):
        payment_provider().apply_code(booking, code)
    if seen is not None and seen != booking.total:
        raise Refused("total_changed", _("A price has just changed. Check your total again."))


def _quote_party(event: Event, party: Party, left: int, by_staff: bool, waitlist: bool) -> Quote:
    """Price a party's order. Its limits apply only if the party fits, and so will take them now."""
    priced = quote(event, party.order, party.seats, by_staff=by_staff, waits=True)
    if len(priced.seats.prices) > left:
        if not waitlist:
            check_room(left, len(priced.seats.prices))
    elif event.has_price_list:
        priced = quote(event, party.order, party.seats, by_staff=by_staff)
    # A ticket of several seats is on sale whatever the size of the largest party.
    check_size(event, len(priced.seats.prices), by_staff=True)
    return priced


def _claim_seats(booking: Booking, seats: int, left: int, by_staff: bool) -> None:
    """Check that a new booking fits, and mark it as held if it must be paid first."""
    check_room(left, seats)
    if booking.network:
        schedule_flood_check(booking.event, left, seats)
    if booking.event.is_paid_first and not by_staff:
        booking.status, booking.expires_at = Status.HELD, timezone.now() + TIME_TO_PAY


def _issue_party_tickets(booking: Booking, party: Party, seats: Seats) -> None:
    """Find or create a player for everyone in the party, and save the booking with its tickets."""
    event = booking.event
    players = [_booker(event, party)]
    players += [add_player(event.venue, guest or guest_of(party.name)) for guest in party.guests]
    unnamed = [at for at, guest in enumerate(party.guests, 1) if not guest]
    answers = [party.answers_for(at) for at in range(party.seats)]
    issue_tickets(booking, players, unnamed, seats, answers)


def _booker(event: Event, party: Party) -> Player:
    """Return the player who is booking, creating her if needed.

    Nobody can sit in two seats, so a second booking in her name is for someone else.
    """
    if not (known := known_player(event.venue_id, party.name, party.email)):
        return add_player(event.venue, party.name, party.email)
    return add_player(event.venue, party.name) if lookups.held_by(event.pk, known.pk) else known


def issue_tickets(
    booking: Booking,
    players: Sequence[Player],
    unnamed: Sequence[int] = (),
    seats: Seats | None = None,
    answers: Sequence[dict[str, str]] = (),
) -> None:
    """Save a new booking with a ticket for each player. The caller has made sure of the seats."""
    booking.seats = len(players)
    seats = seats or seats_from_staff(booking.event, len(players), walking_in=booking.walked_in)
    save_with_webhooks_and_refunds(booking)
    tickets = (
        Ticket(
            booking=booking,
            position=at,
            player=player,
            unnamed=at in unnamed,
            kind=seats.kind,
            price=seats.prices[at],
            answers=answers[at] if answers else {},
        )
        for at, player in enumerate(players)
    )
    insert(*tickets)


@transaction.atomic
def cancel(booking: Booking, *, quietly: bool = False, by: User | None = None) -> Booking:
    """Free the party's seats and offer them to whoever is waiting. This also declines an offer.

    Any seats that were added for the party go with it.
    """
    lock_booking(booking)
    if booking.is_active:
        quietly |= booking.awaits_payment  # She was never told that she had it.
        freed = end_booking(booking)
        record(by, log_actions.CANCELLED, booking, name=booking, count=booking.seats)
        if not quietly and not booking.unasked and booking.event.is_ahead:
            email_booker(booking)
        advance_waitlist(booking.event, freed=freed)
    return booking


@transaction.atomic
def decline(booking: Booking, *, by: User | None = None) -> Booking:
    """Say no to an offer or a hold. The booking comes back unchanged if that has ended."""
    lock_booking(booking)
    return cancel(booking, by=by) if booking.awaits_a_yes else booking


@transaction.atomic
def reinstate(booking: Booking, *, by: User | None = None) -> Booking:
    """Undo a cancellation, if nobody has accepted the seats. A waiting party waits again."""
    lock_booking(booking)
    if booking.status != Status.CANCELLED:
        return booking
    _prepare_to_return(booking, by)
    if booking.place is None:
        _take_seats_back(booking)
    booking.status = Status.CONFIRMED if booking.place is None else Status.WAITING
    save_with_webhooks_and_refunds(booking)
    record(by, log_actions.RESTORED, booking, name=booking)
    if booking.event.is_ahead:
        email_booker(booking)
    advance_waitlist(booking.event)
    booking.refresh_from_db()
    return booking


def _prepare_to_return(booking: Booking, by: User | None) -> None:
    """Refuse a party that cannot come back, and take off it any guests who have moved on."""
    check_not_checked_in_elsewhere(booking)
    drop_guests_seated_elsewhere(booking, by)
    check_can_come_back(booking)


def _take_seats_back(booking: Booking) -> None:
    """Find a cancelled party's seats: the empty ones, those that went with it, and then offers."""
    event = booking.event
    make_room(event, min(booking.seats_taken_away, booking.seats - empty_seats(event)), booking)
    left = empty_seats(event)
    for offer in event.bookings.filter(status=Status.OFFERED).order_by("-place"):
        if left < booking.seats:
            withdraw_offer(offer)
            left += offer.seats
    check_room(left, booking.seats)
    _take_stock(booking)


def _take_stock(booking: Booking) -> None:
    if not claim_stock(booking):
        reason = _("%(name)s’s kind of ticket has sold out. Raise its limit on the price list.")
        raise Refused("ran_out", reason % {"name": booking.name})


@transaction.atomic
def accept(booking: Booking, *, by: User | None = None) -> Booking:
    """Say yes to an offer or a hold. The booking comes back unchanged if that has ended."""
    lock_booking(booking)
    if booking.awaits_a_yes and booking.event.is_ahead:
        confirm(booking)
        record(by, log_actions.ACCEPTED, booking, name=booking)
    return booking


@transaction.atomic
def seat_now(booking: Booking, *, by: User | None = None) -> Booking:
    """Seat a party out of turn, for staff. Seats are added for it, so nobody else loses one."""
    lock_booking(booking)
    if booking.is_supporter:
        raise Refused("no_seats", _("%(name)s did not ask for a seat.") % {"name": booking.name})
    if not booking.is_confirmed:
        check_not_cancelled(booking.event)
        _prepare_to_return(booking, by)
        if booking.status not in SEATED:
            make_room(booking.event, booking.seats - empty_seats(booking.event), booking)
        confirm(booking)
        record(by, log_actions.SEATED, booking, name=booking)
        advance_waitlist(booking.event)
    return booking


@transaction.atomic
def seat_for_free(booking: Booking, *, by: User | None = None) -> Booking:
    """Seat a party, and make free each of its seats that is not paid for."""
    seat_now(booking, by=by)
    if booking.tickets.filter(paid=None).exists():
        give_free(booking.tickets.all(), by=by)
        save_with_webhooks_and_refunds(booking)
    return booking


def confirm(booking: Booking, site: str = "") -> None:
    """Confirm a booking, and email its ticket.

    Call it with the event locked, having made sure of the seats.
    """
    if booking.status not in SEATED:
        _take_stock(booking)
    booking.status, booking.unasked = Status.CONFIRMED, False
    booking.place = booking.expires_at = None
    save_with_webhooks_and_refunds(booking)
    email_booker(booking, site=site)


def make_room(event: Event, more: int, booking: Booking | None = None) -> None:
    """Add `more` seats to an event, if that is above zero.

    Seats that are added for a `booking` go when it does, and the caller saves it. Call this with
    the event locked, and take the seats before the waitlist is next advanced.
    """
    if event.seats + more > MAX_SEATS:
        reason = _("A night can have at most %(most)s seats.")
        raise Refused("sold_out", reason % {"most": f"{MAX_SEATS:,}"})
    if more > 0:
        if booking:
            booking.added_seats, booking.added_to = more, own_seats(event)
        event.seats += more
        event.save(update_fields=["seats"])
