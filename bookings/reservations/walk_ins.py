"""Let in people who turn up at the door with no seat."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from bookings.events.models import Event
from bookings.reservations import log_actions
from bookings.reservations.added_seats import own_seats
from bookings.reservations.booking import issue_tickets, make_room, seat_now
from bookings.reservations.booking_checks import check_not_cancelled
from bookings.reservations.checkin import check_in, guest_list
from bookings.reservations.models import Booking, Status, Ticket
from bookings.reservations.orders import seats_from_staff
from bookings.reservations.saving import send_booking_webhooks
from bookings.reservations.waitlist import (
    advance_waitlist,
    empty_seats,
    end_booking,
    lock_booking,
    lock_seats,
)
from core.accounts.models import User
from core.audit.recording import record
from core.outbox.jobs import enqueue_listeners
from core.players.matching import known_by_name, merged_by_name, player_for
from core.players.models import Player
from core.players.names import name_key, search_key
from core.refusal import Invalid, Refused

MOST_SUGGESTED = 6
MOST_WEIGHED = 200

WALK_IN_REMOVED = "walk_in.removed"  # News for the game, which may have seated her.


def returning_players(event: Event, typed: str) -> list[Player]:
    """Return the known players with no seat whom the typed letters may mean.

    An exact match comes first, then the most regular. Each has `nights` and `last_night`, by which
    a host can tell two Marias apart.
    """
    words = search_key(typed).split()
    merged = merged_by_name(event.venue).filter(name_key=name_key(typed))  # Only when typed whole.
    known = (known_by_name(event.venue) | merged).exclude(pk__in=guest_list(event).values("player"))
    known = known.exclude(pk__in=_mistyped(event))
    # Compared here, since the two databases cannot drop accents alike.
    names = {pk: search_key(name) for pk, name in known.values_list("pk", "name_key")}
    alike = [pk for pk, name in names.items() if words and all(word in name for word in words)]
    alike.sort(key=lambda pk: names[pk] != search_key(typed))
    players = list(Player.objects.filter(pk__in=alike[:MOST_WEIGHED]))
    nights = _nights_of(players)
    for each in players:
        hers = nights[each.pk].values()
        vars(each).update(nights=len(hers), last_night=max(hers, default=None))
    players.sort(key=lambda e: (names[e.pk] != search_key(typed), -len(nights[e.pk]), e.name))
    return players[:MOST_SUGGESTED]


def _nights_of(players: Sequence[Player]) -> dict[UUID, dict[UUID, datetime]]:
    """Return the start of each night that each player came to. An imported one has no tickets."""
    came = Ticket.objects.filter(player__in=players, booking__status=Status.CONFIRMED)
    played = Player.objects.filter(
        pk__in=[each.pk for each in players],
        entrances__playing=True,
        entrances__night__status="finished",
    )
    nights: dict[UUID, dict[UUID, datetime]] = defaultdict(dict)
    for player, event, start in (
        *came.exclude(checked_in_at=None).values_list(
            "player", "booking__event", "booking__event__starts_at"
        ),
        *played.values_list("pk", "entrances__night", "entrances__night__event__starts_at"),
    ):
        nights[player][event] = start
    return nights


def _mistyped(event: Event) -> QuerySet[Player]:
    """Return the venue's players who are known only as walk-ins that were removed."""
    removed = Q(booking__walked_in=True, booking__status=Status.CANCELLED)
    tickets = Ticket.objects.filter(booking__event__venue=event.venue_id)
    uses = (each.name for each in Player._meta.related_objects if each.name != "tickets")
    unused = Player.objects.filter(
        pk__in=tickets.filter(removed).values("player"), **{f"{use}__isnull": True for use in uses}
    )
    return unused.exclude(pk__in=tickets.exclude(removed).values("player"))


def is_on_the_list(event: Event, name: str) -> bool:
    return guest_list(event).filter(player__name_key=name_key(name)).exists()


def newcomer(event: Event, name: str) -> Player:
    """Return a player for a walk-in, unless that name is on the list or is paying now.

    Call it with the event locked, so that two people at the door cannot both add her.
    """
    if is_on_the_list(event, name):
        reason = _("%(name)s is on the list. For someone else, add an initial.")
        raise Invalid("name", reason % {"name": name})
    paying = Ticket.objects.at_the_checkout().filter(booking__event=event)
    if paying.filter(player__name_key=name_key(name)).exists():
        reason = _("%(name)s is paying by card now. Type her name, and choose Let in.")
        raise Invalid("name", reason % {"name": name})
    return player_for(event.venue, name)


@transaction.atomic
def admit(event: Event, player: Player, *, by: User | None = None) -> Ticket:
    """Check in someone who is standing at the door. If she has no seat, one is added for her."""
    event, _left = lock_seats(event.pk)
    check_not_cancelled(event)
    hers = guest_list(event).filter(player=player)
    if ticket := Ticket.objects.active().filter(booking__event=event, player=player).first():
        seat_now(ticket.booking, by=by)
        check_in(hers, by=by)
    else:
        booking = Booking(event=event, name=player.name, walked_in=True)
        make_room(event, 1 - empty_seats(event), booking)
        issue_tickets(booking, [player])
        check_in(hers)
        record(by, log_actions.WALKED_IN, booking, name=player)
        advance_waitlist(event)
    return hers.get()


@transaction.atomic
def admit_all(event: Event, players: Sequence[Player]) -> list[Ticket]:
    """Check in all these players at once, as `admit` would one by one, and return their tickets."""
    event, _left = lock_seats(event.pk)
    check_not_cancelled(event)
    theirs = Ticket.objects.active().filter(booking__event=event, player__in=players)
    unseated = theirs.exclude(booking__status=Status.CONFIRMED).values("booking")
    for booking in event.bookings.filter(pk__in=unseated).order_by("place"):
        seat_now(booking)
    booked = set(theirs.values_list("player", flat=True))
    if walk_ins := [each for each in players if each.pk not in booked]:
        _book_walk_ins(lock_seats(event.pk)[0], walk_ins)
    check_in(tickets := guest_list(event).filter(player__in=players))
    return list(tickets)


def _book_walk_ins(event: Event, players: Sequence[Player]) -> None:
    """Give each player a booking of her own. Those who do not fit get a seat that is added."""
    now, empty, own = timezone.now(), empty_seats(event), own_seats(event)
    free = max(empty, 0)
    make_room(event, len(players) - empty)
    bookings = Booking.objects.bulk_create(
        Booking(
            event=event,
            name=player.name,
            seats=1,
            walked_in=True,
            added_seats=int(at >= free),
            added_to=own if at >= free else None,
            created_at=now + timedelta(microseconds=at),
        )
        for at, player in enumerate(players)
    )
    tickets = [
        Ticket(booking=booking, position=0, player=player)
        for booking, player in zip(bookings, players, strict=True)
    ]
    if event.has_price_list:
        for ticket in tickets:  # A kind of ticket can sell out on the way.
            seats = seats_from_staff(event, 1, walking_in=True)
            ticket.kind, ticket.price = seats.kind, seats.prices[0]
            ticket.save()
    else:
        Ticket.objects.bulk_create(tickets)
    send_booking_webhooks(bookings, is_new=True)
    advance_waitlist(event)


@transaction.atomic
def admit_newcomer(event: Event, name: str, *, by: User | None = None) -> Ticket:
    """Add a walk-in by name, and check her in."""
    return admit(event, newcomer(lock_seats(event.pk)[0], name), by=by)


@transaction.atomic
def remove_walk_in(booking: Booking, *, by: User | None = None) -> Booking:
    """Take a walk-in off the list, with any seat that was added for her. Her takings stay."""
    lock_booking(booking)
    if not booking.is_removable:
        raise Refused("not_a_walk_in", _("Only a walk-in can be removed. Cancel this booking."))
    if booking.event.is_played:
        raise Refused("night_over", _("This night has ended, so its walk-ins stay on the list."))
    if booking.is_active:
        advance_waitlist(booking.event, freed=end_booking(booking))
        record(by, log_actions.WALK_IN_REMOVED, booking, name=booking)
        who = {"event_id": str(booking.event_id), "player_id": str(booking.own_ticket.player_id)}
        by_id = str(by.pk) if by else ""
        enqueue_listeners(WALK_IN_REMOVED, venue_id=booking.event.venue_id, by_id=by_id, **who)
    return booking
