"""Say how long an offer lasts, and how long seats are held for someone who is paying."""

from datetime import datetime, time, timedelta

from bookings.events.models import Event

MORNING, NIGHT = time(8), time(22)
SHORTEST, LONGEST = timedelta(minutes=15), timedelta(hours=14)
SHARE_OF_TIME_LEFT = 8
TIME_TO_PAY = timedelta(minutes=40)


def offer_deadline(event: Event, now: datetime) -> datetime:
    """Return when an offer that is made now runs out.

    It gets an eighth of the time left, on a clock that stops overnight. It ends by the start of the
    event.
    """
    wanted = min(max((event.starts_at - now) / SHARE_OF_TIME_LEFT, SHORTEST), LONGEST)
    wall = event.venue.wall(now)
    while True:
        wall = max(wall, datetime.combine(wall.date(), MORNING))
        awake = max(datetime.combine(wall.date(), NIGHT) - wall, timedelta())
        if wanted < awake:
            return min(event.venue.instant(wall + wanted), max(event.starts_at, now + SHORTEST))
        wanted -= awake
        wall = datetime.combine(wall.date() + timedelta(days=1), MORNING)
