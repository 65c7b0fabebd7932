"""Invite a venue's followers and recent players to its new dates, at most once a week."""

from collections.abc import Sequence
from datetime import datetime, time, timedelta
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from bookings.events.models import Event
from bookings.reservations.emails.audience import NOT_MAILED
from bookings.reservations.models import ACTIVE, Booking, Status
from core.accounts.models import User
from core.audit.recording import record
from core.mail.composing import compose
from core.mail.delivery import mail_is_set_up
from core.outbox.jobs import enqueue_each, enqueue_once
from core.ui.dates import short_day
from core.ui.links import site_url
from core.venues.locks import lock_venue
from core.venues.models import Venue
from core.venues.unsubscribing import unsubscribe_path
from league.regulars import log_actions
from league.regulars.models import Inviting

AT = time(11)
BETWEEN_INVITATIONS = timedelta(days=7)
INVITED_AHEAD = timedelta(days=21)  # A series has dates for months, and nobody books those yet.
RECENT = timedelta(days=90)


@transaction.atomic
def set_inviting(venue: Venue, is_on: bool, *, by: User | None = None) -> None:
    """Turn a venue's invitations on or off. The first go out at the next 11 in the morning."""
    lock_venue(venue.pk)
    inviting, _is_new = Inviting.objects.get_or_create(venue=venue)
    if inviting.is_on != is_on:
        Inviting.objects.filter(pk=venue.pk).update(is_on=is_on)
        record(by, log_actions.INVITING_ON if is_on else log_actions.INVITING_OFF, venue)
    if is_on:
        _look_again(venue, site_url())


def addresses_to_invite(venue: Venue) -> set[str]:
    """Return the venue's followers, and the bookers of its recent nights who gave it an address.

    That leaves out whoever unsubscribed, erased herself, or was imported without mail.
    """
    recent = venue.events.filter(starts_at__gt=timezone.now() - RECENT, booking_closed=True)
    bookings = Booking.objects.filter(event__in=recent, status=Status.CONFIRMED).exclude(NOT_MAILED)
    played = bookings.filter(
        tickets__position=0, tickets__player__entrances__night__event__in=recent
    )
    followers = venue.followers.exclude(confirmed_at=None)
    everyone = {*played.values_list("email", flat=True), *followers.values_list("email", flat=True)}
    return everyone - set(venue.unsubscribed.values_list("email", flat=True))


@transaction.atomic
def invite_to_new_dates(venue_id: UUID, site: str) -> None:
    """Queue one invitation for each address, if there are new dates and a week has passed."""
    if not Inviting.objects.filter(pk=venue_id, is_on=True).exists():
        return
    venue, now = lock_venue(venue_id), timezone.now()
    inviting, site = Inviting.objects.get(pk=venue_id), settings.SITE_URL or site
    _look_again(venue, site)
    last = inviting.last_sent_at
    if not mail_is_set_up() or (
        last and venue.today() < venue.local(last).date() + BETWEEN_INVITATIONS
    ):
        return
    soon = venue.events.listed().coming().filter(starts_at__range=(now, now + INVITED_AHEAD))
    new = [each for each in soon.exclude(pk__in=inviting.events.all()) if each.in_booking_window]
    if new and (addresses := addresses_to_invite(venue)):
        inviting.events.add(*new)
        Inviting.objects.filter(pk=venue_id).update(last_sent_at=now)
        ids = " ".join(str(each.pk) for each in new)
        each = ({"to": to, "event_ids": ids, "site": site} for to in sorted(addresses))
        enqueue_each("regulars.mail_invitation", venue.pk, each)
        record(None, log_actions.INVITED, venue, count=len(addresses))


def mail_invitation(to: str, event_ids: Sequence[str], site: str) -> None:
    """Invite an address to those of the nights that can be booked, and that she has not booked."""
    hers = Booking.objects.filter(email=to, status__in=ACTIVE).values("event")
    listed = Event.objects.listed().coming().filter(pk__in=event_ids).exclude(pk__in=hers)
    events = [each for each in listed.select_related("venue") if each.in_booking_window]
    if not events or events[0].venue.unsubscribed.filter(email=to).exists():
        return
    first, venue = events[0], events[0].venue
    words = {"title": first.title, "day": short_day(first.starts_at, venue), "venue": venue.name}
    subject = _("Come to %(title)s at %(venue)s (%(day)s)") % words
    context = {"events": events, "site": site, "link": site + first.get_absolute_url()}
    stop = site + unsubscribe_path(venue, to)
    compose(to, subject, "regulars/mail/invitation", context, venue.name, unsubscribe=stop).send()


def _look_again(venue: Venue, site: str) -> None:
    day = venue.today() + timedelta(days=venue.local(timezone.now()).time() >= AT)
    at = venue.instant(datetime.combine(day, AT))
    enqueue_once("regulars.invite", venue.pk, at, of_venue=str(venue.pk), site=site)
