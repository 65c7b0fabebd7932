"""Keep the hostess rota, and decide whether a hostess may run a night."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from django.db import transaction
from django.db.models import Max, Q
from django.utils import timezone

from bookings.clubs.log_actions import HOSTESS_CLEARED, HOSTESS_SET
from bookings.clubs.models import ClubNight, Kind, Member, MemberQuerySet
from bookings.events.locks import lock_event
from bookings.events.log_phrases import night_phrase
from bookings.events.models import Event, EventQuerySet
from bookings.events.plan import Plan
from bookings.events.planning import change_event
from core.accounts.models import User
from core.accounts.signin import proved_addresses
from core.audit.recording import record
from core.outbox.jobs import enqueue_once
from core.ui.links import site_url
from core.venues.access import AtAVenue
from core.venues.models import Venue

RIGHT_LASTS = timedelta(days=7)  # After her night, for corrections.
TIME_TO_FINISH_THE_ROTA = timedelta(minutes=2)
MOST_ON_THE_ROTA = 24


def get_or_create_club_night(event: Event) -> ClubNight:
    """Return the event's saved club night. Call it with the event locked."""
    return ClubNight.objects.get_or_create(event=event)[0]


def club_night_of(event: Event) -> ClubNight:
    """Return the event's club night for reading. It may not have been saved."""
    nights = ClubNight.objects.select_related("hostess__player")
    return nights.filter(event=event).first() or ClubNight(event=event)


def rota_nights(venue: Venue) -> EventQuerySet:
    """Return the club's coming nights that are not cancelled and have not started."""
    return (
        Event.objects.filter(venue=venue, booking_closed=False)
        .not_cancelled()
        .coming()
        .select_related("venue")
    )


@transaction.atomic
def set_hostess(event: Event, hostess: Member | None, *, by: User | None = None) -> None:
    """Give a night its hostess, and move it to her address.

    The move sends an email to everyone who is booked.
    """
    event = lock_event(event.pk)
    night = get_or_create_club_night(event)
    if night.hostess == hostess:
        return
    action = HOSTESS_SET if hostess else HOSTESS_CLEARED
    record(by, action, event, night=night_phrase(event), name=hostess or night.hostess)
    was_at_hers = night.hostess is not None and event.address == night.hostess.address
    night.hostess, night.packed = hostess, []
    night.save(update_fields=["hostess", "packed"])
    if hostess and hostess.address:
        change_address(event, hostess.address)
    elif was_at_hers:
        change_address(event, "")
    email_hostess(night)


def change_address(event: Event, address: str) -> None:
    """Move an event to another address, without marking it as different from its series."""
    change_event(event, replace(Plan.of(lock_event(event.pk)), address=address), alone=False)


@transaction.atomic
def fill_rota(venue: Venue, events: Sequence[Event], *, by: User | None = None) -> None:
    """Give each night that has no hostess to the regular who has waited longest for a turn."""
    events = [lock_event(each.pk) for each in events]
    turn = Max("hosted__event__starts_at", filter=Q(hosted__event__is_cancelled=False))
    regulars = venue.members.current().filter(kind=Kind.REGULAR)
    turns = dict(regulars.values_list("pk").annotate(turn=turn))
    last = {each: turns[each.pk].timestamp() if turns[each.pk] else 0 for each in regulars}
    for event in events:
        if last and get_or_create_club_night(event).hostess is None:
            hostess = min(last, key=lambda each: (last[each], each.position))
            last[hostess] = event.starts_at.timestamp()
            set_hostess(event, hostess, by=by)


def email_hostess(night: ClubNight) -> None:
    """Queue the email to a night's hostess. It waits a little, in case the rota changes again."""
    if night.hostess and night.hostess.player.email:
        arguments = {"event_id": str(night.pk), "site": site_url()}
        at = timezone.now() + TIME_TO_FINISH_THE_ROTA
        enqueue_once("clubs.mail_hostess", night.hostess.venue_id, at, **arguments)


def is_hostess_of(user: User, thing: AtAVenue) -> bool:
    """Return whether the user hosts a night, or did in the past week.

    `thing` is that night's event, or anything of it that has an `event`.
    """
    event = getattr(thing, "event", thing)
    if not isinstance(event, Event) or not event.venue.is_private:
        return False
    is_current = timezone.now() < event.starts_at + RIGHT_LASTS
    return is_current and members_for(user).filter(hosted=event.pk).exists()


def members_for(user: User) -> MemberQuerySet:
    """Return the user's club memberships, found by her proved addresses or her stand-in account."""
    belongs_to_user = Q(stand_in=user) | Q(player__email__in=proved_addresses(user))
    return Member.objects.current().filter(belongs_to_user, venue__is_private=True)


@transaction.atomic
def stand_in_account_for(member: Member) -> User:
    """Return the account that a member's link or pass signs in, creating it if needed.

    The account can do nothing but run her nights.
    """
    member = Member.objects.select_for_update().get(pk=member.pk)
    if member.stand_in is None:
        member.stand_in = User.objects.stand_in(member.name)
        member.save(update_fields=["stand_in"])
    return member.stand_in
