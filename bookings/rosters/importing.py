"""Put a list's people on an event's guest list."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from uuid import UUID, uuid4, uuid5

from django.db import transaction
from django.utils import timezone

from bookings.events.locks import lock_event
from bookings.events.models import Event
from bookings.reservations.added_seats import own_seats, share_out_added_seats
from bookings.reservations.booking import make_room, seat_now
from bookings.reservations.booking_checks import check_open
from bookings.reservations.emails.notices import email_booker
from bookings.reservations.models import Booking
from bookings.reservations.saving import save_with_webhooks_and_refunds
from bookings.reservations.waitlist import advance_waitlist, empty_seats, end_booking, lock_seats
from bookings.rosters import log_actions
from bookings.rosters.changes import Change, ChangeKind, changes_in
from bookings.rosters.guest_changes import Step
from bookings.rosters.matching import Comparison, compare
from bookings.rosters.models import KEPT_FOR, Upload
from bookings.rosters.origins import earlier_parties
from bookings.rosters.roster import Listed, Skipped
from bookings.rosters.updating import close_origins, create_bookings, drop_guests, update_bookings
from core.accounts.models import User
from core.audit.recording import record
from core.outbox.jobs import enqueue


@dataclass(frozen=True, slots=True)
class Imported:
    """This counts what an import changed, and lists it by name."""

    added: int  # People.
    cancelled: int  # Bookings.
    seats_added: int  # Below zero if seats went with people whom an earlier list had.
    changes: Sequence[Change] = ()

    def of_kind(self, kind: ChangeKind) -> list[Change]:
        return [each for each in self.changes if each.kind is kind]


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
    restoring: Collection[int] = (),
    skipped: Sequence[Skipped] = (),
    mail: bool = False,
    by: User | None = None,
) -> Imported:
    """Book the listed parties, update those imported before, and cancel the chosen ones.

    These people hold tickets already, so seats are added if they do not fit. `strangers`,
    `restoring` and `skipped` are as for `compare`.
    """
    event, _left = lock_seats(event.pk)
    check_open(event, by_staff=True)
    seats_before = event.seats
    look = partial(compare, event, entries, strangers, restoring=restoring, skipped=skipped)
    comparison = look()
    changes = changes_in(event, comparison, cancelling)
    # The seats are counted again only at the end, or the waitlist would be offered them midway.
    for booking in (seated := comparison.to_seat):
        seat_now(booking)
    event.refresh_from_db(fields=["seats"])
    cancelled, freed = _remove_the_unlisted(event, comparison, set(cancelling))
    if seated or cancelled or comparison.unlisted_guests:
        comparison = look()  # A guest of a canceled party may have a row of her own.
    bookings = create_bookings(event, comparison.new)
    updated = update_bookings(event, comparison.matches)
    gains = [(each, change) for each, change in updated if change > 0]
    _make_room_for(event, gains + [(each, each.seats) for each in bookings])
    advance_waitlist(event, freed=freed + sum(max(-change, 0) for _each, change in updated))
    for booking in bookings if mail else []:
        email_booker(booking, even_if_unmailed=True)
    added = sum(each.seats for each in bookings)
    added += sum(len(each.guests.that(Step.ADD)) for each in comparison.matches if each.booking)
    done = Imported(added, cancelled, event.seats - seats_before, changes)
    if any(each.kind is not ChangeKind.LEFT for each in changes):
        counts = {"added": done.added, "cancelled": done.cancelled, "seats": event.seats}
        record(by, log_actions.IMPORTED, event, changed=len(updated) + len(seated), **counts)
    if removed := len(done.of_kind(ChangeKind.REMOVED)):
        record(by, log_actions.REMOVED, event, count=removed)
    return done


def _remove_the_unlisted(
    event: Event, comparison: Comparison, cancelling: set[UUID]
) -> tuple[int, int]:
    """Cancel what has left its order or was chosen. Return the bookings and the seats freed."""
    ids = {each.pk for each in comparison.unlisted} & cancelling
    ids |= {each.pk for each in comparison.left_their_order}
    shrinking = {each.pk: seats for each, seats in comparison.unlisted_guests.items()}
    concerned = event.bookings.filter(pk__in=ids | (shrinking.keys() & cancelling))
    listed = {each.earlier.origin.pk for each in comparison.matches if each.earlier} - {None}
    freed = 0
    for party in earlier_parties(event, list(concerned.prefetch_related("tickets__player"))):
        if party.booking.pk in ids:
            close_origins([party.origin])
        elif party.origin.pk not in listed:
            party.origin.delete()
    for booking in concerned:
        if booking.pk in ids:
            freed += end_booking(booking)
            email_booker(booking)
        else:
            drop_guests(booking, shrinking[booking.pk])
            save_with_webhooks_and_refunds(booking)
            freed += len(shrinking[booking.pk])
    return len(ids), freed


def _make_room_for(event: Event, gains: Sequence[tuple[Booking, int]]) -> None:
    """Add the seats that the event is short of, for the parties that have gained seats."""
    if (short := -empty_seats(event)) > 0:
        own = own_seats(event)
        make_room(event, short)
        share_out_added_seats(gains, short, own)
