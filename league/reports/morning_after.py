"""Sum a night up for its managers on the morning after."""

from dataclasses import dataclass
from datetime import datetime, time, timedelta

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from bookings.events.capacity import Occupancy, occupancy_of
from core.outbox.jobs import enqueue_once
from core.ui.dates import short_day
from core.ui.links import site_url
from core.ui.money import format_money
from core.venues.emails import email_managers
from games.nights.models import Entrant, Night
from league.people.identity import people_known_to
from league.reports.figures import night_figures

AT = time(9)


@dataclass(frozen=True, slots=True)
class MorningAfter:
    """This is how a night went, and how the next one stands."""

    night: Night
    came: list[str]
    newcomers: list[str]
    takings: int
    next: Occupancy | None

    def sentences(self) -> list[str]:
        event = self.night.event
        counts = {"came": len(self.came), "new": len(self.newcomers)}
        said = [_("Players: %(came)s. Here for the first time: %(new)s.") % counts]
        if self.takings:
            said.append(_("You took %(amount)s.") % {"amount": format_money(self.takings, event)})
        return [*said, self.about_the_next()]

    def about_the_next(self) -> str:
        if not self.next:
            return _("Your next night is not planned yet.")
        coming = self.next.event
        words = {
            "day": short_day(coming.starts_at, self.night.venue),
            "taken": self.next.taken,
            "seats": coming.seats,
        }
        return _("Seats booked for %(day)s: %(taken)s of %(seats)s.") % words


def morning_after(night: Night) -> MorningAfter:
    event, venue, day = night.event, night.venue, night.event.local_start.date()
    people, entrants = people_known_to(venue), list(night.entrants.order_by("name"))
    earlier = Entrant.objects.filter(
        night__event__venue=venue, night__event__starts_at__lt=event.starts_at
    )
    known = set(map(people.of, earlier.values_list("player", flat=True).distinct()))
    figures = [each for each in night_figures(venue, day, day) if each.event == event.pk]
    coming = venue.events.published().coming().filter(starts_at__gt=event.starts_at).first()
    return MorningAfter(
        night,
        [each.name for each in entrants],
        [each.name for each in entrants if people.of(each.player_id) not in known],
        sum(each.takings for each in figures),
        occupancy_of(coming) if coming else None,
    )


def plan_summary(night: Night) -> None:
    """Queue a night's summary for the next morning, unless that has passed. A club gets none."""
    venue, day = night.venue, night.event.local_start.date()
    at = venue.instant(datetime.combine(day + timedelta(days=1), AT))
    if not venue.is_private and night.event.starts_at < timezone.now() < at:
        enqueue_once("reports.mail_summary", venue.pk, at, night_id=str(night.pk), site=site_url())


def mail_summary(night: Night, site: str) -> None:
    """Mail the venue's owners and managers how a finished night went."""
    event, venue = night.event, night.venue
    subject = _("How %(title)s went") % {"title": event.title}
    more = _("Open it for their names, and for a picture of the winners to post.")
    text, path = (
        " ".join([*morning_after(night).sentences(), more]),
        reverse("morning_after", args=[event.pk]),
    )
    email_managers(venue, subject, text, site, path)
