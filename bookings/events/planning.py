"""Making and changing events."""

from dataclasses import asdict, dataclass
from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext as _

from bookings.events.capacity import filling, lock_event
from bookings.events.models import Event, Status
from core.refusal import Invalid, Refused
from core.venues.models import Venue

YEARS = range(2000, 2100)


@dataclass(frozen=True, slots=True)
class Plan:
    title: str
    starts_at: datetime
    seats: int
    status: Status
    description: str = ""

    def __post_init__(self) -> None:
        if self.starts_at.year not in YEARS:
            raise Invalid("starts_at", _("Choose a date from the years 2000 to 2099."))


def plan_event(venue: Venue, plan: Plan) -> Event:
    return Event.objects.create(venue=venue, **asdict(plan))


@transaction.atomic
def change_event(event: Event, plan: Plan) -> Event:
    event = lock_event(event.pk)
    taken = filling(event).taken
    if plan.seats < taken:
        reason = _("%(taken)s seats are booked. Cancel some bookings before you go below that.")
        raise Refused("seats_booked", reason % {"taken": taken}, field="seats")
    if taken and event.is_published and plan.status is Status.DRAFT:
        raise Refused("seats_booked", _("People have booked, so this night must stay published."))
    for name, value in asdict(plan).items():
        setattr(event, name, value)
    event.revision += 1
    event.save()
    return event


def close_booking(event: Event, closed: bool = True) -> None:
    """Call with the event locked."""
    event.booking_closed = closed
    event.save(update_fields=["booking_closed"])
