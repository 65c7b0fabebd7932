"""Show staff a venue's next night, and the next thing to do for it."""

from datetime import timedelta
from typing import NamedTuple

from django import template
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from bookings.events.capacity import Occupancy, occupancy_of
from bookings.events.models import Event, EventQuerySet
from core.venues.models import Venue
from games.nights.models import Night

FORGOTTEN_AFTER = timedelta(hours=12)

register = template.Library()


class Step(NamedTuple):
    why: str
    button: str
    url: str


@register.inclusion_tag("nights/next_night.html")
def next_night(venue: Venue, is_manager: bool) -> dict[str, object]:
    """Render the night that is in play, or else the next one that has not been played."""
    events = venue.events.not_cancelled().unplayed()
    playing = _in_play(events)
    if not (event := playing or events.coming().first()):
        return {"event": None}
    occupancy = occupancy_of(event)
    if playing:
        step = Step(_("It is in play."), _("Back to the game"), reverse("console", args=[event.pk]))
    else:
        step = _before_the_game(event, occupancy, is_manager)
    return {"event": event, "occupancy": occupancy, "step": step}


def _in_play(events: EventQuerySet) -> Event | None:
    """Return the event in play, even if it runs long. One that nobody ended gives way in time."""
    recent = events.filter(starts_at__gt=timezone.now() - FORGOTTEN_AFTER)
    playing = recent.filter(night__status=Night.Status.PLAYING)
    return playing.coming().first() or playing.order_by("starts_at").last()


def _before_the_game(event: Event, occupancy: Occupancy, is_manager: bool) -> Step:
    door = reverse("manage_event", args=[event.pk])
    if event.is_draft:
        url = reverse("edit_event", args=[event.pk]) if is_manager else door
        return Step(_("It is a draft, so nobody can book yet."), _("Look the draft over"), url)
    if event.local_start.date() <= event.venue.today():
        return Step(_("It is today."), _("Let people in"), door)
    if event.venue.is_private:
        return Step("", _("See who is coming"), event.staff_url)
    if event.takes_bookings and not (occupancy.is_full or event.needs_invitation):
        return Step(_("There are seats to fill."), _("Spread the word"), f"{door}#share")
    return Step("", _("See who is coming"), door)
