"""Find an event's parties by name, and load a few of them with all that staff see."""

from collections import defaultdict
from collections.abc import Collection
from uuid import UUID

from django.db.models import Prefetch, QuerySet

from bookings.events.models import Event
from bookings.reservations.models import Booking, Ticket
from core.players.names import has_the_words

PARTIES_ON_A_PAGE = 120  # Up to this many, the whole list is sent and the phone searches it.


def parties_called(event: Event, typed: str, *, by_email_too: bool = False) -> set[UUID]:
    """Return the ids of the parties whose names have all the typed words among them."""
    names = defaultdict[UUID, list[str]](list)
    tickets = Ticket.objects.filter(booking__event=event)
    for pk, name, email in tickets.values_list("booking", "player__name", "booking__email"):
        names[pk] += [name, email] if by_email_too else [name]
    return {pk for pk, party in names.items() if has_the_words(" ".join(party), typed)}


def whole_parties(event: Event, ids: Collection[UUID]) -> QuerySet[Booking]:
    related = ["player", "kind"] if event.has_price_list else ["player"]
    tickets = Prefetch("tickets", Ticket.objects.select_related(*related))
    bookings = event.bookings.filter(pk__in=ids).prefetch_related(
        tickets, "takings", "former_bookers__player"
    )
    return bookings.prefetch_related("purchases") if event.has_price_list else bookings
