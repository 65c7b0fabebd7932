"""Ask a club to a night, and record its answers. Substitutes are the night's waitlist."""

from collections.abc import Collection
from uuid import UUID

from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext as _

from bookings.clubs import log_actions as log
from bookings.clubs.hostesses import email_hostess, get_or_create_club_night
from bookings.clubs.models import Member
from bookings.clubs.reply_status import Reply, Standing, replies_to
from bookings.events.log_phrases import night_phrase
from bookings.events.models import Event
from bookings.reservations.booking import (
    accept,
    cancel,
    confirm,
    issue_tickets,
    make_room,
    seat_now,
)
from bookings.reservations.booking_checks import check_open
from bookings.reservations.emails.notices import email_booker
from bookings.reservations.models import Booking, Status
from bookings.reservations.party_changes import drop_guests
from bookings.reservations.waitlist import (
    advance_waitlist,
    empty_seats,
    last_place,
    lock_seats,
    withdraw_offer,
)
from core.accounts.models import User
from core.audit.recording import record
from core.refusal import Refused

FRONT_OF_THE_LINE = -1_000_000  # Regulars wait from here on, and so come before all substitutes.


@transaction.atomic
def invite_members(event: Event, *, by: User | None = None) -> None:
    """Keep a seat for each regular, and line the substitutes up. Nobody is asked twice."""
    event, left = _lock_for_replies(event)
    night = get_or_create_club_night(event)
    members = [each.member for each in replies_to(event).not_asked]
    for member in sorted(members, key=lambda each: each != night.hostess):
        if left > 0 and (member.is_regular or member == night.hostess):
            left -= 1
            is_hostess = member == night.hostess
            _create_booking(
                event,
                member,
                Status.CONFIRMED if is_hostess else Status.HELD,
                unasked=not is_hostess,
            )
        else:
            _create_booking(event, member, Status.WAITING)
    if members or not night.taking_replies:
        everyone = [each.member for each in replies_to(event).standings]
        record(by, log.ASKED, event, night=night_phrase(event), names=members or everyone)
    if not night.taking_replies:
        night.taking_replies = True
        night.save(update_fields=["taking_replies"])
        email_hostess(night)
    advance_waitlist(event)


@transaction.atomic
def say_yes(event: Event, member: Member, *, by: User | None = None) -> None:
    """Record a member's yes, and seat her or put her in line.

    A regular takes a seat that a substitute has yet to accept. The hostess always gets one.
    """
    event, left = _lock_for_replies(event)
    before = replies_to(event).of(member)
    _seat_or_line_up(event, before, left)
    if replies_to(event).of(member).reply is not before.reply:
        record(by, log.SAID_YES, event, night=night_phrase(event), names=[member])


def _seat_or_line_up(event: Event, standing: Standing, left: int) -> None:
    night, member = get_or_create_club_night(event), standing.member
    if standing.booking:
        accept(standing.booking)
    elif member.is_regular or member == night.hostess or night.taking_replies:
        offers = event.bookings.filter(status=Status.OFFERED, unasked=True, place__gt=0)
        if left <= 0 and member.is_regular and (latest := offers.order_by("place").last()):
            withdraw_offer(latest)
            left += latest.seats
        if left <= 0 and member == night.hostess:
            hers = standing.paid_for or _create_booking(event, member, Status.CANCELLED)
            make_room(event, hers.seats, hers)
            confirm(hers)
            return
        if (paid_for := standing.paid_for) and left >= paid_for.seats:
            confirm(paid_for)
            return
        _create_booking(
            event, member, Status.CONFIRMED if left > 0 else Status.WAITING, unasked=False
        )
    else:
        night.asked.remove(member)


@transaction.atomic
def say_yes_for_the_rest(
    event: Event, *, among: Collection[UUID] | None = None, by: User | None = None
) -> None:
    """Seat each regular who has not answered, or only those `among` these members' ids.

    The hostess decides this, so seats are added if needed.
    """
    event, _left = _lock_for_replies(event)
    waited_for = replies_to(event).regulars_to_answer
    members = [each for each in waited_for if among is None or each.pk in among]
    for member in members:
        seat_out_of_turn(event, member)
    if members:
        record(by, log.SAID_YES, event, night=night_phrase(event), names=members)


@transaction.atomic
def say_no(event: Event, member: Member, *, by: User | None = None) -> None:
    """Record a member's no, and free any seat or place in line that she has."""
    event, _left = _lock_for_replies(event)
    if not replies_to(event).of(member).said_no:
        record(by, log.SAID_NO, event, night=night_phrase(event), name=member)
    get_or_create_club_night(event).asked.add(member)
    standing = replies_to(event).of(member)
    if standing.booking and standing.ticket and standing.ticket.position:
        drop_guests(standing.booking, [standing.ticket.pk])
    elif standing.booking:
        cancel(standing.booking)


@transaction.atomic
def seat_out_of_turn(event: Event, member: Member, *, by: User | None = None) -> None:
    """Seat a member because the hostess says so. A seat is added if none is free."""
    event, _left = _lock_for_replies(event)
    standing = replies_to(event).of(member)
    if standing.reply is not Reply.YES:
        seat_now(
            standing.booking
            or standing.paid_for
            or _create_booking(event, member, Status.CANCELLED)
        )
        record(by, log.SEATED, event, night=night_phrase(event), name=member)


@transaction.atomic
def give_free_seat(event: Event, member: Member, *, by: User | None = None) -> None:
    """Seat a member in a seat that is free, or that a substitute has yet to accept.

    That substitute is told, and keeps her place in line. No seat is ever added.
    """
    event, _left = _lock_for_replies(event)
    replies = replies_to(event)
    standing = replies.of(member)
    if standing.reply in (Reply.YES, Reply.ASKED):
        say_yes(event, member, by=by)
        return
    booking = standing.booking or standing.paid_for
    offer, short = replies.open_offer, (booking.seats if booking else 1) - empty_seats(event)
    if short > (offer.seats if offer else 0):
        reason = _("No seat is free for %(name)s now. You can add one.") % {"name": member.name}
        raise Refused("sold_out", reason)
    if offer and short > 0:
        withdraw_offer(offer)
        record(by, log.SEAT_GIVEN, event, night=night_phrase(event), name=member, offered=offer)
    else:
        record(by, log.SEATED, event, night=night_phrase(event), name=member)
    # She is confirmed before the waitlist next advances, which would offer the seat again.
    confirm(booking or _create_booking(event, member, Status.CANCELLED))
    advance_waitlist(event)


# These are the replies that a hostess can record for a member.
REPLIES = {"yes": say_yes, "no": say_no, "seat": seat_out_of_turn, "give": give_free_seat}


def _lock_for_replies(event: Event) -> tuple[Event, int]:
    event, left = lock_seats(event.pk)
    check_open(event, by_staff=True)
    if event.is_draft or not event.is_ahead:
        raise Refused("booking_closed", _("This night is not taking replies."))
    return event, left


def _create_booking(
    event: Event, member: Member, status: Status, *, unasked: bool = True
) -> Booking:
    booking = Booking(event=event, name=member.name, email=member.player.email, status=status)
    booking.unasked = unasked
    if status == Status.WAITING:
        booking.place = _place_among_regulars(event) if member.is_regular else last_place(event)
    issue_tickets(booking, [member.player])
    get_or_create_club_night(event).asked.add(member)
    if status == Status.HELD or not unasked:
        email_booker(booking)
    return booking


def _place_among_regulars(event: Event) -> int:
    last = event.bookings.filter(place__lt=0).aggregate(place=Max("place"))["place"]
    return FRONT_OF_THE_LINE if last is None else int(last) + 1
