"""Takes the name that someone types on her own phone, and lets her in or has her wait."""

from django.db import transaction
from django.utils.translation import gettext as _

from bookings.events.locks import lock_event
from bookings.reservations.models import Ticket
from bookings.reservations.walk_ins import is_on_the_list
from core.crypto import digest
from core.limits.rates import HOUR, Rate
from core.players.matching import player_for
from core.players.names import name_key
from core.refusal import Invalid, Refused
from games.lobby.admitting import may_be_a_regular, seat
from games.lobby.lookups import live_lobbies, ticket_of, waiting_at
from games.lobby.models import Arrival, Lobby
from games.lobby.opening import check_arrival, tell_screens

MOST_WAITING = 50
MOST_WAITING_FROM_A_BROWSER = 4
# A whole bar shares one address, so this is far above what a full room needs.
ARRIVALS_FROM_A_NETWORK = Rate("lobby arrivals", 1000, HOUR)


def standing_arrivals(lobby: Lobby, browser: str) -> list[Arrival]:
    """Return those who joined from this browser, and have not been turned away or removed.

    `browser` is the key in its cookie.
    """
    return list(filter(_still_stands, lobby.arrivals.filter(browser=digest(browser))))


@transaction.atomic
def ask_to_join(lobby: Lobby, name: str, browser: str, network: str = "") -> Arrival:
    """Return her arrival, which has a ticket at once or waits for staff, as the lobby has it.

    The same name from the same browser is the same arrival. From any other it never is.
    """
    event = lock_event(lobby.pk)
    if not (live := live_lobbies().filter(key=lobby.key).first()):
        raise Refused("lobby_closed", _("This code no longer works. Ask the host."))
    standing = standing_arrivals(live, browser)
    if same := next((each for each in standing if name_key(each.name) == name_key(name)), None):
        return same
    ARRIVALS_FROM_A_NETWORK.spend(network)
    arrival = Arrival(lobby=live, name=name, browser=digest(browser))
    if _must_wait(arrival, standing):
        _check_room_to_wait(live, standing)
        check_arrival(event)
    else:
        if is_on_the_list(event, name):
            reason = _(
                "%(name)s is here already. If that is someone else, add your last name. "
                "If it is you, ask the host for your link."
            )
            raise Invalid("name", reason % {"name": name})
        ticket = seat(event, player_for(event.venue, name))
        arrival.status, arrival.ticket_key = Arrival.Status.ADMITTED, ticket.key
    arrival.save()
    if arrival.is_waiting and event.booking_closed:
        tell_screens(event)
    return arrival


def remember_as_hers(ticket: Ticket, browser: str) -> None:
    """Have the lobby remember a ticket for this browser, as when the hostess adds herself."""
    Arrival.objects.get_or_create(
        lobby_id=ticket.booking.event_id,
        browser=digest(browser),
        ticket_key=ticket.key,
        defaults={"name": ticket.player.name, "status": Arrival.Status.ADMITTED},
    )


def _must_wait(arrival: Arrival, standing: list[Arrival]) -> bool:
    """Return whether staff have to let her in.

    Even where friends come in at once, someone who was sent away cannot let herself back in. And
    only the host can say whether she is the club's regular, whose season tonight should count in.
    """
    lobby, name = arrival.lobby, arrival.name
    return (
        lobby.needs_approval
        or lobby.arrivals.filter(browser=arrival.browser).count() > len(standing)
        or (not is_on_the_list(lobby.event, name) and may_be_a_regular(lobby.event, name))
    )


def _still_stands(arrival: Arrival) -> bool:
    """Return whether she is waiting or in, and has not been turned away or removed."""
    if not arrival.ticket_key:
        return not arrival.is_refused
    ticket = ticket_of(arrival)
    return bool(ticket and ticket.booking.is_active)


def _check_room_to_wait(lobby: Lobby, hers: list[Arrival]) -> None:
    if sum(each.is_waiting for each in hers) >= MOST_WAITING_FROM_A_BROWSER:
        reason = _("This phone has %(most)s people waiting. Let the host see to them first.")
        raise Refused("too_many_waiting", reason % {"most": MOST_WAITING_FROM_A_BROWSER})
    if waiting_at(lobby.pk).count() >= MOST_WAITING:
        reason = _("Too many people are waiting to be let in. Give the host your name instead.")
        raise Refused("too_many_waiting", reason)
