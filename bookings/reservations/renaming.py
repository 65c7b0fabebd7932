"""Let staff put a name on one ticket, before the game or during it."""

from django.db import transaction
from django.utils.translation import gettext as _

from bookings.reservations import log_actions
from bookings.reservations.booking_checks import check_not_cancelled
from bookings.reservations.models import Ticket
from bookings.reservations.party_changes import rename_guests
from bookings.reservations.saving import save_with_webhooks_and_refunds
from bookings.reservations.waitlist import lock_booking
from core.accounts.models import User
from core.audit.recording import record
from core.outbox.jobs import enqueue_listeners
from core.players.models import Player
from core.players.names import name_key
from core.refusal import Refused

PLAYER_RENAMED = "player.renamed"  # News for the game, which may have seated her.


@transaction.atomic
def name_guest(ticket: Ticket, name: str, *, by: User | None = None) -> None:
    """Name an unnamed guest. Refuse if someone has given her another name meanwhile."""
    ticket = _lock(ticket)
    if not ticket.unnamed and name_key(name) != ticket.player.name_key:
        reason = _("“%(typed)s” was not saved, because that guest is now named %(name)s.")
        raise Refused("stale", reason % {"typed": name, "name": ticket.player.name})
    rename_ticket(ticket, name, by=by)


@transaction.atomic
def rename_ticket(ticket: Ticket, name: str, *, by: User | None = None) -> None:
    """Put a name on a ticket, which keeps its link.

    Once the game has started, its player keeps her seats and her card under the new name. That is
    refused for someone who is known from another night, or by her email address.
    """
    ticket = _lock(ticket)
    booking, player = ticket.booking, ticket.player
    if name == player.name and not ticket.unnamed:
        return
    if not booking.event.booking_closed and not is_known_only_by(ticket):
        rename_guests(booking, {ticket.pk: name}, by=by)
        return
    check_not_cancelled(booking.event)
    if not booking.is_active:
        raise Refused("cancelled", _("This booking has ended, so it cannot be changed."))
    if not is_known_only_by(ticket):
        reason = _("The game has started, and %(name)s is known here, so her name stays.")
        raise Refused("booking_closed", reason % {"name": player.name})
    Player.objects.filter(pk=player.pk).update(name=name, name_key=name_key(name))
    Ticket.objects.filter(pk=ticket.pk).update(unnamed=False)
    if not ticket.position:
        booking.name = name
    save_with_webhooks_and_refunds(booking)
    record(by, log_actions.RENAMED, booking, name=booking, names=[ticket])
    if booking.event.booking_closed:
        who = {"event_id": str(booking.event_id), "player_id": str(player.pk)}
        enqueue_listeners(PLAYER_RENAMED, venue_id=booking.event.venue_id, **who)


def is_known_only_by(ticket: Ticket) -> bool:
    """Return whether the ticket's player has no address, and nothing at any other event."""
    player = ticket.player
    if player.email or player.is_erased:
        return False
    here = {"tickets": {"pk": ticket.pk}, "entrances": {"night": ticket.booking.event_id}}
    uses = (each for each in Player._meta.related_objects if each.name in (*here, "member"))
    return not any(
        each.related_model._default_manager.filter(**{each.field.name: player})
        .exclude(**here.get(each.name, {"pk": None}))
        .exists()
        for each in uses
    )


def _lock(ticket: Ticket) -> Ticket:
    """Lock the ticket's event, and return the ticket as it now is."""
    lock_booking(ticket.booking)
    if not (fresh := Ticket.objects.with_related().filter(pk=ticket.pk).first()):
        raise Refused("no_seat", _("Nothing was recorded, because that seat has been given up."))
    return fresh
