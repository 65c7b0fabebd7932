"""Put a list's people on an event's guest list."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import timedelta
from hashlib import sha256
from uuid import UUID, uuid4, uuid5

from django.db import transaction
from django.utils import timezone

from bookings.events.locks import lock_event
from bookings.events.models import Event
from bookings.reservations.added_seats import (
    own_seats,
    share_out_added_seats,
    take_away_added_seats,
)
from bookings.reservations.booking import check_open, guest_of, make_room, seat_now
from bookings.reservations.emails.notices import email_booker
from bookings.reservations.models import Booking, Ticket
from bookings.reservations.saving import save_with_webhooks_and_refunds, send_booking_webhooks
from bookings.reservations.waitlist import advance_waitlist, empty_seats, end_booking, lock_seats
from bookings.rosters import log_actions
from bookings.rosters.matching import Match, compare
from bookings.rosters.models import KEPT_FOR, Upload
from bookings.rosters.roster import Listed
from core.accounts.models import User
from core.audit.recording import record
from core.outbox.jobs import enqueue
from core.players.matching import forget_if_unused, player_for
from core.players.models import Player
from core.players.names import name_key


@dataclass(frozen=True, slots=True)
class Imported:
    """This counts what an import changed."""

    added: int  # People.
    cancelled: int  # Bookings.
    seats_added: int  # Below zero if seats went with people whom an earlier list had.


@transaction.atomic
def keep_upload(
    event: Event, content: bytes, *, request_id: str = "", by: User | None = None
) -> Upload:
    """Store an uploaded list for its preview, and queue the job that deletes it.

    The same list with the same `request_id` is stored once.
    """
    pk = uuid5(event.pk, request_id + sha256(content).hexdigest()) if request_id else uuid4()
    if earlier := lock_event(event.pk).uploads.filter(pk=pk).first():
        return earlier
    record(by, log_actions.UPLOADED, event)
    upload = event.uploads.create(pk=pk, content=content)
    at = timezone.now() + KEPT_FOR
    enqueue("rosters.forget_upload", venue_id=event.venue_id, at=at, upload_id=str(upload.pk))
    return upload


@transaction.atomic
def import_guests(
    event: Event,
    entries: Sequence[Listed],
    *,
    strangers: Collection[int] = (),
    cancelling: Collection[UUID] = (),
    mail: bool = False,
    by: User | None = None,
) -> Imported:
    """Book the listed parties, update those imported before, and cancel the chosen ones.

    These people hold tickets already, so seats are added if they do not fit.
    """
    event, _left = lock_seats(event.pk)
    check_open(event, by_staff=True)
    seats_before, comparison = event.seats, compare(event, entries, strangers)
    # The seats are counted again only at the end, or the waitlist would be offered them midway.
    gone = event.bookings.filter(pk__in={each.pk for each in comparison.unlisted} & set(cancelling))
    for booking in (seated := comparison.to_seat):
        seat_now(booking)
    event.refresh_from_db(fields=["seats"])
    freed = sum(map(end_booking, gone))
    for booking in (each for each in gone if each.mailed_at):
        email_booker(booking)
    bookings = _create_bookings(event, comparison.new)
    changes = _update_bookings(event, comparison.matches)
    gains = [(each, change) for each, change in changes if change > 0]
    gains += [(each, each.seats) for each in bookings]
    _make_room_for(event, gains)
    advance_waitlist(event, freed=freed + sum(max(-change, 0) for _each, change in changes))
    for booking in bookings if mail else []:
        email_booker(booking)
    done = Imported(sum(gained for _each, gained in gains), len(gone), event.seats - seats_before)
    if bookings or changes or seated or gone:
        counts = {"added": done.added, "cancelled": done.cancelled, "seats": event.seats}
        record(by, log_actions.IMPORTED, event, changed=len(changes) + len(seated), **counts)
    return done


def _make_room_for(event: Event, gains: Sequence[tuple[Booking, int]]) -> None:
    """Add the seats that the event is short of, for the parties that have gained seats."""
    if (short := -empty_seats(event)) > 0:
        own = own_seats(event)
        make_room(event, short)
        share_out_added_seats(gains, short, own)


def _update_bookings(event: Event, matches: Sequence[Match]) -> list[tuple[Booking, int]]:
    """Update the parties imported before, and return each that changed with the seats it gained."""
    changes = {}
    for match in matches:
        if match.ticket and (change := _update_booking(event, match, match.ticket)) is not None:
            changes[match.ticket.booking] = change
    for booking in changes:
        booking.refresh_from_db(fields=["added_seats"])
    return list(changes.items())


def _create_bookings(event: Event, matches: Sequence[Match]) -> list[Booking]:
    now = timezone.now()
    bookings, players, tickets = [], [], []
    for number, match in enumerate(matches):
        entry = match.entry
        booking = Booking(event=event, name=entry.name, email=entry.email, seats=entry.seats)
        booking.imported, booking.created_at = True, now + timedelta(microseconds=number)
        bookings.append(booking)
        if match.player and entry.email and not match.player.email:
            Player.objects.filter(pk=match.player.pk).update(email=entry.email)
        booker = match.player or _unsaved_player(event, entry.name, entry.email)
        guests = [_unsaved_player(event, name) for name in entry.guest_names()]
        players += guests if match.player else [booker, *guests]
        for at, player in enumerate([booker, *guests]):
            unnamed = at > 0 and not entry.guests[at - 1]
            tickets.append(Ticket(booking=booking, position=at, player=player, unnamed=unnamed))
    Player.objects.bulk_create(players)
    Booking.objects.bulk_create(bookings)
    Ticket.objects.bulk_create(tickets)
    send_booking_webhooks(bookings, is_new=True)
    return bookings


def _update_booking(event: Event, match: Match, her_ticket: Ticket) -> int | None:
    """Give an imported booking the list's size and address, and return the seats it gains.

    Return None if it has both already.
    """
    booking, change, email = her_ticket.booking, match.change, match.entry.email
    readdressed = booking.imported and not her_ticket.position and email not in ("", booking.email)
    if not change and not readdressed:
        return None
    booking.event = event
    take_away_added_seats(booking, max(-change, 0))
    if readdressed:
        booking.email = email
        _readdress(her_ticket, match.entry)
    for ticket in match.spare[: max(-change, 0)]:
        ticket.delete()
        forget_if_unused(ticket.player)
    last = max(ticket.position for ticket in booking.tickets.all())
    for position in range(last + 1, last + 1 + change):
        player = _unsaved_player(booking.event, guest_of(booking.name))
        player.save()
        booking.tickets.create(position=position, player=player, unnamed=True)
    booking.seats += change
    save_with_webhooks_and_refunds(booking)
    return change


def _readdress(ticket: Ticket, entry: Listed) -> None:
    """Move a ticket to the player with the list's address.

    Her earlier nights stay with the address that they were booked under.
    """
    former = ticket.player
    ticket.player = player_for(ticket.venue, entry.name, entry.email)
    ticket.save(update_fields=["player"])
    forget_if_unused(former)


def _unsaved_player(event: Event, name: str, email: str = "") -> Player:
    return Player(venue=event.venue, name=name, name_key=name_key(name), email=email)
