"""Make a night for a date that has passed, so that its paper cards can be keyed in."""

from datetime import date, datetime, time

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from bookings.events.models import Event, Status, Visibility
from bookings.events.plan import Plan
from bookings.events.planning import plan_event
from core.accounts.models import User
from core.venues.locks import lock_venue
from core.venues.models import Venue
from games.nights.house import House
from games.nights.models import Night

EVENING = time(19)
SEATS_AT_FIRST = 4  # Each card beyond these adds a seat.


def nights_on(venue: Venue, day: date) -> QuerySet[Event]:
    """Return the venue's published nights that began on this day, and were not canceled."""
    first, last = (venue.instant(datetime.combine(day, each)) for each in (time.min, time.max))
    events = venue.events.filter(status=Status.PUBLISHED, is_cancelled=False)
    return events.filter(starts_at__range=(first, last)).order_by("starts_at")


@transaction.atomic
def add_past_night(venue: Venue, day: date, title: str, house: House, *, by: User) -> Event:
    """Return the venue's night on that day which has no results yet, or else a new one.

    A new one is in no public list, and is played under these house rules.
    """
    lock_venue(venue.pk)
    played = Night.objects.exclude(status=Night.Status.PLANNED).filter(event__venue=venue)
    if waiting := nights_on(venue, day).exclude(pk__in=played.values("event")).first():
        return waiting
    starts_at = min(venue.instant(datetime.combine(day, EVENING)), timezone.now())
    plan = Plan(
        title, starts_at, SEATS_AT_FIRST, Status.PUBLISHED, visibility=Visibility.INVITATION
    )
    event = plan_event(venue, plan, by=by)
    event.planned_seats = None  # Nobody chose them, so the next night starts from those who came.
    event.save(update_fields=["planned_seats"])
    house.for_currency(event.currency).store(event)
    return event
