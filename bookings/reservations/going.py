"""Name those who are going to a night on its page, if they have agreed to that."""

from django.db import transaction
from django.utils.translation import gettext as _

from bookings.events.locks import lock_event
from bookings.events.models import Event
from bookings.reservations.checkin import guest_list
from bookings.reservations.models import Ticket
from core.refusal import Refused

MOST_NAMED = 30


@transaction.atomic
def show_as_going(ticket: Ticket, is_shown: bool) -> None:
    """Record whether a ticket's holder agrees to be named. She can always take that back."""
    event = lock_event(ticket.booking.event_id)
    if is_shown and not ticket.can_be_shown:
        raise Refused(
            "not_confirmed", _("Only someone with a seat at a coming night can be shown.")
        )
    Ticket.objects.filter(pk=ticket.pk, key=ticket.key).update(is_shown=is_shown)
    if is_shown and not event.shows_who_is_going:
        Event.objects.filter(pk=event.pk).update(shows_who_is_going=True)


def names_going(event: Event) -> list[str]:
    """Return the public names of the first to book, among those who have agreed."""
    return [
        each.player.public_name for each in guest_list(event).filter(is_shown=True)[:MOST_NAMED]
    ]
