"""Add a club's members, change them, and keep them in order."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from bookings.clubs.hostesses import change_address, rota_nights, set_hostess
from bookings.clubs.models import MAX_MEMBERS, Kind, Member
from bookings.reservations.booking import cancel
from bookings.reservations.models import ACTIVE, Booking, Ticket
from bookings.rosters.matching import known_players, pair
from bookings.rosters.roster import Listed
from core.outbox.jobs import enqueue_once
from core.players.matching import player_for
from core.players.names import name_key
from core.refusal import Invalid
from core.ui.links import new_key, site_url
from core.venues.locks import lock_venue
from core.venues.models import Venue


@transaction.atomic
def add_members(venue: Venue, entries: Sequence[Listed], kind: Kind) -> list[Member]:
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
        changed = members[name_key(entry.name)] = change_member(
            member, member.name, email, member.address, kind
        )
        added += [changed] if member.kind != kind else []
    if venue.members.current().count() > MAX_MEMBERS:
        raise Invalid(
            "people", _("A club can have at most %(most)s members.") % {"most": MAX_MEMBERS}
        )
    return added


@transaction.atomic
def change_member(member: Member, name: str, email: str, address: str, kind: Kind) -> Member:
    """Save a member's details.

    Her coming bookings take her name, and the nights that she hosts take her address.
    """
    lock_venue(member.venue.pk)
    member = Member.objects.select_related("player", "venue").get(pk=member.pk)
    is_news = email != member.player.email or member.kind == Kind.FORMER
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
    member.save()
    if kind == Kind.FORMER:
        for booking in _coming_bookings(member):
            cancel(booking, quietly=True)
        member.asked_to.remove(*member.asked_to.filter(event__in=rota_nights(member.venue)))
    elif is_news:
        mail_her_link(member)
    return member


@transaction.atomic
def put_before(member: Member, other: Member) -> None:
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


def renew_link(member: Member) -> None:
    """Give a member a new link and calendar feed.

    The old ones stop working, and phones that the old link signed in lose her nights.
    """
    member.key, member.feed_key, member.stand_in = new_key(), new_key(), None
    member.save(update_fields=["key", "feed_key", "stand_in"])


def mail_her_link(member: Member) -> None:
    if member.player.email:
        arguments = {"member_id": str(member.pk), "site": site_url()}
        enqueue_once("clubs.mail_link", member.venue_id, timezone.now(), **arguments)


def _rename(member: Member, name: str, email: str) -> None:
    player, players = member.player, member.venue.players.filter(name_key=name_key(name))
    namesakes = players.exclude(pk=player.pk)
    if namesakes.filter(member__isnull=False).exists() or (
        email and namesakes.filter(email=email).exists()
    ):
        raise _name_is_taken("name", name)
    if (name, email) != (player.name, player.email):
        player.name, player.name_key, player.email = name, name_key(name), email
        player.save()
        bookings = [each.pk for each in _coming_bookings(member)]
        Booking.objects.filter(pk__in=bookings).update(
            name=name, email=email, updated_at=timezone.now()
        )


def _coming_bookings(member: Member) -> list[Booking]:
    tickets = Ticket.objects.filter(player=member.player, position=0, booking__status__in=ACTIVE)
    return [each.booking for each in tickets.filter(booking__event__in=rota_nights(member.venue))]


def _name_is_taken(field: str, name: str) -> Invalid:
    reason = _("The club has a %(name)s already. For someone else, add an initial.")
    return Invalid(field, reason % {"name": name})
