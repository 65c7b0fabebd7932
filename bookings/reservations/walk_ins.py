"""Let in people who turn up at the door with no seat."""

from django.db import transaction
from django.db.models import Count, Max
from django.utils.translation import gettext as _

from bookings.events.models import Event
from bookings.reservations.booking import check_not_cancelled, issue_tickets, make_room, seat_now
from bookings.reservations.checkin import check_in, guest_list
from bookings.reservations.models import Booking, Status, Ticket
from bookings.reservations.waitlist import lock_seats
from core.players.matching import known_by_name, player_for
from core.players.models import Player
from core.players.names import name_key, search_key
from core.refusal import Invalid

MOST_SUGGESTED = 6
MOST_WEIGHED = 200


def returning_players(event: Event, typed: str) -> list[Player]:
    """Return the known players with no seat whom the typed letters may mean.

    An exact match comes first, then the most regular. Each has `nights` and `last_night`, by which
    a host can tell two Marias apart.
    """
    words = search_key(typed).split()
    known = known_by_name(event.venue).exclude(pk__in=guest_list(event).values("player"))
    # Compared here, since the two databases cannot drop accents alike.
    names = {pk: search_key(name) for pk, name in known.values_list("pk", "name_key")}
    alike = [pk for pk, name in names.items() if words and all(word in name for word in words)]
    alike.sort(key=lambda pk: names[pk] != search_key(typed))
    players = Player.objects.filter(pk__in=alike[:MOST_WEIGHED]).annotate(
        nights=Count("tickets__checked_in_at"), last_night=Max("tickets__checked_in_at")
    )
    by_rank = sorted(
        players, key=lambda each: (names[each.pk] != search_key(typed), -each.nights, each.name)
    )
    return list(by_rank[:MOST_SUGGESTED])


def is_on_the_list(event: Event, name: str) -> bool:
    return guest_list(event).filter(player__name_key=name_key(name)).exists()


def newcomer(event: Event, name: str) -> Player:
    """Return a player for a walk-in, unless that name is on the list or is paying now.

    Call it with the event locked, so that two people at the door cannot both add her.
    """
    if is_on_the_list(event, name):
        reason = _("%(name)s is on the list. For someone else, add an initial.")
        raise Invalid("name", reason % {"name": name})
    paying = Ticket.objects.filter(
        booking__event=event, booking__status=Status.HELD, booking__unasked=False
    )
    if paying.filter(player__name_key=name_key(name)).exists():
        reason = _("%(name)s is paying by card now. Type her name, and choose Let in.")
        raise Invalid("name", reason % {"name": name})
    return player_for(event.venue, name)


@transaction.atomic
def admit(event: Event, player: Player) -> Ticket:
    """Check in someone who is standing at the door. If she has no seat, one is added for her."""
    event, left = lock_seats(event.pk)
    check_not_cancelled(event)
    if ticket := Ticket.objects.active().filter(booking__event=event, player=player).first():
        seat_now(ticket.booking)
    else:
        make_room(event, 1 - left)
        issue_tickets(Booking(event=event, name=player.name), [player])
    check_in(guest_list(event).filter(player=player))
    return guest_list(event).get(player=player)


@transaction.atomic
def admit_newcomer(event: Event, name: str) -> Ticket:
    """Add a walk-in by name, and check her in."""
    return admit(event, newcomer(lock_seats(event.pk)[0], name))
