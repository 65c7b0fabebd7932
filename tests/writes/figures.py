"""Read every figure of one night, so that a test can say which of them an action changed."""

from bookings.events.models import Event
from bookings.events.plan import Plan
from bookings.reservations.models import Taking, Ticket
from core.ui.dates import dated_moment
from games.nights.models import Card
from games.prizes.models import Award, Payout

COUNTS = ("wins", "losses", "buncos", "minis", "wipeouts", "points")
VENUE = ("name", "address", "time_zone", "currency")


def figures(event_id):
    """Return each figure by its kind, whose it is, and its name."""
    event = Event.objects.get(pk=event_id)
    plan = {name: getattr(event, name) for name in Plan.__slots__}
    plan |= {"starts_at": dated_moment(event.starts_at, event.venue), "currency": event.currency}
    found = {("event", "", name): value for name, value in plan.items()}
    found |= {("venue", "", name): getattr(event.venue, name) for name in VENUE}
    for ticket in Ticket.objects.filter(booking__event=event).select_related("booking"):
        seat = {"paid": ticket.paid, "here": ticket.checked_in_at, "status": ticket.booking.status}
        found |= {("seat", str(ticket.pk), name): value for name, value in seat.items()}
    for card in Card.objects.filter(entrant__night=event_id).select_related("entrant"):
        found |= {("card", card.entrant.name, name): getattr(card, name) for name in COUNTS}
    for award in Award.objects.filter(night=event_id, status="given"):
        shares = sorted(award.shares.values_list("entrant__name", "amount"))
        found["award", str(award.pk), "shares"] = shares
    return found


def movements(event_id):
    """Return the rows of the night's takings, and those of its payouts."""
    return [list(each.objects.filter(event=event_id).values()) for each in (Taking, Payout)]
