"""Add a club's members, change them, and keep them in order."""

from collections.abc import Mapping, Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from bookings.clubs import log_actions as log
from bookings.clubs.hostesses import change_address, rota_nights, set_hostess
from bookings.clubs.models import MAX_MEMBERS, Kind, Member
from bookings.reservations.booking import cancel
from bookings.reservations.models import ACTIVE, Booking, Ticket
from bookings.reservations.renaming import PLAYER_RENAMED
from bookings.rosters.matching import known_players
from bookings.rosters.pairing import pair
from bookings.rosters.roster import Listed
from core.accounts.models import User
from core.audit.actions import Phrase
from core.audit.recording import record
from core.outbox.jobs import enqueue_listeners, enqueue_once
from core.players.matching import player_for
from core.players.names import name_key
from core.refusal import Invalid
from core.ui.links import new_key, site_url
from core.venues.locks import lock_venue
from core.venues.models import Venue

TIME_TO_NOTICE_A_TYPO = timedelta(days=30)


@transaction.atomic
def add_members(
    venue: Venue, entries: Sequence[Listed], kind: Kind, *, by: User | None = None
) -> list[Member]:
    """Add people to the club, and return those who are new or have changed kind.

    Someone who has played here keeps her history.
    """
    lock_venue(venue.pk)
    members = {each.player.name_key: each for each in venue.members.select_related("player")}
    known = pair(entries, known_players(venue).filter(member=None))
    added = []
    for entry in entries:
        member = members.get(name_key(entry.name))
        if member and entry.email and member.player.email not in ("", entry.email):
            raise _name_is_taken("people", entry.name)
        if member is None:
            player = known.get(entry) or player_for(venue, entry.name, entry.email)
            member = venue.members.create(player=player, kind=Kind.FORMER, position=0)
        email = entry.email or member.player.email
        is_added = member.kind != kind
        changed = members[name_key(entry.name)] = change_member(
            member, member.name, email, member.address, kind, by=None if is_added else by
        )
        added += [changed] * is_added
    if venue.members.current().count() > MAX_MEMBERS:
        raise Invalid(
            "people", _("A club can have at most %(most)s members.") % {"most": MAX_MEMBERS}
        )
    if added:
        record(by, log.ADDED[kind], venue, names=added)
    return added


def details_of(member: Member) -> dict[str, str]:
    """Return what staff can change about a member, as `change_member` takes it."""
    email, address = member.player.email, member.address
    return {"name": member.name, "email": email, "address": address, "kind": member.kind}


@transaction.atomic
def change_details(member: Member, changes: Mapping[str, str], *, by: User | None = None) -> Member:
    """Change these of a member's details. The rest stay as they are now, under the club's lock."""
    lock_venue(member.venue_id)
    new = details_of(Member.objects.select_related("player").get(pk=member.pk)) | dict(changes)
    return change_member(
        member, new["name"], new["email"], new["address"], Kind(new["kind"]), by=by
    )


@transaction.atomic
def change_member(
    member: Member, name: str, email: str, address: str, kind: Kind, *, by: User | None = None
) -> Member:
    """Save a member's details.

    Her coming bookings take her name, and the nights that she hosts take her address.
    """
    lock_venue(member.venue.pk)
    member = Member.objects.select_related("player", "venue").get(pk=member.pk)
    is_news = email != member.player.email or member.kind == Kind.FORMER
    if changes := _change_phrases(member, name=name, email=email, address=address, kind=kind):
        record(by, log.MEMBER_CHANGED, member.venue, name=member, changes=changes)
    _rename(member, name, email)
    for event in rota_nights(member.venue).filter(club_night__hostess=member):
        if kind == Kind.FORMER:
            set_hostess(event, None)
        elif event.address == member.address:
            change_address(event, address)
    if kind != member.kind:
        last = member.venue.members.aggregate(last=Max("position", default=0))["last"]
        member.kind, member.position = kind, last + 1
    member.address = address
    member.save(update_fields=["kind", "position", "address"])
    if kind == Kind.FORMER:
        for booking in coming_bookings(member):
            cancel(booking, quietly=True)
        member.asked_to.remove(*member.asked_to.filter(event__in=rota_nights(member.venue)))
    elif is_news:
        mail_her_link(member)
    return member


@transaction.atomic
def put_before(member: Member, other: Member, *, by: User | None = None) -> None:
    """Move a member up her list, to just before another.

    The move is named by where she ends up, so a double tap moves her once.
    """
    lock_venue(member.venue.pk)
    order = list(member.venue.members.filter(kind=member.kind))
    if other in order and member in order and order.index(other) < order.index(member):
        order.remove(member)
        order.insert(order.index(other), member)
        for position, each in enumerate(order):
            each.position = position
        Member.objects.bulk_update(order, ["position"])
        record(by, log.MOVED_UP, member.venue, name=member, other=other)


@transaction.atomic
def renew_link(member: Member, *, by: User | None = None) -> None:
    """Give a member a new link and calendar feed.

    The old ones stop working, and phones that the old link signed in lose her nights.
    """
    member.key, member.feed_key, member.stand_in = new_key(), new_key(), None
    member.save(update_fields=["key", "feed_key", "stand_in"])
    record(by, log.LINK_RENEWED, member.venue, name=member)


@transaction.atomic
def mail_her_link(member: Member, *, by: User | None = None) -> None:
    if member.player.email:
        arguments = {"member_id": str(member.pk), "site": site_url()}
        enqueue_once("clubs.mail_link", member.venue_id, timezone.now(), **arguments)
        record(by, log.LINK_MAILED, member.venue, name=member)


def _change_phrases(member: Member, **new: str) -> list[Phrase]:
    changed = [name for name, value in details_of(member).items() if new[name] != value]
    return [
        (log.NEW_KIND[new["kind"]] if name == "kind" else log.NEW_DETAIL[name]).of()
        for name in changed
    ]


def _rename(member: Member, name: str, email: str) -> None:
    player, players = member.player, member.venue.players.filter(name_key=name_key(name))
    namesakes = players.exclude(pk=player.pk)
    if namesakes.filter(member__isnull=False).exists() or (
        email and namesakes.filter(email=email).exists()
    ):
        raise _name_is_taken("name", name)
    if name != player.name:
        _rename_in_recent_nights(member, name)
    if (name, email) != (player.name, player.email):
        player.name, player.name_key, player.email = name, name_key(name), email
        player.save()
        bookings = [each.pk for each in coming_bookings(member)]
        Booking.objects.filter(pk__in=bookings).update(
            name=name, email=email, updated_at=timezone.now()
        )


def _rename_in_recent_nights(member: Member, name: str) -> None:
    """Have her new name shown in the nights that she has just played, where a typo is noticed."""
    since, now = timezone.now() - TIME_TO_NOTICE_A_TYPO, timezone.now()
    hers = Booking.objects.filter(tickets__player=member.player, tickets__position=0)
    played = hers.filter(event__booking_closed=True, event__starts_at__gt=since)
    for event_id in played.values_list("event", flat=True):
        who = {"event_id": str(event_id), "player_id": str(member.player_id)}
        enqueue_listeners(PLAYER_RENAMED, venue_id=member.venue.pk, **who)
    played.update(name=name, updated_at=now)


def coming_bookings(member: Member) -> list[Booking]:
    """Return the active bookings that a member has made for nights still to come."""
    tickets = Ticket.objects.filter(player=member.player, position=0, booking__status__in=ACTIVE)
    return [each.booking for each in tickets.filter(booking__event__in=rota_nights(member.venue))]


def _name_is_taken(field: str, name: str) -> Invalid:
    reason = _("The club has a %(name)s already. For someone else, add an initial.")
    return Invalid(field, reason % {"name": name})
