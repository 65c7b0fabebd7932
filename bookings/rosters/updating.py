"""Write a list's parties onto an event's bookings. Call all of these with the event locked."""

from collections.abc import Sequence
from datetime import timedelta

from django.utils import timezone

from bookings.events.models import Event
from bookings.reservations.added_seats import take_away_added_seats
from bookings.reservations.models import Booking, PaidBy, Ticket
from bookings.reservations.party import guest_of
from bookings.reservations.saving import save_with_webhooks_and_refunds, send_booking_webhooks
from bookings.rosters.details import (
    Details,
    answers_given,
    changed_details,
    is_unpaid,
    shares_of,
)
from bookings.rosters.guest_changes import Guest, Step
from bookings.rosters.matching import Match
from bookings.rosters.models import Origin
from bookings.rosters.origins import GuestSeat, mark, origin_of
from bookings.rosters.roster import Listed
from core.players.matching import forget_if_unused, player_for
from core.players.models import Player
from core.players.names import name_key


def create_bookings(event: Event, matches: Sequence[Match]) -> list[Booking]:
    """Book the parties that are new, and remember where each came from."""
    now = timezone.now()
    bookings, players, tickets, origins = [], [], [], []
    for number, match in enumerate(matches):
        entry = match.entry
        guests = match.guests.guests or [Guest(name, Step.ADD) for name in entry.guests]
        booking = Booking(event=event, name=entry.name, email=entry.email, imported=True)
        booking.created_at = now + timedelta(microseconds=number)
        if match.player and entry.email and not match.player.email:
            Player.objects.filter(pk=match.player.pk).update(email=entry.email)
        booker = match.player or _unsaved_player(event, entry.name, entry.email)
        own = Ticket(booking=booking, position=0, player=booker)
        seats = [
            _unsaved_guest(booking, at, each.name) if each.step is Step.ADD else None
            for at, each in enumerate(guests, 1)
        ]
        party = [own, *filter(None, seats)]
        _give_details(event, entry, [own, *seats], new=party)
        _answer(event, own, answers_given(event, entry))
        booking.seats = len(party)
        bookings.append(booking)
        tickets += party
        players += [each.player for each in party if each.player is not match.player]
        origins.append(origin_of(entry, own, _seats_of(event, guests, seats)))
    Player.objects.bulk_create(players)
    Booking.objects.bulk_create(bookings)
    Ticket.objects.bulk_create(tickets)
    Origin.objects.bulk_create(origins)
    close_origins([each.earlier.origin for each in matches if each.earlier])
    send_booking_webhooks(bookings, is_new=True)
    return bookings


def update_bookings(event: Event, matches: Sequence[Match]) -> list[tuple[Booking, int]]:
    """Make the parties that have seats follow the list, and remember what it said about them.

    Return each booking that changed, with the seats that it gained.
    """
    changes, origins, replaced = dict[Booking, int](), [], []
    for match in matches:
        own = match.ticket or (match.earlier and match.earlier.ticket)
        if not (own and (booking := match.booking)):
            continue
        details, guests = changed_details(event, match), match.guests
        seats = [each.ticket for each in guests.guests]
        if details or guests.dropped or guests.that(Step.ADD) or guests.that(Step.RENAME):
            booking.event = event
            seats = _update_booking(booking, own, match, details)
            changes[booking] = changes.get(booking, 0) + match.change
        listed = match.earlier.guests if match.earlier and guests.is_left_alone else None
        listed = listed or _seats_of(event, guests.guests, seats)
        origins.append(origin_of(match.entry, own, listed, match.earlier))
        replaced += [match.earlier.origin.pk] if match.earlier else []
    event.origins.filter(pk__in=replaced).delete()
    Origin.objects.bulk_create(origins)
    for booking in changes:
        booking.refresh_from_db(fields=["added_seats"])
    return list(changes.items())


def drop_guests(booking: Booking, tickets: Sequence[Ticket]) -> None:
    """Take these guests out of a party. The caller saves the booking."""
    take_away_added_seats(booking, len(tickets))
    for ticket in tickets:
        Ticket.objects.filter(pk=ticket.pk).delete()
        forget_if_unused(ticket.player)
    booking.seats -= len(tickets)


def close_origins(origins: Sequence[Origin]) -> None:
    """Note that an import has dealt with these, so that a later list books their people anew."""
    for origin in origins:
        origin.is_closed = True
    Origin.objects.bulk_update([each for each in origins if each.pk], ["is_closed"])
    Origin.objects.bulk_create([each for each in origins if not each.pk])


def _update_booking(
    booking: Booking, own: Ticket, match: Match, details: Details
) -> list[Ticket | None]:
    """Save a party's changes, and return the ticket of each listed guest who has one."""
    event, entry = booking.event, match.entry
    if match.spare:
        drop_guests(booking, match.spare)
    party = Ticket.objects.filter(booking=booking).select_related("player")
    if details.name is not None or details.email is not None:
        booking.name = details.name or booking.name
        booking.email = booking.email if details.email is None else details.email
        # Her earlier nights stay with the name and address that they were booked under.
        _set_player(own, player_for(event.venue, booking.name, booking.email))
    position, new, seats = max(each.position for each in party.all()), list[Ticket](), []
    for guest in match.guests.guests:
        ticket = guest.ticket
        if guest.step is Step.ADD:
            new.append(ticket := _unsaved_guest(booking, position + len(new) + 1, guest.name))
            ticket.player.save()
        elif guest.step is Step.RENAME and ticket:
            ticket.unnamed = False
            _set_player(ticket, player_for(event.venue, guest.name))
        seats.append(ticket)
    hers = [own if match.ticket else None, *seats]
    _give_details(event, entry, hers, new, details)
    _answer(event, own, details.answers)
    for ticket in filter(None, hers):
        ticket.save()
    for ticket in party.filter(unnamed=True) if details.name else []:
        _set_player(ticket, player_for(event.venue, guest_of(booking.name)))
    booking.seats += len(new)
    booking.refresh_from_db(fields=["tickets"])
    save_with_webhooks_and_refunds(booking)
    return seats


def _give_details(
    event: Event,
    entry: Listed,
    seats: Sequence[Ticket | None],
    new: Sequence[Ticket],
    changed: Details | None = None,
) -> None:
    """Give a party's new seats the list's payment and table, and the rest what has `changed`."""
    changed = changed or Details()
    table = entry.table or next((each.table for each in seats if each), "")
    for ticket, share in zip(seats, shares_of(event, entry, len(seats)), strict=True):
        if ticket is None:
            continue
        if ticket in new or changed.table is not None:
            ticket.table = table if changed.table is None else changed.table
        is_news = ticket in new or changed.has_paid is not None
        if entry.has_paid and (ticket.is_paid_elsewhere or (is_news and is_unpaid(ticket))):
            ticket.paid, ticket.paid_by, ticket.paid_elsewhere = 0, PaidBy.ELSEWHERE, share
        elif is_news and ticket.is_paid_elsewhere:
            ticket.paid, ticket.paid_by, ticket.paid_elsewhere = None, PaidBy.DOOR, None


def _answer(event: Event, own: Ticket, answers: dict[str, str]) -> None:
    """Put answers on her booking, or on her seat if each guest is asked. The caller saves both."""
    for question in (each for each in event.asked if each.text in answers):
        holder = own if question.each_guest or own.position else own.booking
        changed = {**holder.answers, question.text: answers[question.text]}
        holder.answers = {asked: answer for asked, answer in changed.items() if answer}


def _seats_of(
    event: Event, guests: Sequence[Guest], tickets: Sequence[Ticket | None]
) -> list[GuestSeat]:
    return [
        GuestSeat(mark(event.pk, name_key(guest.name)), ticket, guest.is_imported)
        for guest, ticket in zip(guests, tickets, strict=True)
    ]


def _set_player(ticket: Ticket, player: Player) -> None:
    former, ticket.player = ticket.player, player
    ticket.is_shown = False  # She may be someone else, who has agreed to nothing.
    ticket.save(update_fields=["player", "unnamed", "is_shown"])
    forget_if_unused(former)


def _unsaved_guest(booking: Booking, position: int, name: str) -> Ticket:
    player = _unsaved_player(booking.event, name or guest_of(booking.name))
    return Ticket(booking=booking, position=position, player=player, unnamed=not name)


def _unsaved_player(event: Event, name: str, email: str = "") -> Player:
    return Player(venue=event.venue, name=name, name_key=name_key(name), email=email)
